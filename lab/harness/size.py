"""Builds rocRAND from our recipe and from Debian's packaging, and compares size and CPU time."""

import json
import os
import re
import shutil
import subprocess
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from . import build, deb, preset, results, sources
from .chroot import BUILDER
from .host import Failure, Word, output, rocsmith, say, scratch
from .job import Job
from .recipes import Json

TARGETS = ["gfx900", "gfx906", "gfx908", "gfx90a", "gfx1030", "gfx1100"]
REQUEST = build.Request(
    "deb",
    "rocrand",
    "7.2.4",
    "experimental",
    build.PROJECTS / "libraries-on-7.2",
    ",".join(TARGETS),
)
PACKAGES = ("librocrand1", "librocrand-dev")
CPU_SECONDS = "cpu-seconds"
SIDES = ("ours", "debians")


def compare(resumes: bool) -> None:
    """Fails unless our packages are at most half the size. CPU time varies, and is only printed."""
    ours, theirs = (results.kept("comparisons", it) for it in SIDES)
    if not (resumes and results.has_passed(ours) and results.has_passed(theirs)):
        say("building our recipe and Debian's packaging")
        # Side by side, both meet the same load.
        with ProcessPoolExecutor(len(SIDES)) as pool:
            list(pool.map(_build, SIDES))
    their_size, our_size = _report("Debian's", theirs), _report("ours", ours)
    their_code = _gpu_text(theirs)
    same = [target for target, code in _gpu_text(ours).items() if their_code[target] == code]
    print(f"the GPU instructions are the same for: {' '.join(same) or 'no target'}")
    if 2 * our_size > their_size:
        raise Failure("our packages are more than half the size of Debian's")


def _build(side: str) -> None:
    """Builds the binary packages, with the same command for both sides."""
    with scratch() as folder:
        job = build.prepare(REQUEST, folder)
        with deb.system(job, deb.build_dependencies(job.recipe / "debian"), []) as box:
            top = box.build / "work/rocrand"
            job.unpack_sources(top)
            if side == "ours":
                shutil.copytree(job.recipe / "debian", top / "debian")
            else:
                _add_debians_packaging(job, top)
            box.env["DEB_BUILD_OPTIONS"] = "nocheck nodoc"
            options = ("--no-sign", "--build=any", "--no-check-builddeps", "-Pnocheck,nodoc")
            before = _children_cpu_seconds()
            box.run("dpkg-buildpackage", *options, cwd=top, user=BUILDER)
            (job.folder / CPU_SECONDS).write_text(f"{_children_cpu_seconds() - before:.0f}\n")
            for package in top.parent.glob("*.deb"):
                shutil.copy(package, job.products)
        outcome = build.outcome(REQUEST.way, job, None, is_evidence=False)
        results.keep("comparisons", side, outcome, job.plan, job.folder)


def _children_cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _add_debians_packaging(job: Job, top: Path) -> None:
    """Debian's archive serves only the packaging of 5.7.1, which also builds hipRAND."""
    preset.change_source(job, top)
    packaging = sources.download(sources.find("rocrand-packaging", "5.7.1"))
    output("tar", "-xf", packaging, "-C", top)
    shutil.rmtree(top / "debian/patches")
    for symbols in top.glob("debian/*.symbols"):
        symbols.unlink()
    rules, control = top / "debian/rules", top / "debian/control"
    targets = f'-DGPU_TARGETS="{";".join(TARGETS)}"'
    rules.write_text(re.sub(r'-DAMDGPU_TARGETS=".*"', targets, rules.read_text()))
    source, *packages = control.read_text().split("\n\n")
    packages = [it for it in packages if it.split()[1] in PACKAGES]
    control.write_text("\n\n".join([source, *packages]) + "\n")


def _package(result: Path, name: str) -> Path:
    return next(result.glob(f"products/{name}_*.deb"))


def _report(title: str, result: Path) -> int:
    """Prints the figures of a build, and returns its installed size."""
    sizes = {
        it: int(output("dpkg-deb", "--field", _package(result, it), "Installed-Size"))
        for it in PACKAGES
    }
    seconds = (result / CPU_SECONDS).read_text().strip()
    listed = ", ".join(f"{name} {size} KiB" for name, size in sizes.items())
    print(f"{title}: {listed}; {seconds} CPU-seconds")
    return sum(sizes.values())


def _gpu_text(result: Path) -> Json:
    """The hashes of a build's GPU instructions, by target."""
    command: list[Word] = [rocsmith(), "audit", "--gpu-text", "--format=json"]
    # Debian's build has findings, which are of no concern here.
    done = subprocess.run(
        [*command, _package(result, PACKAGES[0])], capture_output=True, check=False
    )
    hashes: Json = json.loads(done.stdout)["files"][0]["gpu_text"]
    return hashes
