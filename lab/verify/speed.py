"""`--configure` must take at most a twentieth of the build's time, which need not run to its end."""

import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from project import Project, Tarballs

RATIO = 20


def _cpu_seconds(session: int) -> float:
    """The CPU time of a session's processes, and of the children that they have waited for."""
    ticks = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = path.read_text().rpartition(")")[2].split()
            ticks += sum(map(int, fields[11:15])) if int(fields[3]) == session else 0
    return ticks / os.sysconf("SC_CLK_TCK")


def run(tarballs: Tarballs, distro: str) -> bool:
    """Each Debian recipe's build must still be running after that much CPU time."""
    is_fast = True
    for component, release in tarballs.paths:
        project = Project(tarballs, component, release, distro)
        verdict = project.verify("--configure")
        if verdict.findings:
            raise RuntimeError(f"{component} has findings: {verdict}")
        limit = RATIO * verdict.seconds
        source, log = tarballs.folder(component, release), project.folder / "build.log"
        shutil.copytree(project.generate() / "debian", source / "debian")
        with log.open("w") as output:
            build = subprocess.Popen(
                ["dpkg-buildpackage", "--build=binary", "--no-check-builddeps", "--jobs=1"],
                cwd=source,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        while build.poll() is None and _cpu_seconds(build.pid) < limit:
            time.sleep(2)
        if build.returncode is not None:
            print(f"FAIL {component}: the build has ended early:\n{log.read_text()[-2000:]}")
            is_fast = False
            continue
        os.killpg(build.pid, signal.SIGTERM)
        step = re.findall(r"^\[(\d+/\d+)\]", log.read_text(), re.MULTILINE)[-1]
        print(
            f"{component} {release}: configured {verdict.seconds:.1f} s; "
            f"after {limit:.0f} s the build is at step {step}"
        )
    return is_fast
