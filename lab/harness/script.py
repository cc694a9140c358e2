"""Runs a test script inside a chroot."""

from collections.abc import Sequence
from pathlib import Path

from . import sources, stock
from .chroot import chroot
from .host import LAB, Failure, cache_folder, conda_environment, rocsmith, say, scratch


def run(suite: str, path: Path, arguments: Sequence[str] = ()) -> None:
    """Runs a script of lab as root, with the Debian packages that its `packages` file names.

    An argument `source:COMPONENT:RELEASE` becomes the path of that tarball, and
    `conda:SPEC,...` that of a folder with those packages of conda-forge.
    """
    if not path.is_file() or not path.resolve().is_relative_to(LAB):
        raise Failure(f"{path} is not a script under {LAB}")
    script = path.resolve().relative_to(LAB)
    name = "_".join(["script", *script.parts, suite])
    say(f"running {script} in {suite}")
    with scratch() as folder, chroot(suite, folder / "log") as box:
        box.mounts["/usr/local/bin/rocsmith"] = rocsmith()
        box.mounts |= {str(it): it for it in map(cache_folder, ("sources", "conda"))}
        packages = path.with_name("packages")
        try:
            if packages.exists():
                stock.add_only(box, packages.read_text().split())
            print(box.run(f"/lab/{script}", *map(_argument, arguments)), end="")
        except Failure as error:
            raise Failure(f"{error}\nthe log is {cache_folder('logs') / name}") from None
        finally:
            box.log.rename(cache_folder("logs") / name)
    print(f"ok {script} in {suite}", flush=True)


def _argument(word: str) -> str:
    kind, _, rest = word.partition(":")
    if kind == "source":
        component, _, release = rest.partition(":")
        return str(sources.download(sources.find(component, release)))
    return str(conda_environment(*rest.split(","))) if kind == "conda" else word
