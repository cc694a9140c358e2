"""Lets apt simulate the upgrade of Debian's ROCm packages to those of our last rehearsals.

Debian's packages are known from its indexes alone: their relations from Packages, and their files
from Contents.
"""

import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from . import indexes, results, stock
from .chroot import Chroot, chroot
from .compare import overlap, patterns, report
from .host import Failure, output, scratch
from .mock import MULTIARCH
from .rehearse import RELEASE, Stack

# The release that ours are given out as. Experimental is ahead of the rehearsals by a patch release.
RELEASES = {"sid": RELEASE, "experimental": "7.2.4"}
CONTROL = "debian/control"
FIRST = "first run: lab/run rehearse deb --only stack --resume [--with-tests]"
WISH = "all-of-rocm"
SIMULATE = ("apt-get", "--simulate", "--with-source=/build/Packages")
INSTALLED = re.compile(r"(?m)^Inst (\S+) (?:\[\S+\] )?\((\S+)")


@dataclass(frozen=True)
class Package:
    """A package of ours."""

    source: str
    control: str
    files: set[str]
    # The recipe's own globs. A mock installs only a sample of a large folder.
    globs: list[str]

    def field(self, name: str) -> str:
        """A field of its control file."""
        return next(indexes.paragraphs(self.control)).get(name, "")


def run(suite: str, with_tests: bool) -> None:
    """Installs all of Debian's ROCm packages that go together, and then all of ours that are newer."""
    sources = indexes.source_packages("sid") | indexes.source_packages(suite)
    source_of = {name: source for source, it in sources.items() for name in it.packages}
    with scratch() as folder, chroot(suite, folder / "log") as box:
        ours = dict(_rehearsed(folder, RELEASES[suite], Stack("deb", with_tests=with_tests)))
        names = _without_twins({name: sources[it].packages[name] for name, it in source_of.items()})
        before = {name: it for name, it in _install(box, names).items() if name in source_of}
        ahead = {
            it.source
            for name, it in ours.items()
            if name in before and _holds(before[name], "ge", it.field("Version"))
        }
        _offer(box, [it.control for it in ours.values()])
        wanted = (
            f"{name}={it.field('Version')}" for name, it in ours.items() if it.source not in ahead
        )
        printed = box.run(*SIMULATE, "-oDir::State::status=/build/status", "install", *wanted)
    new = {name: ours[name] for name, _ in INSTALLED.findall(printed) if name in ours}
    gone = set(re.findall(r"(?m)^Remv (\S+)", printed))
    provided = {name for it in new.values() for [name] in stock.relations(it.field("Provides"))}

    findings: dict[str, list[str]] = defaultdict(list)
    for name in sorted(gone - provided):
        findings[source_of.get(name, name)].append(f"the upgrade removes {name}")
    for name, version in before.items():
        files = sources[source_of[name]].packages[name]
        findings[source_of[name]] += _conflicts(name, version, source_of[name], files, new)
    print(
        f"of {len(before)} packages, {len(before.keys() & new)} are upgraded,"
        f" {len(gone & provided)} replaced, {len(before.keys() - new.keys() - gone)} kept and"
        f" {len(gone - provided)} removed; {len(new.keys() - before.keys())} are new"
        f"\nDebian's own are newer: {' '.join(sorted(ahead))}"
    )
    report(f"upgrade-{suite}{'-with-tests' if with_tests else ''}", findings)


def _without_twins(files: dict[str, list[str]]) -> list[str]:
    """Of packages with the same library, dpkg installs only one, even if none declares a conflict."""
    libraries = {name: {it for it in own if ".so" in it} for name, own in sorted(files.items())}
    first = {frozenset(own) or name: name for name, own in reversed(libraries.items())}
    return sorted(first.values())


def _rehearsed(folder: Path, release: str, stack: Stack) -> Iterator[tuple[str, Package]]:
    """The packages of the whole stack's last rehearsal, which must have built all of today's."""
    workspace = stack.workspace(folder / "workspace")
    plans = [it for it in workspace.plans() if not it["refusal"]]
    workspace.generate(*(it["component"] for it in plans))
    for plan in plans:
        kept = results.kept("rehearsals", f"deb_{plan['component']}_{results.STACK}{stack.ending}")
        if not results.has_passed(kept):
            raise Failure(FIRST)
        files = results.copy_products(kept, folder)
        debs = {it.name.partition("_")[0]: it for it in files}
        today = (workspace.recipe(plan) / CONTROL).read_text()
        if (kept / "recipe" / CONTROL).read_text() != today:
            print(f"note: {plan['component']}'s {CONTROL} has changed since its rehearsal")
        for package in plan["packages"]:
            if package["name"] not in debs:
                raise Failure(FIRST)
            deb = debs[package["name"]]
            control = output("dpkg-deb", "--field", deb).replace(RELEASE, release)
            listed = re.findall(r"(?m)^[^d].* \d\d:\d\d \.(/\S+)", output("dpkg-deb", "-c", deb))
            globs = list(patterns(MULTIARCH, package))
            yield package["name"], Package(plan["source_package"], control, set(listed), globs)


def _offer(box: Chroot, controls: list[str]) -> None:
    """Makes packages known to apt, which opens no package in a simulation."""
    entries = (f"Filename: none.deb\nSize: 1\n{it}\n" for it in controls)
    (box.build / "Packages").write_text("".join(entries))


def _install(box: Chroot, names: list[str]) -> dict[str, str]:
    """Writes dpkg's status for a system with as many of these as apt can install. Gives the versions."""
    _offer(
        box, [f"Package: {WISH}\nVersion: 1\nArchitecture: all\nRecommends: {', '.join(names)}\n"]
    )
    chosen = INSTALLED.findall(box.run(*SIMULATE, "--install-recommends", "install", WISH))
    shown = box.run("apt-cache", "show", *(f"{a}={b}" for a, b in chosen if a != WISH))
    entries = [
        *box.on_host(stock.STATUS).read_text().strip().split("\n\n"),
        *(f"{it}\nStatus: install ok installed" for it in shown.strip().split("\n\n")),
    ]
    by_name = {it.split()[1]: it for it in entries}
    status = "\n\n".join([*by_name.values(), ""])
    (box.build / "status").write_text(status)
    return {it["Package"]: it["Version"] for it in indexes.paragraphs(status)}


def _holds(version: str, operator: str, other: str) -> bool:
    command = ["dpkg", "--compare-versions", version, operator, other]
    return subprocess.run(command, check=False).returncode == 0


def _conflicts(
    name: str, version: str, source: str, files: list[str], new: dict[str, Package]
) -> Iterator[str]:
    """dpkg lets a package take another's file only if it says that it replaces that version."""
    for other, package in new.items():
        globs = package.globs if package.source == source else []
        shared = (it for it in files if it in package.files or any(overlap(g, it) for g in globs))
        path = next(shared, None) if other != name else None
        bounds = re.findall(
            rf"(?:^|, ){re.escape(name)}(?: \((\S+) (\S+)\))?(?=,|$)", package.field("Replaces")
        )
        if path and not any(not limit or _holds(version, sign, limit) for sign, limit in bounds):
            yield f"{other} would overwrite a file of {name}: {path}"
