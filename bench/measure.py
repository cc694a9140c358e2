"""Whole-process wall time from hyperfine, and peak memory from GNU time."""

import json
import shlex
import statistics
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

NO_NETWORK = ["unshare", "--map-root-user", "--net"]


@dataclass(frozen=True)
class Case:
    """A command, the folder of the inputs that it runs in, and shell code to run before each run."""

    name: str
    folder: str
    command: str
    prepare: str = "true"

    @property
    def shown(self) -> str:
        """The command for the table."""
        return self.command.replace("{here}/", "")


@dataclass(frozen=True)
class Quantity:
    """A figure with its unit."""

    value: float
    unit: str

    def __str__(self) -> str:
        return f"{self.value:.1f} {self.unit}"


@dataclass
class Figures:
    """Every run of one case."""

    milliseconds: list[float] = field(default_factory=list)
    mebibytes: list[float] = field(default_factory=list)

    def of(self, measure: str) -> Quantity:
        """The median `time`, or the peak `memory`."""
        if measure == "time":
            return Quantity(statistics.median(self.milliseconds), "ms")
        return Quantity(max(self.mebibytes), "MiB")


@dataclass
class Stopwatch:
    """Measures cases in the folders under `scratch`."""

    scratch: Path

    def measure(self, cases: list[Case], rounds: int, runs: int) -> dict[Case, Figures]:
        """Takes the cases in turn, so that a busy spell hits them all. Leaves out those that fail."""
        measured = {case: Figures() for case in cases}
        for number in range(1, rounds + 1):
            print(f"round {number} of {rounds}", file=sys.stderr)
            for case, figures in list(measured.items()):
                try:
                    figures.mebibytes.append(self._peak_memory(case))
                    figures.milliseconds += self._times(case, runs)
                except subprocess.CalledProcessError as error:
                    print(f"FAILED: {case.shown}\n{error.stderr}", file=sys.stderr)
                    del measured[case]
        return measured

    def _command(self, case: Case) -> str:
        return case.command.format(here=shlex.quote(str(self.scratch / case.folder)))

    def _run(self, case: Case, *command: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*NO_NETWORK, *command],
            cwd=self.scratch / case.folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )

    def _peak_memory(self, case: Case) -> float:
        """This run also warms the caches, and shows that the command does its work."""
        report = self.scratch / "memory"
        self._run(case, "sh", "-c", case.prepare).check_returncode()
        words = shlex.split(self._command(case))
        done = self._run(case, "time", "--quiet", "--format=%M", "--output", report, *words)
        has_findings = words[0] == "rocsmith" and "--check" not in words and done.returncode == 1
        if not has_findings:
            done.check_returncode()
        return int(report.read_text()) / 1024

    def _times(self, case: Case, runs: int) -> list[float]:
        report = self.scratch / "times.json"
        self._run(
            case,
            *("hyperfine", "--shell=none", "--ignore-failure=1", f"--runs={runs}"),
            *("--prepare", shlex.join(["sh", "-c", case.prepare])),
            *("--export-json", report, self._command(case)),
        ).check_returncode()
        [result] = json.loads(report.read_text())["results"]
        return [seconds * 1000 for seconds in result["times"]]
