"""Debian's Slurm, with one node, on loopback."""

import getpass
import os
import subprocess

from support.programs import BUILD, wait_until

ROOT = BUILD / "slurm"


class Slurm:
    def __init__(self, folder, environment, array_size):
        (plugins,) = ROOT.glob("usr/lib/*/slurm-wlm")
        for name in ["controller", "node"]:
            (folder / name).mkdir(parents=True)
        user = getpass.getuser()
        (folder / "slurm.conf").write_text(f"""
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthType=auth/none
CredType=cred/none
AuthInfo=cred_expire=5
PluginDir={plugins}
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/pgid
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
MaxArraySize={array_size}
KillWait=120
MessageTimeout=60
StateSaveLocation={folder}/controller
SlurmdSpoolDir={folder}/node
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/node.pid
SlurmctldLogFile={folder}/controller.log
SlurmdLogFile={folder}/node.log
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=compute Nodes=localhost MaxTime=60
""")
        self.environment = {
            **environment, "SLURM_CONF": str(folder / "slurm.conf"),
            "LD_LIBRARY_PATH": str(plugins), "PATH": f"{ROOT}/usr/bin:{os.environ['PATH']}",
            "SBATCH_PARTITION": "compute", "SBATCH_ACCOUNT": "lab"}
        controller, node, step = (ROOT / f"usr/sbin/{name}-wlm"
                                  for name in ["slurmctld", "slurmd", "slurmstepd"])
        self._daemons = [
            subprocess.Popen(command, env=self.environment, stderr=subprocess.DEVNULL)
            for command in [[controller, "-D"], [node, "-D", "-d", step]]]

    def shell(self, line):
        return subprocess.check_output(line, shell=True, env=self.environment, text=True)

    def submit(self, line):
        return self.shell(line).split()[-1]

    def wait_for_empty_queue(self):
        wait_until(lambda: not self.shell("squeue --noheader"), seconds=1200, pause=0.5)

    def close(self):
        for daemon in self._daemons:
            daemon.terminate()
        for daemon in self._daemons:
            daemon.wait()
