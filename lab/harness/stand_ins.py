"""The packages that each stand-in has, and the Debian packages that play them.

docs/lab.md describes the tables, stand-ins/*/packages.tsv.
"""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from . import stock
from .chroot import Chroot
from .host import LAB, Failure

FOLDER = LAB / "stand-ins"
NIX_SCOPE = "rocmPackages."
ROCM_MAINTAINERS = "<debian-ai@"
# The LLVM that each series of ROCm is a snapshot of, from that series on.
LLVM = {(5, 7): 17, (6, 2): 18, (6, 4): 19, (7, 0): 20, (7, 2): 22, (7, 14): 23}


@dataclass(frozen=True)
class Package:
    """A row of a table, or a package of ours."""

    name: str
    version: str = ""
    provides: list[str] = field(default_factory=list)
    requires: list[str] = field(default_factory=list)
    debian: list[str] = field(default_factory=list)


class StandIn:
    """What a distro has when its ROCm is at one release."""

    def __init__(self, distro: str, release: str) -> None:
        self.table = FOLDER / ("nixpkgs" if distro == "nixos" else distro) / "packages.tsv"
        major, minor = map(int, release.split(".")[:2])
        llvm = max(it for start, it in LLVM.items() if start <= (major, minor))
        text = self.table.read_text().replace("@rocm@", release)
        lines = text.replace("@series@", f"{major}.{minor}").splitlines()
        self.packages = []
        for row in csv.DictReader((it for it in lines if it[0] != "#"), delimiter="\t"):
            name, version, *lists = ("" if it == "-" else it for it in row.values())
            version = version.replace("@llvm@", str(llvm))
            self.packages.append(Package(name, version, *(it.split() for it in lists)))
        self._providers = _providers(self.packages)

    def has(self, name: str) -> bool:
        """Whether the distro has a package, and something plays it."""
        is_ours = name.startswith("rocsmith")
        return not is_ours and name in self._providers and bool(self._providers[name].debian)

    def closure(self, names: Iterable[str], ours: Iterable[Package] = ()) -> list[Package]:
        """These packages and their hard dependencies. Ours take the place of the distro's."""
        providers = self._providers | _providers(list(ours))
        found: dict[str, Package] = {}
        waiting = list(names)
        while waiting:
            name = waiting.pop(0)
            if name not in providers:
                raise Failure(f"{self.table.relative_to(LAB.parent)} has no `{name}`")
            if providers[name].name not in found:
                found[providers[name].name] = providers[name]
                waiting += providers[name].requires
        return list(found.values())


def _providers(packages: list[Package]) -> dict[str, Package]:
    virtual = {name: it for it in packages for name in it.provides}
    return virtual | {it.name.removeprefix(NIX_SCOPE): it for it in packages}


def players(suite: str, package: Package) -> list[str]:
    """The Debian packages that play a package. `NAME/SUITE` is one that only that suite has."""
    entries = (it.partition("/") for it in package.debian)
    return stock.with_llvm(suite, (name for name, _, only in entries if only in ("", suite)))


def keep_only(box: Chroot, names: Iterable[str]) -> None:
    """Hides all but these Debian packages and their dependencies.

    Of ROCm's, only the shared libraries come as dependencies: the tables say what else does.
    """

    def follows(control: stock.Control) -> bool:
        is_library = re.fullmatch(r"lib.*\d", control["Package"])
        return bool(is_library) or ROCM_MAINTAINERS not in control["Maintainer"]

    wanted = stock.with_llvm(box.suite, names)
    stock.add(box, wanted)
    controls = stock.installed(box).values()
    stock.hide_all_but(box, stock.closure(controls, [*stock.essential(box), *wanted], follows))
