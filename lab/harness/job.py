"""What the builders of all formats share."""

from dataclasses import dataclass, field
from pathlib import Path

from . import sources
from .chroot import BUILDER, Chroot
from .recipes import Json, Workspace

DEFAULT_TARGETS = "gfx90a"


@dataclass
class Job:
    """One build of one recipe."""

    suite: str
    workspace: Workspace
    plan: Json
    # Our own packages that come first: their plans, and the files that were built from them.
    earlier_plans: list[Json]
    earlier_files: list[Path]
    # Where the log and the products go.
    folder: Path
    # What the evidence must say about this build.
    notes: list[str] = field(default_factory=list)

    @property
    def log(self) -> Path:
        """Every command of the run, with its output."""
        return self.folder / "run.log"

    @property
    def build_log(self) -> Path:
        """The output of the recipe's own build alone."""
        return self.folder / "build.log"

    @property
    def products(self) -> Path:
        """The packages, or the installed tree."""
        return self.folder / "products"

    @property
    def recipe(self) -> Path:
        """The generated folder."""
        return self.workspace.recipe(self.plan)

    def unpack_sources(self, top: Path) -> None:
        """Unpacks each archive where the plan wants it."""
        for archive in self.plan["archives"]:
            tarball = sources.tarball(archive, self.plan["release"])
            sources.unpack(tarball, top / (archive["unpack_into"] or ""))

    def build_user_program(self, box: Chroot, prefixes: list[str]) -> None:
        """Builds a program that finds the installed library by `find_package`, and starts it."""
        usage, targets = self.plan["usage"], self.plan["build"]["targets"]
        if not usage:
            return
        box.run(
            "/lab/user-program/build",
            *(usage["package"], usage["target"], usage["header"]),
            targets["list"][0] if targets else DEFAULT_TARGETS,
            ";".join(prefixes),
            user=BUILDER,
        )
