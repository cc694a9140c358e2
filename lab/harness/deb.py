"""Builds from debian/, then lints, installs and tests the packages."""

import functools
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from . import indexes, sources, stock
from .chroot import BUILDER, Chroot, base
from .host import Failure, output
from .indexes import paragraphs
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


@functools.cache
def archive_has(suite: str, package: str, series: str) -> bool:
    """Whether Debian has one of ROCm's packages at a release of this series."""
    sources = indexes.source_packages(suite).values()
    versions = [it.release for it in sources if package in it.packages]
    in_chroot = paragraphs((base(suite) / "var/lib/dpkg/status").read_text())
    versions += [it["Version"] for it in in_chroot if it["Package"] == package]
    return any(it.startswith(f"{series}.") for it in versions)


@contextmanager
def system(job: Job, names: list[str], files: list[Path]) -> Iterator[Chroot]:
    """A chroot with only these packages. Those of ours, among `files`, take Debian's place."""
    debs = [it for it in files if it.suffix == ".deb" and "-dbgsym_" not in it.name]
    controls = [next(paragraphs(output("dpkg-deb", "--field", it))) for it in debs]
    ours = {it["Package"]: path for it, path in zip(controls, debs, strict=True)}
    used = stock.closure(controls, names)
    needed = [
        choice[0]
        for it in controls
        if it["Package"] in used
        for choice in stock.relations(it.get("Depends", ""))
    ]
    with stock.stocked(job.suite, job.log, {*names, *needed} - ours.keys()) as box:
        theirs = (it for name, it in stock.installed(box).items() if name not in ours)
        kept = stock.closure([*theirs, *controls], [*stock.essential(box), *names])
        stock.hide_all_but(box, kept - ours.keys())
        if copies := [Path(shutil.copy(ours[it], box.build)) for it in sorted(kept & ours.keys())]:
            box.run("dpkg", "--install", *copies)
        yield box


def build_dependencies(debian: Path) -> list[str]:
    """The packages that a build gets when no build profile is on."""
    source = _paragraphs(debian / "control")[0]
    fields = (it for name, it in source.items() if name.startswith("Build-Depends"))
    entries = (it for it in ",".join(fields).split(",") if not re.search(r"<\w[^>]*>\s*$", it))
    return ["build-essential", *(it[0] for it in stock.relations(",".join(entries)))]


def build(job: Job) -> None:
    """dpkg-buildpackage, lintian, and then the tests in a chroot that never saw the build."""
    debian = job.recipe / "debian"
    with system(job, build_dependencies(debian), job.earlier_files) as box:
        top = box.build / "work" / upstream_name(debian).replace("_", "-")
        for archive in job.plan["archives"]:
            orig = top.with_name(orig_tarball(debian, archive))
            orig.parent.mkdir(exist_ok=True)
            shutil.copy(job.tarballs[archive["component"]], orig)
            sources.unpack(orig, top / orig_component(archive))
        # As dpkg-source does with upstream's own folder of that name.
        shutil.rmtree(top / "debian", ignore_errors=True)
        shutil.copytree(debian, top / "debian")

        command = ["dpkg-buildpackage", "--no-sign", *(["-b"] if job.is_rehearsal else [])]
        quickly = {"DPKG_DEB_COMPRESSOR_LEVEL": "1"}
        job.build_log.write_text(box.run(*command, cwd=top, user=BUILDER, env=quickly))
        for package in top.parent.glob("*.deb"):
            shutil.copy(package, job.products)
        if not job.is_rehearsal:
            stock.show_all(box)
            box.run("lintian", "--fail-on=error", *top.parent.glob("*.changes"), user=BUILDER)
    if job.tries_products:
        _install_and_test(job)


def _install_and_test(job: Job) -> None:
    tests = _paragraphs(job.recipe / "debian/tests/control")
    if job.plan["usage"] and not tests:
        raise Failure("the package has a library to use, but no autopkgtest")
    needs = [it[0] for test in tests for it in stock.relations(test.get("Depends", ""))]
    names = [it["name"] for it in job.plan["packages"]] + [it for it in needs if it != "@"]
    with system(job, names, [*job.earlier_files, *job.products.iterdir()]) as box:
        box.env |= job.user_env
        top = box.build / "source"
        shutil.copytree(job.recipe / "debian", top / "debian")
        for test in tests:
            _run_autopkgtest(box, top, test)


def _paragraphs(control: Path) -> list[dict[str, str]]:
    if not control.exists():
        return []
    return list(
        paragraphs(re.sub(r"\n[ \t]+", " ", re.sub(r"(?m)^#.*\n", "", control.read_text())))
    )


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
