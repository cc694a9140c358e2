"""Mock sources, which stand for upstream's in a rehearsal. lab/mocks/README.md describes them."""

import functools
import re
import shutil
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from os.path import normpath
from pathlib import Path, PurePosixPath

from . import indexes, stock, stub
from .chroot import Chroot, llvm_major
from .compare import source_tree
from .host import LAB, Failure, output
from .job import Job
from .recipes import Json

FOLDER = LAB / "mocks"
SUITE = "experimental"
MULTIARCH = "lib/x86_64-linux-gnu"
FOLDERS = {
    "bin": "${CMAKE_INSTALL_BINDIR}",
    "include": "${CMAKE_INSTALL_INCLUDEDIR}",
    "lib": "${CMAKE_INSTALL_LIBDIR}",
    "libexec": "${CMAKE_INSTALL_LIBEXECDIR}",
}
DEBIANS_OWN = ("/usr/share/doc", "/usr/share/man", "/usr/share/lintian", "/usr/share/bug")
# Packaging tools are slow, so a deep folder keeps only so many empty files of each kind.
SAMPLE = 2
DEEP = 3
# CMake's ways to find the prefix from a package's own folder.
TO_PREFIX = re.compile(
    r'get_filename_component\((\w+) "\$\{(?:\1\}" (?:PATH|DIRECTORY)|\w+\}(?:/\.\.)+/?" ABSOLUTE)\)'
)


@dataclass(frozen=True)
class Mock:
    """A table of lab/mocks/*.toml."""

    cmake: str = ""
    tree: dict[str, str] = field(default_factory=dict)
    debian: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)
    exports: dict[str, str] = field(default_factory=dict)
    real: list[str] = field(default_factory=list)
    moved: dict[str, str] = field(default_factory=dict)
    only_if: dict[str, str] = field(default_factory=dict)
    runs: list[str] = field(default_factory=list)
    needs_ours: list[str] = field(default_factory=list)


@functools.cache
def _mocks() -> dict[str, Mock]:
    texts = (it.read_text().replace("@llvm@", llvm_major(SUITE)) for it in FOLDER.glob("*.toml"))
    return {name: Mock(**table) for it in texts for name, table in tomllib.loads(it).items()}


def of(plan: Json) -> list[Mock]:
    """The mock of each of a plan's stages."""
    names = [it["component"] for it in plan["build"]["stages"]]
    if missing := set(names) - _mocks().keys():
        raise Failure(f"lab/mocks has no mock of {', '.join(sorted(missing))}")
    return [_mocks()[it] for it in names]


def write(job: Job, folder: Path) -> None:
    """Gives a job mocks for its tarballs."""
    plan, top = job.plan, folder / "tree"
    packages = [name for it in of(plan) for name in it.debian]
    texts = dict.fromkeys(_tree(plan, packages), "")
    for archive in plan["archives"][1:]:
        tree = _mocks().get(archive["component"], Mock()).tree
        texts |= {f"{archive['unpack_into']}/{name}": text for name, text in tree.items()}
    texts |= _patched(job)
    with stock.stocked(SUITE, job.log, packages) as box:
        for stage, mock in zip(plan["build"]["stages"], of(plan), strict=True):
            project = PurePosixPath(stage["cmake_dir"])
            kit = shutil.copytree(FOLDER / "kit", top / project / "mock")
            rules = "\n".join(_install_rules(box, stage["component"], mock, kit / "files"))
            texts |= {normpath(project / name): text for name, text in mock.tree.items()}
            lists = str(project / "CMakeLists.txt")
            if mock.cmake:
                texts[lists] = f"{_comment(texts.get(lists, ''))}{_project(mock)}{rules}\n"
    # Upstream's text is not to be had, so each edit is given the text that it looks for.
    for edit in plan["edits"]:
        name = str(PurePosixPath(edit["file"]))
        if edit["find"] not in texts.setdefault(name, ""):
            texts[name] += _comment(edit["find"])
    for name, text in texts.items():
        _put(top / name, text)
    for archive in reversed(plan["archives"]):
        inside = top / (archive["unpack_into"] or "")
        inside.mkdir(parents=True, exist_ok=True)
        packed = inside.rename(folder / archive["top_folder"])
        tarball = folder / f"{archive['component']}.tar.gz"
        output("tar", "-czf", tarball, "--remove-files", "-C", folder, packed.name)
        job.tarballs[archive["component"]] = tarball


