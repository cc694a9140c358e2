"""Debian's packages in a chroot: installed once for all builds, and hidden from each that does
not ask for them.

Both are layers of the overlay. Hiding takes a fraction of a second, where apt would take minutes.
"""

import hashlib
import os
import re
import shutil
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .chroot import Chroot, base, chroot, llvm_major
from .host import cache_folder, locked, say
from .indexes import paragraphs

STATUS = "/var/lib/dpkg/status"

# The fields of a package's control file.
Control = dict[str, str]


def with_llvm(suite: str, names: Iterable[str]) -> list[str]:
    """`@llvm@` in a package's name is the suite's LLVM version."""
    return [it.replace("@llvm@", llvm_major(suite)) for it in names]


@contextmanager
def stocked(suite: str, log: Path, names: Iterable[str] = ()) -> Iterator[Chroot]:
    """A fresh overlay that has these packages, and all that the lab has installed before."""
    with chroot(suite, log) as box:
        add(box, names)
        yield box


def add(box: Chroot, names: Iterable[str]) -> None:
    """Gives a chroot these packages. Call it before anything is hidden."""
    wanted = set(with_llvm(box.suite, names))
    if not _lacks(box, wanted):
        return
    with locked(f"stock-{box.suite}"), chroot(box.suite, box.log) as new:
        if missing := _lacks(new, wanted):
            say(f"installing in {box.suite}: {' '.join(missing)}")
            # Some of Debian's ROCm packages hold the same files.
            new.apt("install", "-oDPkg::Options::=--force-overwrite", *missing)
            new.apt("clean")
            new.upper.rename(_layers_folder(box.suite) / f"{len(new.layers):03}")
    _lacks(box, wanted)


def add_only(box: Chroot, names: Iterable[str]) -> None:
    """Gives a fresh chroot these packages and no others, in a layer that is kept for that list."""
    wanted = sorted(with_llvm(box.suite, names))
    key = hashlib.sha256(" ".join(wanted).encode()).hexdigest()[:8]
    layer = cache_folder("lists") / f"{base(box.suite).name}-{key}"
    with locked(layer.name), chroot(box.suite, box.log) as new:
        if not layer.exists():
            new.apt("install", *wanted)
            new.apt("clean")
            new.upper.rename(layer)
    box.layers.insert(0, layer)


def _layers_folder(suite: str) -> Path:
    return cache_folder(f"layers/{base(suite).name}")


def _lacks(box: Chroot, wanted: set[str]) -> list[str]:
    """Gives a chroot the layers that there are now, and returns the packages that none has."""
    box.layers = [*sorted(_layers_folder(box.suite).iterdir(), reverse=True), base(box.suite)]
    return sorted(wanted - _providers(installed(box).values()).keys())


def installed(box: Chroot) -> dict[str, Control]:
    """The packages that a chroot has, by name."""
    controls = paragraphs(box.on_host(STATUS).read_text())
    return {it["Package"]: it for it in controls if it["Status"].endswith(" installed")}


def files(box: Chroot, package: str) -> list[str]:
    """The files and folders of an installed package."""
    lists = (
        layer / f"var/lib/dpkg/info/{package}{arch}.list"
        for layer in box.layers
        for arch in ("", ":amd64")
    )
    return next(it for it in lists if it.is_file()).read_text().splitlines()


def relations(field: str) -> list[list[str]]:
    """The names in a field such as `Depends`: for each entry, its alternatives."""
    entries = (it for it in field.split(",") if it.strip())
    return [[re.split(r"[\s:(]", it.strip())[0] for it in entry.split("|")] for entry in entries]


def _providers(controls: Iterable[Control]) -> dict[str, Control]:
    controls = list(controls)
    virtual = {name: it for it in controls for [name] in relations(it.get("Provides", ""))}
    return virtual | {it["Package"]: it for it in controls}


def closure(
    controls: Iterable[Control],
    names: Iterable[str],
    follows: Callable[[Control], bool] = lambda _: True,
) -> set[str]:
    """These packages and their hard dependencies, as far as `follows` accepts those."""
    providers = _providers(controls)
    found: set[str] = set()
    waiting = [providers[it] for it in names if it in providers]
    while waiting:
        control = waiting.pop()
        if control["Package"] in found:
            continue
        found.add(control["Package"])
        for choice in relations(f"{control.get('Pre-Depends', '')},{control.get('Depends', '')}"):
            first = [providers[it] for it in choice if it in providers][:1]
            waiting += filter(follows, first)
    return found


def owners(box: Chroot, paths: Iterable[str]) -> set[str]:
    """The packages that hold these files."""
    wanted = set(paths)
    return {name for name in installed(box) if wanted and wanted.intersection(files(box, name))}


def essential(box: Chroot) -> list[str]:
    """The packages that every Debian system has."""
    return [name for name, it in installed(box).items() if it.get("Essential") == "yes"]


def hide_all_but(box: Chroot, kept: set[str]) -> None:
    """Takes every other package out of the chroot's files and of dpkg's list."""
    mask = box.state / "mask"
    lists = {name: files(box, name) for name in installed(box)}
    visible = {"/", *(path for name in kept & lists.keys() for path in lists[name])}
    for path in {path for paths in lists.values() for path in paths} - visible:
        if os.path.dirname(path) in visible:
            whiteout = mask / path.lstrip("/")
            whiteout.parent.mkdir(parents=True, exist_ok=True)
            os.mknod(whiteout, stat.S_IFCHR, os.makedev(0, 0))
    entries = box.on_host(STATUS).read_text().split("\n\n")
    status = mask / STATUS.lstrip("/")
    status.parent.mkdir(parents=True, exist_ok=True)
    status.write_text("".join(f"{it}\n\n" for it in entries if it and it.split()[1] in kept))
    box.layers.insert(0, mask)


def show_all(box: Chroot) -> None:
    """Undoes `hide_all_but`."""
    shutil.rmtree(box.layers.pop(0))
