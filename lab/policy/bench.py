"""What the policy tests share: a project whose compiler is the chroot's, and ways to run things."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

PROGRAMS = Path(__file__).parent / "programs"
[LLVM] = Path("/usr/lib").glob("llvm-*")
CLANG = LLVM / "bin/clang++"
MAJOR = int(LLVM.name.removeprefix("llvm-"))
RELEASE = "5.7.1" if MAJOR < 20 else "6.4.3" if MAJOR < 22 else "7.2.3"
DEBIAN = "debian-13" if MAJOR < 20 else "debian"
DISTROS = ["fedora", "rhel8", "nixos", DEBIAN]
HIP = ["-x", "hip", "--offload-arch=gfx90a"]

Word = str | Path


def attempt(*command: Word, cwd: Path | None = None) -> tuple[bool, str]:
    """Whether a command succeeds, and what it prints."""
    done = subprocess.run(
        command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )
    return done.returncode == 0, done.stdout


def expect(holds: object, what: str) -> None:
    """Reports one check, and stops at a failure."""
    if not holds:
        sys.exit(f"FAIL {what}")
    print(f"ok {what}", flush=True)


def run(*command: Word, cwd: Path | None = None) -> str:
    """Runs a command that must succeed."""
    succeeded, printed = attempt(*command, cwd=cwd)
    if not succeeded:
        sys.exit(f"FAIL {' '.join(map(str, command))}\n{printed[-4000:]}")
    return printed


def fails_with(text: str, *command: Word, cwd: Path | None = None) -> bool:
    """Whether a command fails and prints `text`."""
    succeeded, printed = attempt(*command, cwd=cwd)
    return not succeeded and text in printed


def project(targets: str = "gfx90a", **facts: object) -> Path:
    """A project with the component `mixed`, on distros that have the chroot's clang."""
    folder = Path(tempfile.mkdtemp(dir="."))
    (folder / "profiles/distros").mkdir(parents=True)
    for distro in DISTROS:
        (folder / f"profiles/distros/{distro}.yaml").write_text(f"llvm: {MAJOR}\n")
    mixed = {
        "kind": "hip-library",
        "summary": "A test program",
        "license": "MIT",
        "copyright": "The rocsmith authors",
        "url": "https://example.invalid/mixed-1.tar.gz",
        "sha256": "0" * 64,
        "languages": "c cxx fortran",
        "libraries": {"mixed": "1"},
        **facts,
    }
    settings = {"rocm": RELEASE, "targets": targets, "components": {"mixed": mixed}}
    (folder / "rocsmith.yaml").write_text(json.dumps(settings))
    return folder.resolve()


def report(*arguments: Word, cwd: Path | None = None) -> Any:
    """What a rocsmith command prints as JSON."""
    command = ["rocsmith", *arguments, "--format=json"]
    return json.loads(subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, check=False).stdout)


def plan(folder: Path, distro: str, *arguments: str, component: str = "mixed") -> Any:
    """One plan of a project."""
    return report("plan", component, "--distro", distro, *arguments, cwd=folder)["plans"][0]


def words(flags: Iterable[Mapping[str, str]]) -> list[str]:
    """A plan's flags as a command line. RHEL's gcc-toolset stands for the chroot's gcc."""
    scopes = {"both": [], "host": ["-Xarch_host"], "device": ["-Xarch_device"]}
    here = (it for it in flags if not it["flag"].startswith("--gcc-toolchain="))
    return [word for it in here for word in (*scopes[it["scope"]], *it["flag"].split())]


def flag_set(planned: Any, language: str) -> Any:
    """The flags of one language of a plan."""
    return next(it for it in planned["build"]["flags"] if it["language"] == language)


def flags_of(planned: Any, language: str) -> list[str]:
    """One language's command line."""
    return words(flag_set(planned, language)["flags"])


def audit(binary: Path) -> Any:
    """The audit of one file, with the hashes of its GPU code."""
    return report("audit", "--gpu-text", binary)["files"][0]
