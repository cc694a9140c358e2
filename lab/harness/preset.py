"""Builds through CMakePresets.json, with no packaging tool."""

import os
import re
import shutil
from pathlib import Path

from . import deb
from .chroot import BUILDER
from .host import Failure, output
from .job import Job


def build(job: Job) -> None:
    """Configures and builds the release preset, installs it, and uses what was installed."""
    name = f"{job.plan['distro']}-release"
    needs = ["build-essential", *(it["package"] for it in job.plan["build_needs"])]
    with deb.system(job, needs, job.earlier_files) as box:
        top = box.build / "source"
        job.unpack_sources(top)
        project = top / job.plan["build"]["stages"][0]["cmake_dir"]
        change_source(job, top)
        shutil.copy(job.recipe / "CMakePresets.json", project / "CMakeUserPresets.json")

        jobs = str(os.cpu_count())
        steps = (["--preset", name], ["--build", "--preset", name, "--parallel", jobs, "--verbose"])
        printed = (box.run("cmake", *step, cwd=project, user=BUILDER) for step in steps)
        job.build_log.write_text("".join(printed))
        install = ("cmake", "--build", "--preset", name, "--target", "install")
        box.run(*install, cwd=project, user=BUILDER, env={"DESTDIR": "/build/installed"})
        shutil.copytree(box.build / "installed", job.products, symlinks=True, dirs_exist_ok=True)
        box.run(*install, cwd=project)
        box.run("ldconfig")
        # Where the plan has no prefix, upstream's default holds.
        cache = (project / "build" / name / "CMakeCache.txt").read_text()
        job.build_user_program(box, re.findall(r"(?m)^CMAKE_INSTALL_PREFIX:\w+=(.*)", cache))


def change_source(job: Job, top: Path) -> None:
    """Makes the plan's patches and edits, for a build that cannot."""
    for patch in job.plan["patches"]:
        output("patch", "-p1", "--input", next(job.recipe.rglob(patch["file_name"])), cwd=top)
    for edit in job.plan["edits"]:
        old = (top / edit["file"]).read_bytes()
        if edit["find"].encode() not in old:
            raise Failure(f"the text of the edit {edit['name']} is gone")
        (top / edit["file"]).write_bytes(
            old.replace(edit["find"].encode(), edit["replace"].encode())
        )