def _patched(job: Job) -> dict[str, str]:
    """The files that the patches change. A spec names the folder that each patch applies in."""
    spec = "".join(it.read_text() for it in job.recipe.glob("*.spec"))
    folders = dict(re.findall(r"(?m)^%patch -P (\d+) .*-d (\S+)", spec))
    by_folder = defaultdict(list)
    for number, patch in enumerate(job.plan["patches"]):
        by_folder[folders.get(str(number), ".")].append(next(job.recipe.rglob(patch["file_name"])))
    return {
        str(PurePosixPath(folder, name)): text
        for folder, patches in by_folder.items()
        for name, text in stub.files_before(patches).items()
    }


def _put(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def _comment(text: str) -> str:
    return text and f"#[=====[\n{text}\n]=====]\n"


def _project(mock: Mock) -> str:
    start, project, rest = re.split(r"(?m)^(project\(.*\n)", mock.cmake, maxsplit=1)
    kit = "include(mock/kit.cmake)\n"
    return f"cmake_minimum_required(VERSION 3.21)\n{start}{project}{kit}{rest}mock_code()\n"


def _tree(plan: Json, packages: list[str]) -> Iterator[str]:
    """The top of Debian's source tree, and the files that the recipe installs from it."""
    for source in indexes.source_packages(SUITE).values():
        if source.packages.keys() & packages:
            yield from source_tree(plan, (it for it in source.tree if it.count("/") < DEEP))
    named = (*plan["about"]["license_files"], *plan["about"]["doc_files"])
    yield from (str(PurePosixPath(it)) for it in named)


def _debians_files(box: Chroot, mock: Mock) -> dict[str, Path]:
    """Debian's files, by where upstream installs them. `lib` is the library folder."""
    found = {}
    for path in (it for package in mock.debian for it in stock.files(box, package)):
        real = box.on_host(path)
        if (real.is_symlink() or real.is_file()) and not path.startswith(DEBIANS_OWN):
            name = path.removeprefix("/usr/").replace(MULTIARCH, "lib", 1)
            for old, new in mock.moved.items():
                if name == old or name.startswith(f"{old}/"):
                    name = new and new + name.removeprefix(old)
                    break
            found[name] = real
    return {name: real for name, real in found.items() if name}


def _install_rules(box: Chroot, component: str, mock: Mock, payload: Path) -> Iterator[str]:
    """Fills `payload`, and yields the CMake commands that build and install each file."""
    debians = _debians_files(box, mock)
    texts = mock.texts | {f"share/doc/{component}/LICENSE.md": "A licence.\n"} | _packages(mock)
    listed = [f"{it}file" if it.endswith("/") else it for it in mock.files]
    names = sorted({*debians, *texts, *listed, *mock.links})
    seen: Counter[tuple[str, str]] = Counter()
    for number, name in enumerate(names):
        path, real = PurePosixPath(name), debians.get(name)
        first, _, rest = str(path.parent).partition("/")
        folder = f'"{FOLDERS.get(first, first)}/{rest}"'
        stored = payload / str(number) / path.name
        is_real = real is not None and any(fnmatchcase(name, it) for it in mock.real)
        rule = None if is_real or name in texts else _binary_rule(path, folder, names, real)
        if rule is None:
            seen[folder, path.suffix] += 1
            is_empty = not (is_real or name in texts or name in mock.links or _describes(path))
            if is_empty and len(path.parts) > DEEP and seen[folder, path.suffix] > SAMPLE:
                continue
            stored.parent.mkdir(parents=True)
            if name in mock.links:
                stored.symlink_to(mock.links[name])
                kind = "file"
            else:
                text = texts.get(name)
                if real and _describes(path):
                    text = text or _relocatable(real.read_text(), mock)
                kind = _store(stored, text, real if not is_empty else None, first)
            rule = f"mock_{kind}({stored.relative_to(payload)} {folder})"
        conditions = [it for glob, it in mock.only_if.items() if fnmatchcase(name, glob)]
        if rule:
            yield f"if({conditions[0]})\n{rule}\nendif()" if conditions else rule


def _describes(path: PurePosixPath | Path) -> bool:
    return path.suffix in (".cmake", ".pc")


def _store(stored: Path, text: str | None, real: Path | None, first: str) -> str:
    """Writes a file of the payload, and returns the kind of rule that installs it."""
    if _describes(stored):
        stored.write_text(text or "")
        return "description"
    if real:
        shutil.copy(real, stored)
    else:
        stored.write_text(text or ("#!/bin/sh\n" if first == "bin" else "\n"))
    return "script" if first == "bin" else "file"


def _relocatable(text: str, mock: Mock) -> str:
    """One of Debian's CMake or pkg-config files, for any prefix and library folder."""
    # Debian's package insists on files that another configuration does not install.
    text = "".join(
        line
        for line in text.splitlines(keepends=True)
        if "_check_files_for_" not in line or not any(fnmatchcase(line, it) for it in mock.only_if)
    )
    for old, new in mock.moved.items():
        if new.startswith("${"):
            text = text.replace(
                old.replace("lib", MULTIARCH, 1), re.sub(r"\${(\w+)}", r"@\1@", new)
            )
    text = TO_PREFIX.sub(
        r'get_filename_component(\1 "${CMAKE_CURRENT_LIST_DIR}/@MOCK_UP@" ABSOLUTE)', text
    )
    text = re.sub(rf"{MULTIARCH}|(?<=/)(share|lib)(?=/cmake/)", "@CMAKE_INSTALL_LIBDIR@", text)
    return re.sub(r'(?<=[="])/usr\b', "@CMAKE_INSTALL_PREFIX@", text)


def _binary_rule(
    path: PurePosixPath, folder: str, names: list[str], real: Path | None
) -> str | None:
    """The rule that compiles a file: empty for a library's other names, `None` for no binary."""
    if archive := re.fullmatch(r"lib(.+)\.a", path.name):
        return f"mock_binary(STATIC {archive[1]} {folder})"
    if library := re.fullmatch(r"lib(.+)\.so(\.[\d.]+)?", path.name):
        start = f"{path.parent}/lib{library[1]}.so."
        versions = [it.removeprefix(start) for it in names if it.startswith(start)]
        if not versions:
            return f"mock_binary(SHARED {library[1]} {folder})"
        numbers = f"SOVERSION {versions[0]} VERSION {versions[-1]}"
        is_soname = library[2] == f".{versions[0]}"
        return f"mock_binary(SHARED {library[1]} {folder} {numbers})" if is_soname else ""
    is_script = real is not None and (real.is_symlink() or not _is_elf(real))
    if path.parts[0] == "bin" and not is_script and not path.suffix:
        return f"mock_binary(PROGRAM {path.name} {folder})"
    return None


def _is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _packages(mock: Mock) -> dict[str, str]:
    """CMake packages that Debian has no copy of."""
    texts = {}
    for path, targets in mock.exports.items():
        start = f"{path}/{PurePosixPath(path).name.lower()}-config"
        texts[f"{start}-version.cmake"] = "set(PACKAGE_VERSION_COMPATIBLE TRUE)\n"
        texts[f"{start}.cmake"] = "# A mock.\n" + "".join(
            f"add_library({it} INTERFACE IMPORTED)\nset_property(TARGET {it} PROPERTY"
            ' INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/@MOCK_UP@include")\n'
            for it in targets.split()
        )
    return texts
