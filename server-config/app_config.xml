<!-- For volunteers: put this in the project's folder, and have BOINC read its config files. -->
<app_config>
    <project_max_concurrent>2</project_max_concurrent>
    <app>
        <!-- Two short tests share one GPU. -->
        <name>residuum_prp_short</name>
        <gpu_versions>
            <gpu_usage>0.5</gpu_usage>
            <cpu_usage>0.1</cpu_usage>
        </gpu_versions>
    </app>
    <app_version>
        <!-- Collatz work on the CPU takes eight cores. On Windows the class is residuum_windows_cpu. -->
        <app_name>residuum_collatz_short</app_name>
        <plan_class>residuum_cpu</plan_class>
        <avg_ncpus>8</avg_ncpus>
    </app_version>
</app_config>
