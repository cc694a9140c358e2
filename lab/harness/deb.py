"""Builds from debian/, then lints, installs and tests the packages."""

import re
import shutil
from pathlib import Path

from . import sources
from .chroot import BUILDER, ONLY_DECLARED, Chroot, chroot
from .host import Failure
from .job import Job
from .recipes import Json

SKIPPED = 77


def upstream_name(debian: Path) -> str:
    """`SOURCE_VERSION`, which the names of the orig tarballs start with."""
    first_line = (debian / "changelog").read_text().partition("\n")[0]
    source, version = first_line.split()[:2]
    return f"{source}_{version.strip('()').split(':')[-1].rpartition('-')[0]}"


def orig_component(archive: Json) -> str:
    """The folder that dpkg-source unpacks an archive into; empty for the main one."""
    return str(archive["unpack_into"] or "")


def orig_tarball(debian: Path, archive: Json) -> str:
    """The name that dpkg-source looks for an archive under."""
    component = orig_component(archive)
    return f"{upstream_name(debian)}.orig{component and '-' + component}.tar.gz"


def install_debs(box: Chroot, files: list[Path]) -> None:
    """Installs packages of ours, and keeps apt from replacing them with Debian's."""
    debs = [it for it in files if it.suffix == ".deb" and "-dbgsym_" not in it.name]
    if debs:
        box.install(Path(shutil.copy(it, box.build)) for it in debs)
        box.run("apt-mark", "hold", *(it.name.split("_")[0] for it in debs))


def build(job: Job) -> None:
    """dpkg-buildpackage, lintian, and then the tests in a chroot that never saw the build."""
    with chroot(job.suite, job.log) as box:
        debian = job.recipe / "debian"
        top = box.build / "work" / upstream_name(debian).replace("_", "-")
        for archive in job.plan["archives"]:
            orig = top.with_name(orig_tarball(debian, archive))
            orig.parent.mkdir(exist_ok=True)
            sources.copy(archive, job.plan["release"], orig)
            sources.unpack(orig, top / orig_component(archive))
        # As dpkg-source does with upstream's own folder of that name.
        shutil.rmtree(top / "debian", ignore_errors=True)
        shutil.copytree(debian, top / "debian")

        install_debs(box, job.earlier_files)
        box.apt("build-dep", *ONLY_DECLARED, top)
        quickly = {"DPKG_DEB_COMPRESSOR_LEVEL": "1"}
        printed = box.run("dpkg-buildpackage", "--no-sign", cwd=top, user=BUILDER, env=quickly)
        job.build_log.write_text(printed)
        for package in top.parent.glob("*.deb"):
            shutil.copy(package, job.products)
        box.run("lintian", "--fail-on=error", *top.parent.glob("*.changes"), user=BUILDER)
    _install_and_test(job)


def _install_and_test(job: Job) -> None:
    tests = _autopkgtests(job.recipe / "debian/tests/control")
    if job.plan["usage"] and not tests:
        raise Failure("the package has a library to use, but no autopkgtest")
    with chroot(job.suite, job.log) as box:
        top = box.build / "source"
        shutil.copytree(job.recipe / "debian", top / "debian")
        install_debs(box, job.earlier_files + sorted(job.products.iterdir()))
        if needs := [it for test in tests for it in _items(test, "Depends") if it != "@"]:
            box.apt("satisfy", *ONLY_DECLARED, ", ".join(needs))
        for test in tests:
            _run_autopkgtest(box, top, test)


def _autopkgtests(control: Path) -> list[dict[str, str]]:
    if not control.exists():
        return []
    unfolded = re.sub(r"\n[ \t]+", " ", re.sub(r"(?m)^#.*\n", "", control.read_text()))
    paragraphs = unfolded.strip().split("\n\n")
    return [dict(re.findall(r"(?m)^([\w-]+):\s*(.*)$", it)) for it in paragraphs]


def _items(test: dict[str, str], field: str) -> list[str]:
    return [it.strip() for it in test.get(field, "").split(",") if it.strip()]


def _run_autopkgtest(box: Chroot, top: Path, test: dict[str, str]) -> None:
    restrictions = test.get("Restrictions", "")
    programs = [f"debian/tests/{name}" for name in re.findall(r"[^\s,]+", test.get("Tests", ""))]
    for command in programs or [test["Test-Command"]]:
        temporary = box.build / "autopkgtest"
        temporary.mkdir()
        box.run(
            *("bash", "-ec", f"exec 2>/build/stderr; trap 'cat /build/stderr' EXIT; {command}"),
            cwd=top,
            user=BUILDER,
            env={"AUTOPKGTEST_TMP": box.inside(temporary)},
            allowed=(0, SKIPPED) if "skippable" in restrictions else (0,),
        )
        if (box.build / "stderr").stat().st_size and "allow-stderr" not in restrictions:
            raise Failure(f"{command} wrote to stderr, and does not declare allow-stderr")
        shutil.rmtree(temporary)
