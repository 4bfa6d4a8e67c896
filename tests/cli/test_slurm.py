"""The batch scripts, under a real one-node Slurm that the test starts on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import h5py
import pytest
from harness import ENVIRONMENT, PROGRAM, ROOT, csv_rows, differences, solve, wait_until

SETTINGS = "problem.name=rastrigin problem.dimensions=200 islands.count=3 compute.backend=cpu"

CONFIGURATION = """ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket,cred_expire=5
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=pmix
SelectType=select/cons_tres
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
NodeName={host} NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES State=UP
"""

SITE = """source "$scripts/site.sh"
gpus_per_node=0 ranks_per_node=2 cpus_per_rank=1 program='{program}'
"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Cluster:
    def __init__(self, folder):
        host = socket.gethostname().split(".")[0]
        ports = [free_port(), free_port()]
        (folder / "slurm.conf").write_text(CONFIGURATION.format(host=host, ports=ports, folder=folder))
        (folder / "site.sh").write_text(SITE.format(program=PROGRAM))
        (folder / "munge.key").write_bytes(os.urandom(128))
        (folder / "munge.key").chmod(0o600)
        self.folder = folder
        self.env = os.environ | ENVIRONMENT
        self.env |= {"SLURM_CONF": str(folder / "slurm.conf"), "ROOKERY_SITE": str(folder / "site.sh")}
        self.daemons = []

    def start(self):
        files = [f"--{name}-file={self.folder}/munge.{name}" for name in ("key", "pid", "seed")]
        self.spawn("munged", "--foreground", "--force", f"--socket={self.folder}/munge.socket", *files)
        wait_until((self.folder / "munge.socket").exists)
        self.spawn("slurmctld", "-D")
        self.spawn("slurmd", "-D")
        wait_until(lambda: self.ask("sinfo", "-h", "-o", "%T", check=False) == "idle")

    def stop(self):
        self.ask("scancel", "--user=root", check=False)
        for daemon in reversed(self.daemons):
            daemon.terminate()
            daemon.wait(timeout=60)

    def spawn(self, *words):
        self.daemons.append(subprocess.Popen(words, env=self.env))

    def ask(self, *words, check=True):
        return subprocess.run(
            words, env=self.env, check=check, stdout=subprocess.PIPE, text=True
        ).stdout.strip()

    def submit(self, words, *more):
        return self.ask(
            ROOT / "scripts/slurm/submit", "--parsable", "--output=job.log", *words.split(), *more
        )

    def finish(self, job):
        wait_until(lambda: self.ask("squeue", "-h", "-j", job) == "", seconds=240)
        report = self.ask("scontrol", "show", "job", "--oneliner", job)
        return dict(field.split("=", 1) for field in report.split() if "=" in field)


@pytest.fixture(scope="module")
def slurm():
    if os.geteuid() != 0 or not all(map(shutil.which, ("munged", "slurmctld", "slurmd", "sbatch"))):
        pytest.skip("it needs root, and Slurm's and MUNGE's daemons")
    with tempfile.TemporaryDirectory() as folder:  # Short, as sockets' paths must be.
        os.chmod(folder, 0o755)
        cluster = Cluster(Path(folder))
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.stop()


@pytest.mark.parametrize("script", ["one_node", "--nodes=1 many_nodes"])
def test_a_job_runs_on_its_ranks(slurm, script):
    job = slurm.submit(f"{script} {SETTINGS} stop.iterations=50", "output.file=a b;$x.h5")
    assert slurm.finish(job)["JobState"] == "COMPLETED", Path("job.log").read_text()
    with h5py.File("a b;$x.h5") as file:
        assert file.attrs["ranks"] == 2
    solve(SETTINGS, "stop.iterations=50 output.file=alone.h5")
    assert differences("a b;$x.h5", "alone.h5") == []


@pytest.mark.parametrize("script", ["-p all --time 00:10:00 one_node", "-N 1 many_nodes", "until_done"])
def test_a_job_resumes_a_file(slurm, script):
    solve(SETTINGS, "stop.iterations=20 output.file=a.h5")
    job = slurm.submit(f"{script} resume a.h5 stop.iterations=50")
    assert slurm.finish(job)["JobState"] == "COMPLETED", Path("job.log").read_text()
    solve(SETTINGS, "stop.iterations=50 output.file=unbroken.h5")
    assert differences("a.h5", "unbroken.h5") == []


def test_a_job_that_saves_on_a_signal_fails_with_status_75(slurm):
    job = slurm.submit(f"one_node {SETTINGS} stop.seconds=60 output.checkpoint_seconds=0.1 output.file=a.h5")
    wait_until(Path("a.h5").exists)
    slurm.ask("scancel", "--signal=USR1", job)
    report = slurm.finish(job)
    assert (report["JobState"], report["ExitCode"]) == ("FAILED", "75:0")
    assert "`rookery resume` goes on from" in Path("job.log").read_text()


def test_a_signalled_job_requeues_and_ends_with_the_unbroken_bits(slurm):
    job = slurm.submit(f"until_done {SETTINGS} stop.seconds=4 output.checkpoint_seconds=0.1 output.file=a.h5")
    wait_until(Path("a.h5").exists)
    slurm.ask("scancel", "--signal=USR1", job)
    report = slurm.finish(job)
    log = Path("job.log").read_text()
    assert (report["JobState"], report["Restarts"]) == ("COMPLETED", "1"), log
    assert (
        log.index("stopped by     signal") < log.index("resume    from") < log.index("stopped by     seconds")
    )
    with h5py.File("a.h5") as file:
        solve(SETTINGS, f"stop.iterations={file.attrs['iterations']} output.file=unbroken.h5")
    assert differences("a.h5", "unbroken.h5") == []


def test_a_job_with_bad_input_is_not_requeued(slurm):
    report = slurm.finish(slurm.submit(f"until_done {SETTINGS}"))
    assert (report["JobState"], report["Restarts"], report["ExitCode"]) == ("FAILED", "0", "2:0")


def test_scaling_runs_its_steps_in_one_job(slurm):
    job = slurm.submit("scaling --repeats=1 stop.iterations=3 algorithm.population=8 compute.backend=cpu")
    assert slurm.finish(job)["JobState"] == "COMPLETED", Path("job.log").read_text()
    rows = csv_rows("scaling.csv")
    assert [(row["ranks"], row["same_bits"]) for row in rows] == [("1", "yes"), ("2", "yes")] * 4


def test_a_study_shares_its_runs_over_the_job(slurm):
    job = slurm.submit(
        "study", ROOT / "configs/studies/algorithms.toml", "stop.iterations=3", "study.seeds=1"
    )
    assert slurm.finish(job)["JobState"] == "COMPLETED", Path("job.log").read_text()
    assert "on 2 ranks" in Path("job.log").read_text()
    assert Path("algorithms.csv").read_text().count(",done,") == 15
