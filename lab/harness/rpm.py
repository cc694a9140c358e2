"""Builds from a spec with real rpmbuild, on stand-ins for Fedora and RHEL 8."""

import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from . import sources, spec, stand_ins
from .chroot import BUILDER, ONLY_DECLARED, Chroot, chroot
from .host import Failure, conda_environment
from .job import Job
from .recipes import Json

RHEL8_CMAKE = "/opt/cmake-3.26"


def rhel8_cmake() -> Path:
    """CMake of RHEL 8's version."""
    return conda_environment("cmake=3.26")


@contextmanager
def stand_in(distro: str, suite: str, log: Path) -> Iterator[Chroot]:
    """A chroot whose rpm has the distro's macros."""
    with chroot(suite, log) as box:
        if distro == "rhel8":
            box.mounts[RHEL8_CMAKE] = rhel8_cmake()
        box.run("/lab/stand-ins/rpm/install-macros", distro)
        yield box


def lint(box: Chroot, files: Iterable[Path], allowed: Iterable[int] = (0,)) -> str:
    """Runs rpmlint, which fails on an error."""
    return box.run(
        "rpmlint", "--config=/lab/stand-ins/rpm/rpmlint.toml", *files, user=BUILDER, allowed=allowed
    )


def package_names(requirements: str) -> list[str]:
    """The names in rpm's list of requirements, without those that it derives from files."""
    names = {re.sub(r"\(x86-64\)$", "", line.split()[0]) for line in requirements.splitlines()}
    return sorted(it for it in names if not re.match(r"rpmlib\(|rtld\(|/|\S+\.so\b", it))


def debian_packages(distro: str, plans: list[Json], names: Iterable[str]) -> list[str]:
    """What stands in for these packages. `plans` are those of the recipes built here."""
    built = {package["name"] for plan in plans for package in plan["packages"]}
    ours = stand_ins.our_packages(plans)
    rows = {ours.get(name) or stand_ins.row_of(distro, name) for name in set(names) - built}
    return sorted({package for row in rows for package in stand_ins.debian_packages(row)})


def build(job: Job) -> None:
    """rpmbuild and rpmlint, then installs the packages and uses them."""
    distro, plans = job.plan["distro"], [job.plan, *job.earlier_plans]
    with stand_in(distro, job.suite, job.log) as box:
        folder = box.build / "rpmbuild/SOURCES"
        shutil.copytree(job.recipe, folder)
        for archive in job.plan["archives"]:
            sources.copy(archive, job.plan["release"], folder / archive["file_name"])
        [path] = folder.glob("*.spec")
        _refuse(spec.problems(distro, path.read_text(), box.run("rpmspec", "--parse", path)))

        names = package_names(box.run("rpmspec", "--query", "--buildrequires", path))
        earlier = _copy_in(box, job.earlier_files)
        names += _requirements(box, earlier)
        # The libraries that the earlier packages link.
        names += [
            need["package"]
            for plan in job.earlier_plans
            for need in plan["build_needs"]
            if need["purpose"] == "link"
        ]
        packages = debian_packages(distro, plans, names)
        # Both distros have dwz in every build root.
        box.install([*packages, "dwz"], *ONLY_DECLARED)
        box.run(f"/lab/stand-ins/{distro}/lay-out", job.plan["stack_release"], *names)
        _install(box, earlier)

        # Debian's packages are in no rpm database, so the names were checked above.
        printed = box.run("rpmbuild", "-ba", "--nodeps", path, user=BUILDER)
        job.build_log.write_text(printed)
        _refuse(spec.log_problems(distro, printed))
        built = sorted(box.build.glob("rpmbuild/RPMS/*/*.rpm"))
        for package in built:
            shutil.copy(package, job.products)
        installable = [it for it in built if not _is_debug(it)]
        lint(box, installable)

        needed = debian_packages(distro, plans, _requirements(box, installable))
        box.install(set(needed) - set(packages))
        _install(box, installable)
        if distro == "rhel8" and job.plan["prefix"]:
            box.run("/lab/stand-ins/rhel8/check-run-paths", job.plan["prefix"])
        prefixes = [job.plan["prefix"] or "/usr", "/opt/rocm"]
        box.run("rm", "-f", "/usr/local/bin/g++", "/usr/local/bin/c++")
        job.build_user_program(box, prefixes)


def _refuse(problems: list[str]) -> None:
    if problems:
        raise Failure("\n".join(problems))


def _is_debug(package: Path) -> bool:
    return bool(re.search(r"-debug(info|source)-", package.name))


def _copy_in(box: Chroot, packages: list[Path]) -> list[Path]:
    return [Path(shutil.copy(it, box.build)) for it in packages if not _is_debug(it)]


def _requirements(box: Chroot, packages: list[Path]) -> list[str]:
    if not packages:
        return []
    wanted, offered = (
        package_names(box.run("rpm", "--query", "--package", kind, *packages))
        for kind in ("--requires", "--provides")
    )
    return sorted(set(wanted) - set(offered))


def _install(box: Chroot, packages: list[Path]) -> None:
    if packages:
        box.run("rpm", "--install", "--nodeps", "--nosignature", *packages)
        box.run("ldconfig")
