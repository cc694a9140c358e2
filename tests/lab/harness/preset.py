"""Builds through CMakePresets.json, with no packaging tool."""

import json
import os
import shutil
from pathlib import Path

from .chroot import BUILDER, chroot
from .deb import install_debs
from .host import Failure
from .job import Job


def build(job: Job) -> None:
    """Configures and builds the release preset, installs it, and uses what was installed."""
    name = f"{job.plan['distro']}-release"
    with chroot(job.suite, job.log) as box:
        top = box.build / "source"
        job.unpack_sources(top)
        project = top / job.plan["build"]["stages"][0]["cmake_dir"]
        shutil.copy(job.recipe / "CMakePresets.json", project / "CMakeUserPresets.json")
        with box.only_declared():
            install_debs(box, job.earlier_files)
            generator = ["ninja-build"] if _uses_ninja(project) else []
            box.install(["cmake", *generator, *(it["package"] for it in job.plan["build_needs"])])
        if job.plan["patches"] or job.plan["edits"]:
            raise Failure("the source needs patches or edits, which a preset cannot make")

        jobs = str(os.cpu_count())
        steps = (["--preset", name], ["--build", "--preset", name, "--parallel", jobs, "--verbose"])
        printed = (box.run("cmake", *step, cwd=project, user=BUILDER) for step in steps)
        job.build_log.write_text("".join(printed))
        install = ("cmake", "--build", "--preset", name, "--target", "install")
        box.run(*install, cwd=project, user=BUILDER, env={"DESTDIR": "/build/installed"})
        shutil.copytree(box.build / "installed", job.products, symlinks=True, dirs_exist_ok=True)
        box.run(*install, cwd=project)
        box.run("ldconfig")
        job.build_user_program(box, [job.plan["prefix"] or "/usr"])


def _uses_ninja(project: Path) -> bool:
    presets = json.loads((project / "CMakeUserPresets.json").read_text())["configurePresets"]
    return any(it.get("generator") == "Ninja" for it in presets)
