"""Debian chroots with the HIP toolchain, and throw-away overlays of them."""

import functools
import hashlib
import os
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from .host import LAB, Failure, Word, cache_folder, locked, output, say, scratch

# Each suite, with the distro profile that is written for it.
SUITES = {"trixie": "debian-13", "sid": "debian", "experimental": "debian"}

# The archive that mmdebstrap uses by default.
MIRROR = "http://deb.debian.org/debian"

# Installed ahead of time for speed. A build sees only those that its recipe asks for.
TOOLCHAIN = ["hipcc", "cmake", "ninja-build", "rocm-cmake", "debhelper", "pkgconf"]
TOOLS = ["lintian", "rpm", "rpmlint", "nix-bin", "devscripts", "blhc", "elfutils", "python3"]

BUILDER = "nobody"
LISTS_LIFETIME_SECONDS = 24 * 3600
LOG_TAIL_LINES = 40


@functools.cache
def base(suite: str) -> Path:
    """The suite's chroot, made on first use. Nothing writes to it afterwards."""
    packages = ",".join(TOOLCHAIN + TOOLS)
    root = cache_folder("roots") / f"{suite}-{hashlib.sha256(packages.encode()).hexdigest()[:8]}"
    with locked(root.name), scratch() as folder:
        if not root.exists():
            say(f"making the {suite} chroot")
            _install_mmdebstrap()
            validity = output("apt-config", "dump", "Acquire::Check-Valid-Until").strip()
            output(
                "mmdebstrap",
                "--variant=buildd",
                "--skip=cleanup/apt/lists",
                "--dpkgopt=force-unsafe-io",
                *([f"--aptopt={validity}"] if validity else []),
                f"--include={packages}",
                *_archives(suite, folder / "root"),
            )
            output("chroot", folder / "root", "apt-cache", "gencaches")
            (folder / "root").rename(root)
    return root


def _archives(suite: str, root: Path) -> list[Word]:
    """mmdebstrap's last arguments. Experimental is no whole suite, and lies on top of sid."""
    if suite != "experimental":
        return [suite, root]
    pin = LAB / "harness/experimental.pref"
    return [
        f"--setup-hook=upload {pin} /etc/apt/preferences.d/{pin.name}",
        *("sid", root),
        *(f"deb {MIRROR} {it} main" for it in ("sid", suite)),
    ]


def _install_mmdebstrap() -> None:
    with locked("host-apt"):
        if not shutil.which("mmdebstrap"):
            output("apt-get", "update")
            output("apt-get", "install", "--yes", "mmdebstrap", "debian-archive-keyring")


def llvm_major(suite: str) -> str:
    """The version of the one LLVM in the chroot, which hipcc depends on."""
    [folder] = (base(suite) / "usr/lib").glob("llvm-*")
    return folder.name.removeprefix("llvm-")


class Chroot:
    """An overlay of a suite's chroot. `build`, on the host, is its /build."""

    def __init__(self, suite: str, state: Path, log: Path) -> None:
        self.suite = suite
        self.log = log
        self.build = state / "build"
        # The read-only folders under the overlay, topmost first.
        self.layers = [base(suite)]
        # What the overlay has written.
        self.upper = state / "upper"
        self.mounts: dict[str, Path] = {"/lab": LAB, "/etc/resolv.conf": Path("/etc/resolv.conf")}
        self.env = {
            "PATH": "/usr/local/bin:/usr/sbin:/usr/bin",
            "HOME": "/build",
            "LC_ALL": "C.UTF-8",
            "DEBIAN_FRONTEND": "noninteractive",
        }
        self.state = state
        self._lists_date = (base(suite) / "var/lib/dpkg/status").stat().st_mtime
        for name in ("build", "root", "upper", "work"):
            (state / name).mkdir()

    def inside(self, path: Path) -> str:
        """The chroot's name for a path under `build`."""
        return str("/build" / path.relative_to(self.build))

    def on_host(self, path: str) -> Path:
        """Where the topmost copy of one of the chroot's files lies."""
        copies = (it / path.lstrip("/") for it in (self.upper, *self.layers))
        return next(it for it in copies if os.path.lexists(it))

    def run(
        self,
        *command: Word,
        cwd: Word = "/build",
        user: str = "root",
        env: Mapping[str, str] | None = None,
        network: bool = False,
        allowed: Iterable[int] = (0,),
    ) -> str:
        """Runs a command, and returns what it added to the log. A `Path` is one under `build`."""
        folder, *words = (self.inside(w) if isinstance(w, Path) else w for w in (cwd, *command))
        if user != "root":
            output("chown", "-hR", user, self.build)
        with self.log.open("a+", errors="replace") as log:
            print(f"\n=== {shlex.join(words)}", file=log, flush=True)
            start = log.tell()
            status = subprocess.run(
                [
                    *("unshare", "--mount", "--pid", "--kill-child"),
                    *([] if network else ["--net"]),
                    *(LAB / "harness/enter", self._lower_folders(), self.state, user, folder),
                    *(f"{source}:{point}" for point, source in self.mounts.items()),
                    "--",
                    *words,
                ],
                env={**self.env, **(env or {})},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                check=False,
            ).returncode
            log.seek(start)
            printed = log.read()
        if status not in allowed:
            tail = "\n".join(line[:400] for line in printed.splitlines()[-LOG_TAIL_LINES:])
            raise Failure(f"{shlex.join(words)[:120]} exited with {status}:\n{tail}")
        return printed

    def _lower_folders(self) -> str:
        """The layers, by short links: the kernel limits the length of a mount's options."""
        for number, layer in enumerate(self.layers):
            (self.state / str(number)).unlink(missing_ok=True)
            (self.state / str(number)).symlink_to(layer)
        return ":".join(map(str, range(len(self.layers))))

    def run_each(self, commands: Mapping[str, str]) -> dict[str, tuple[int, str]]:
        """Runs shell commands on all cores, and returns the status and output of each."""
        folder = Path(tempfile.mkdtemp(dir=self.build))
        scripts = {name: folder / str(index) for index, name in enumerate(commands)}
        for name, script in scripts.items():
            script.write_text(commands[name])
        one = 'bash -o pipefail "$0" >"$0.output" 2>&1; echo $? >"$0.status"'
        every = f'printf "%s\\n" "$@" | xargs -r -n 1 -P "$(nproc)" sh -c {shlex.quote(one)}'
        if scripts:
            self.run("sh", "-c", every, "sh", *scripts.values(), user=BUILDER)
        return {
            name: (
                int(it.with_suffix(".status").read_text()),
                it.with_suffix(".output").read_text(),
            )
            for name, it in scripts.items()
        }

    def apt(self, *arguments: Word) -> str:
        """Runs apt-get, with the network on."""
        if time.time() - self._lists_date > LISTS_LIFETIME_SECONDS:
            self._lists_date = time.time()
            self.apt("update")
        options = ("--yes", "--quiet", "--no-install-recommends", "--allow-downgrades")
        return self.run("apt-get", *options, *arguments, network=True)


@contextmanager
def chroot(suite: str, log: Path) -> Iterator[Chroot]:
    """A fresh overlay, which is gone afterwards."""
    if os.geteuid():
        raise Failure("the lab makes chroots, so it must run as root")
    with scratch() as state:
        yield Chroot(suite, state, log)
