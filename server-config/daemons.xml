<boinc>
    <daemons>
        <daemon>
            <cmd>residuum-admin generate --project ..</cmd>
            <output>residuum_generate.log</output>
            <pid_file>residuum_generate.pid</pid_file>
        </daemon>
        <daemon>
            <cmd>residuum-admin validate --project ..</cmd>
            <output>residuum_validate.log</output>
            <pid_file>residuum_validate.pid</pid_file>
        </daemon>
        <daemon>
            <cmd>residuum-admin fold --project ..</cmd>
            <output>residuum_fold.log</output>
            <pid_file>residuum_fold.pid</pid_file>
        </daemon>
        <!-- Once for each app. -->
        <daemon>
            <cmd>script_assimilator --app {app} --script residuum_assimilate --sleep_interval 2</cmd>
            <output>{app}_assimilator.log</output>
            <pid_file>{app}_assimilator.pid</pid_file>
        </daemon>
    </daemons>
    <tasks>
        <task>
            <cmd>residuum-admin report --project ..</cmd>
            <period>10 minutes</period>
            <output>residuum_report.log</output>
        </task>
    </tasks>
</boinc>
