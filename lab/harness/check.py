"""Puts every generated file through its format's own tools, without building anything."""

import hashlib
import json
import os
import re
import shlex
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from . import deb, nix, results, rpm, sources, spec, stub
from .chroot import BUILDER, Chroot, base, chroot
from .host import LAB, Failure, cache_folder, say, scratch
from .recipes import Json, Workspace
from .stand_ins import Package, StandIn

DISTROS = ("fedora", "rhel8", "nixos", "debian", "debian-13")


class Check:
    """The recipes of one distro at one release, and what is wrong with them."""

    def __init__(self, suite: str, workspace: Workspace, distro: str) -> None:
        self.suite = suite
        self.distro = distro
        self.log = workspace.folder / "log"
        self.generated = workspace.out / distro
        self.plans = {it["component"]: it for it in workspace.plans() if not it["refusal"]}
        self.release = next(iter(self.plans.values()))["stack_release"]
        self.problems: dict[str, list[str]] = defaultdict(list)
        workspace.generate(*self.plans)

    def copy_in(self, box: Chroot) -> None:
        """Makes each recipe /build/COMPONENT."""
        shutil.copytree(self.generated, box.build, dirs_exist_ok=True)

    def run_each(self, box: Chroot, commands: dict[str, str]) -> dict[str, str]:
        """Runs a command for each component, and returns the output of those that succeed."""
        printed = {}
        for name, (status, text) in box.run_each(commands).items():
            if status:
                self.problems[name].append(text[max(text.rfind("error:"), 0) :].strip()[-1500:])
            else:
                printed[name] = text
        return printed


def _presets(check: Check) -> None:
    with chroot(check.suite, check.log) as box:
        check.copy_in(box)
        cmake = "cmake"
        if check.distro == "rhel8":
            box.mounts[rpm.RHEL8_TOOLS] = rpm.rhel8_tools()
            cmake = f"{rpm.RHEL8_TOOLS}/bin/cmake"
        commands = {name: f"cd {name} && {cmake} --list-presets=all" for name in check.plans}
        for name, listed in check.run_each(box, commands).items():
            if listed.count(f'"{check.distro}-release"') != 3:
                check.problems[name].append("no configure, build and test preset for `release`")


def _specs(check: Check) -> None:
    with rpm.stand_in(check.distro, check.suite, check.log) as box:
        check.copy_in(box)
        paths = {name: next((box.build / name).glob("*.spec")) for name in check.plans}
        parse = "rpmspec --parse --with check"
        commands = {name: f"{parse} {box.inside(path)}" for name, path in paths.items()}
        parsed = check.run_each(box, commands)
        stand_in = StandIn(check.distro, check.release)
        ours = [Package(it) for text in parsed.values() for it in _names(text, "Provides")]
        ours += [Package(it["name"]) for plan in check.plans.values() for it in plan["packages"]]
        for name, text in parsed.items():
            check.problems[name] += spec.problems(check.distro, paths[name].read_text(), text)
            try:
                stand_in.closure(_names(text, "(?:Build)?Requires"), ours)
            except Failure as failure:
                check.problems[name].append(str(failure))
        scripts = {name: f"bash -nc {shlex.quote(spec.scripts(it))}" for name, it in parsed.items()}
        check.run_each(box, scripts)
        printed = rpm.lint(box, [paths[name] for name in parsed], allowed=(0, 64, 66))
        for name, problem in re.findall(r"(?m)^/build/([^/]+)/\S+ ([EW]: .*)", printed):
            check.problems[name].append(f"rpmlint: {problem}")


def _names(text: str, tag: str) -> list[str]:
    return rpm.names_in(re.findall(rf"(?m)^{tag}:(.*)", text))


