"""Upstream's tarballs, fetched from Debian's archive and pinned by sources.tsv."""

import csv
import hashlib
import tarfile
from dataclasses import dataclass
from pathlib import Path

from .chroot import chroot
from .host import LAB, Failure, cache_folder, locked, output, say, scratch
from .recipes import Json


@dataclass(frozen=True)
class Source:
    """A row of sources.tsv."""

    component: str
    release: str
    suite: str
    file: str
    # `upstream` if the file is known to be upstream's own, byte for byte; else `unconfirmed`.
    bytes: str
    sha256: str

    @property
    def is_upstreams(self) -> bool:
        """Whether a recipe's hash of this source must hold for the file."""
        return self.bytes == "upstream"


def pinned() -> list[Source]:
    """Every source that the lab can get."""
    with (LAB / "sources.tsv").open() as table:
        return [Source(**row) for row in csv.DictReader(table, delimiter="\t")]


def find(component: str, release: str) -> Source:
    """The source of a component at a release."""
    known = {it.release: it for it in pinned() if it.component == component}
    if release not in known:
        have = ", ".join(known) or "no release"
        raise Failure(f"sources.tsv has no {component} {release}; of {component} it has {have}")
    return known[release]


def _pack(source: Source) -> Path:
    """A folder of the lab as a tarball, with the same bytes on every machine."""
    top = LAB / source.file
    with scratch() as folder:
        output(
            *("tar", "--sort=name", "--format=ustar", "--mtime=2026-01-01T00:00Z"),
            *("--mode=a=rX,u+w", "--owner=0", "--group=0", "--numeric-owner"),
            "--use-compress-program=gzip -n",
            *("-cf", folder / "new", "-C", top.parent, top.name),
        )
        digest = hashlib.sha256((folder / "new").read_bytes()).hexdigest()
        if digest != source.sha256:
            raise Failure(f"{source.file} has changed; its hash is now {digest}")
        return (folder / "new").rename(cache_folder("sources") / f"{top.name}.tar.gz")


def download(source: Source) -> Path:
    """The file as Debian has it, or for the suite `lab`, one of our own folders."""
    if source.suite == "lab":
        return _pack(source)
    path = cache_folder(f"sources/{source.sha256[:16]}") / source.file
    with locked(source.sha256):
        if path.exists():
            return path
        say(f"downloading {source.file}")
        with scratch() as folder, chroot(source.suite, folder / "log") as box:
            mirror = box.run(
                "apt-get", "indextargets", "--format=$(REPO_URI)", f"Codename: {source.suite}"
            ).split()[0]
            package = source.file.split("_")[0]
            box.run(
                *("/usr/lib/apt/apt-helper", "download-file"),
                f"{mirror}pool/main/{package[0]}/{package}/{source.file}",
                *("/build/file", f"SHA256:{source.sha256}"),
                network=True,
            )
            (box.build / "file").rename(path)
    return path


def tarball(archive: Json, release: str) -> Path:
    """A .tar.gz laid out as the plan's archive is, wrapped anew if Debian's is not."""
    source = find(archive["component"], release)
    if source.is_upstreams and archive["sha256"] not in (None, source.sha256):
        raise Failure(f"the plan's hash of {archive['url']} is not that of upstream's tarball")
    original = download(source)
    top = Path(archive["top_folder"], archive["subdir"])
    with tarfile.open(original) as members:
        old_top = Path(next(iter(members)).name).parts[:1]
    if old_top == top.parts[:1]:
        # It is the whole repository already.
        top = Path(*old_top)
    if original.suffix == ".gz" and old_top == top.parts:
        return original
    if source.is_upstreams:
        raise Failure(f"upstream's tarball unpacks to {old_top[0]}, but the plan says {top}")
    wrapped = original.with_name(f"{'_'.join(top.parts)}.wrapped.tar.gz")
    with locked(source.sha256), scratch() as folder:
        if not wrapped.exists():
            unpack(original, folder / top)
            output("tar", "-czf", "new", "--owner=0", "--group=0", top.parts[0], cwd=folder)
            (folder / "new").rename(wrapped)
    return wrapped


def unpack(path: Path, folder: Path) -> None:
    """Unpacks a tarball's top folder as `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    output("tar", "-xf", path, "--strip-components=1", "--no-same-owner", "-C", folder)
