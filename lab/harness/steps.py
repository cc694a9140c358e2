"""Runs a list of the lab's own commands."""

import os
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .host import CHECKOUT, LAB, Failure, rocsmith


def run(path: Path) -> None:
    """Runs every line, also after one has failed. Most keep one core busy, so each core gets one."""
    started = time.monotonic()
    lines = path.read_text().splitlines()
    steps = [words for line in lines if (words := shlex.split(line, comments=True))]
    environment = {**os.environ, "ROCSMITH": str(rocsmith())}

    def passes(step: list[str]) -> bool:
        done = subprocess.run(
            [sys.executable, LAB / "run", *step],
            cwd=CHECKOUT,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        print(done.stdout, end="", flush=True)
        return done.returncode == 0

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(passes, steps))
    failed = [shlex.join(step) for step, passed in zip(steps, outcomes, strict=True) if not passed]
    if failed:
        raise Failure("\n  ".join([f"{len(failed)} of {len(steps)} steps:", *failed]))
    print(f"all {len(steps)} steps passed in {time.monotonic() - started:.0f} s")