def _derivations(check: Check) -> None:
    with chroot(check.suite, check.log) as box:
        nix.install_stand_in(box, check.generated, check.release, {})
        commands = {}
        for name, plan in check.plans.items():
            package = f'{nix.PKGS}.rocmPackages."{plan["source_package"]}"'
            narrowed = f'{nix.PKGS}.rocmPackages.gfx1100."{plan["source_package"]}"'
            tested = f"({package}.override {{ buildTests = true; }})" if plan["test_option"] else ""
            expression = shlex.quote(f"[ {package} {narrowed} {tested} ]")
            commands[name] = f"nix-instantiate --readonly-mode --expr {expression}"
        box.env |= nix.SETTINGS
        # The evaluations would race to make the database.
        box.run("nix-store", "--init", user=BUILDER)
        check.run_each(box, commands)
        if any(check.problems.values()):
            return
        uses = (
            "nix eval --json --impure"
            " --expr 'import /build/nixpkgs/uses.nix (import /build/nixos/overlay.nix)'"
        )
        for printed in check.run_each(box, {"overlay.nix": uses}).values():
            broken = json.loads(printed.splitlines()[-1])
            check.problems["overlay.nix"] += (f"nixpkgs needs this: {it}" for it in broken)
        # A flake is pinned, and has jobs, only at a release that nixpkgs is known to have had.
        if "hydraJobs" not in (check.generated / "flake.nix").read_text():
            overlay = "nix eval /build/nixos#overlays.default --apply builtins.isFunction"
            check.run_each(box, {"flake.nix": overlay})
            return
        flake = (
            "nix eval --quiet --quiet --json /build/nixos#hydraJobs.x86_64-linux"
            " --override-input nixpkgs path:/build/nixpkgs --no-write-lock-file"
            " --apply 'builtins.mapAttrs (_: package: package.drvPath)'"
        )
        for printed in check.run_each(box, {"flake.nix": flake}).values():
            jobs = set(json.loads(printed.splitlines()[-1]))
            if jobs != {plan["source_package"] for plan in check.plans.values()}:
                check.problems["flake.nix"].append(f"its jobs are {sorted(jobs)}")


def _source_packages(check: Check) -> None:
    """lintian is slow, so a debian/ that passed before, byte for byte, is not checked again."""
    passed = cache_folder(f"passed/{base(check.suite).name}")
    tools = [LAB / "harness" / name for name in ("check.py", "deb.py", "stub.py")]
    marks = {
        name: passed / _digest([*tools, *sorted((check.generated / name / "debian").rglob("*"))])
        for name in check.plans
    }
    new = [name for name, mark in marks.items() if not mark.exists()]
    if not new:
        return
    with chroot(check.suite, check.log) as box:
        for name in new:
            _stub_source(check.generated / name, check.plans[name], box.build / name / "source")
        rules = "make -sn -f debian/rules override_dh_auto_configure override_dh_auto_install"
        commands = {
            name: f"cd {name}/source && dpkg-source --build . && {rules} | sh -n" for name in new
        }
        built = list(check.run_each(box, commands))
        cores = min(os.cpu_count() or 1, len(built))
        batches = {
            f"lintian-{core}": f"lintian --fail-on=none {' '.join(f'{it}/*.dsc' for it in built[core::cores])}"
            for core in range(cores)
        }
        printed = "".join(check.run_each(box, batches).values())
    names = {plan["source_package"]: name for name, plan in check.plans.items()}
    for package, problem in re.findall(r"(?m)^E: (\S+) source: (.*)", printed):
        check.problems[names[package]].append(f"lintian: {problem}")
    if check.problems.keys() <= check.plans.keys():
        for name in built:
            if not check.problems[name]:
                marks[name].touch()


def _stub_source(recipe: Path, plan: Json, top: Path) -> None:
    debian = shutil.copytree(recipe / "debian", top / "debian")
    patches = [debian / "patches" / it["file_name"] for it in plan["patches"]]
    for archive in plan["archives"]:
        orig = top.with_name(deb.orig_tarball(debian, archive))
        stub.write(orig, [] if archive["unpack_into"] else patches)
        sources.unpack(orig, top / deb.orig_component(archive))


def _digest(paths: Iterable[Path]) -> str:
    files = [(it.name, it.stat().st_mode, it.read_bytes()) for it in paths if it.is_file()]
    return hashlib.sha256(repr(files).encode()).hexdigest()


CHECKERS: dict[str, Callable[[Check], None]] = {
    "rpm": _specs,
    "nix": _derivations,
    "deb": _source_packages,
}


def run(releases: Iterable[str], suite: str, distros: Iterable[str] = DISTROS) -> None:
    """Checks all recipes of these releases with the suite's tools, and records the results."""
    failed = 0
    for release in releases:
        for distro in distros:
            failed += _check(release, suite, distro)
    if failed:
        raise Failure(f"{failed} recipes have problems")


def _check(release: str, suite: str, distro: str) -> int:
    say(f"checking {distro} {release}")
    with scratch() as folder:
        workspace = Workspace(folder / "workspace", ["--rocm", release, "--distro", distro])
        check = Check(suite, workspace, distro)
        for recipe_format in {plan["format"] for plan in check.plans.values()}:
            _presets(check)
            CHECKERS[recipe_format](check)
    failed = {name: problems for name, problems in check.problems.items() if problems}
    for name, problems in failed.items():
        for problem in problems:
            print(f"FAIL {distro}/{name} {release}: {problem}")
    # A problem that belongs to no single recipe counts against all.
    good = check.plans.keys() - failed.keys() if failed.keys() <= check.plans.keys() else set()
    results.keep_check(distro, release, sorted(good))
    print(f"{len(good)} of {len(check.plans)} recipes pass for {distro} {release}", flush=True)
    return len(check.plans) - len(good)
