"""What Debian's indexes say about the source packages of its ROCm team."""

import functools
import gzip
import json
import lzma
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .chroot import LISTS_LIFETIME_SECONDS, MIRROR
from .host import cache_folder, locked, output, say, scratch
from .recipes import Json

TEAM = "Debian ROCm Team"
GPUS = "X-Rocm-Gpu-Architecture"


@dataclass(frozen=True)
class SourcePackage:
    """One source package of a suite."""

    # Upstream's version.
    release: str
    # The files of the unpacked source.
    tree: list[str]
    # The absolute paths in each binary package.
    packages: dict[str, list[str]]
    # What its libraries are built for.
    gpus: list[str]


def paragraphs(text: str) -> Iterator[dict[str, str]]:
    """The paragraphs of a control file, without the fields' later lines."""
    return (dict(re.findall(r"(?m)^([\w-]+): *(.*)", it)) for it in text.strip().split("\n\n"))


@functools.cache
def source_packages(suite: str) -> dict[str, SourcePackage]:
    """The team's source packages in a suite, by name."""
    kept = cache_folder("indexes") / f"{suite}.json"
    with locked(kept.name):
        if not kept.exists() or time.time() - kept.stat().st_mtime > LISTS_LIFETIME_SECONDS:
            say(f"reading the indexes of {suite}")
            kept.write_text(json.dumps(_read(suite)))
    return {name: SourcePackage(**it) for name, it in json.loads(kept.read_text()).items()}


def _read(suite: str) -> dict[str, Json]:
    with scratch() as folder:
        index = _download(suite, "binary-amd64/Packages.xz", folder)
        sources: dict[str, Json] = {}
        files: dict[str, list[str]] = {}
        for package in paragraphs(lzma.decompress(index.read_bytes()).decode()):
            if not package["Maintainer"].startswith(TEAM):
                continue
            name = package.get("Source", package["Package"]).split()[0]
            source = sources.setdefault(name, {"tree": [], "packages": {}, "gpus": []})
            source["release"] = re.split(r"[-+~]", package["Version"])[0]
            source["packages"][package["Package"]] = files.setdefault(package["Package"], [])
            if GPUS in package and "-tests" not in package["Package"]:
                source["gpus"] = package[GPUS].split()
        for kind in ("amd64", "all"):
            for path, owner in _contents(_download(suite, f"Contents-{kind}.gz", folder)):
                if owner in files:
                    files[owner].append(f"/{path}")
        for path, owner in _contents(_download(suite, "Contents-source.gz", folder)):
            if owner in sources and not path.startswith(("debian/", ".pc/")):
                sources[owner]["tree"].append(path)
    return sources


def _download(suite: str, name: str, folder: Path) -> Path:
    path = folder / Path(name).name
    output("/usr/lib/apt/apt-helper", "download-file", f"{MIRROR}/dists/{suite}/main/{name}", path)
    return path


def _contents(index: Path) -> Iterator[tuple[str, str]]:
    """Each path with each package that holds it."""
    with gzip.open(index, "rt", errors="replace") as lines:
        for line in lines:
            path, _, owners = line.rstrip().replace("\t", " ").rpartition(" ")
            yield from ((path.rstrip(), owner.rpartition("/")[2]) for owner in owners.split(","))
