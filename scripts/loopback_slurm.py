"""A Slurm cluster of one node on loopback, with its own key, state and ports."""

import getpass
import ipaddress
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

_PATH = f"{os.environ['PATH']}:/usr/sbin"
# The node claims more memory than it may have: the profile's jobs ask for more than they use.
_CONFIG = """\
ClusterName=coursemake
SlurmctldHost={host}({address})
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
MinJobAge=3600
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName={host} NodeAddr={address} CPUs=2 RealMemory=32000
PartitionName=loopback Nodes=ALL Default=YES
"""


class Slurm:
    """A running cluster. A client reaches it, and no other, with `environment`."""

    def __init__(self, config: Path) -> None:
        theirs = ("SLURM_", "SBATCH_", "SQUEUE_", "SINFO_", "SCANCEL_")
        kept = {name: value for name, value in os.environ.items() if not name.startswith(theirs)}
        self.environment = kept | {"SLURM_CONF": str(config)}

    def ask(self, *command: str) -> str:
        """What a client prints."""
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout

    def jobs(self) -> dict[str, str]:
        """The state of each job so far, by its id."""
        listed = self.ask("squeue", "--noheader", "--states=all", "--format=%i %T")
        return dict(line.split() for line in listed.splitlines())


@contextmanager
def running(folder: Path) -> Iterator[Slurm]:
    """Start the three daemons in a new folder, and afterwards stop them and their jobs."""
    if not all(shutil.which(one, path=_PATH) for one in ("munged", "slurmctld", "slurmd", "sinfo")):
        sys.exit("This needs Debian's slurmctld, slurmd, slurm-client and munge.")
    host = socket.gethostname()
    if not ipaddress.ip_address(address := socket.gethostbyname(host)).is_loopback:
        sys.exit(f"Slurm listens where {host} leads, and {address} is not on loopback.")
    folder.mkdir(mode=0o700)
    for name in ("state", "spool"):
        (folder / name).mkdir()
    (folder / "munge.key").write_bytes(os.urandom(128))
    with socket.create_server((address, 0)) as one, socket.create_server((address, 0)) as other:
        ports = one.getsockname()[1], other.getsockname()[1]
    given = {"host": host.partition(".")[0], "address": address, "user": getpass.getuser()}
    (config := folder / "slurm.conf").write_text(
        _CONFIG.format(folder=folder, ports=ports, **given)
    )
    slurm = Slurm(config)
    with ExitStack() as stack:

        def start(name: str, *options: str) -> psutil.Popen:
            log = stack.enter_context((folder / f"{name}.out").open("w"))
            command = [shutil.which(name, path=_PATH), *options]
            daemon = psutil.Popen(command, env=slurm.environment, stdout=log, stderr=log)
            stack.callback(daemon.wait, 60)
            stack.callback(daemon.terminate)
            return daemon

        # Without --force, munged wants its socket where every user can reach it.
        files = (f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed"))
        start("munged", "--foreground", "--force", f"--socket={folder}/munge.socket", *files)
        _wait((folder / "munge.socket").exists, "munged did not start", folder)
        daemons = [start(name, "-D", "-f", str(config)) for name in ("slurmctld", "slurmd")]
        _wait(lambda: "idle" in slurm.ask("sinfo", "--format=%T"), "the node is not up", folder)
        ends = (one for daemon in daemons for one in daemon.net_connections())
        if (bound := {one.laddr.ip for one in ends if one.status == "LISTEN"}) != {address}:
            sys.exit(f"Slurm listens on {bound}, and not on loopback alone.")
        try:
            yield slurm
        finally:
            slurm.ask("scancel", "--partition=loopback")
            _wait(lambda: not slurm.ask("squeue", "--noheader"), "a job did not end", folder)


def _wait(condition: Callable[[], bool], failure: str, folder: Path) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            logs = (path.read_text()[-2000:] for path in sorted(folder.glob("*.out")))
            sys.exit("\n".join([*logs, f"After a minute, {failure}."]))
        time.sleep(0.2)
