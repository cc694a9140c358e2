"""A scratch project in which `rocsmith verify` runs on the lab's tarballs."""

import csv
import functools
import json
import resource
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import-untyped]

Json = dict[str, Any]
LAB = Path(__file__).resolve().parent.parent
# One finding can hide another, as a wrong folder hides all that is in it.
MAX_ROUNDS = 4


def read_yaml(text: str) -> Json:
    """A YAML document that is a map."""
    return dict(yaml.safe_load(text))


def table(name: str) -> list[dict[str, str]]:
    """The rows of one of the lab's tables."""
    with (LAB / name).open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


class Tarballs:
    """The tarballs that the script was given."""

    def __init__(self, paths: Sequence[Path]) -> None:
        by_name = {it.name: it for it in paths}
        self.paths = {
            (row["component"], row["release"]): by_name[row["file"]]
            for row in table("sources.tsv")
            if row["file"] in by_name
        }
        self._unpacked = Path(tempfile.mkdtemp(dir=".")).resolve()

    def folder(self, component: str, release: str) -> Path:
        """A tarball's content, which is unpacked once."""
        folder = self._unpacked / f"{component}-{release}"
        if not folder.exists():
            folder.mkdir()
            tarball = self.paths[component, release]
            subprocess.run(
                ["tar", "-xf", tarball, "--strip-components=1", "-C", folder], check=True
            )
        return folder


@dataclass
class Verdict:
    """What one run of `verify` has said, and the CPU time that it took."""

    findings: list[Json]
    undecided: list[Json]
    fix: str | None
    seconds: float

    def __str__(self) -> str:
        return "; ".join(f"[{it['check']}] {it['message']}" for it in self.findings)


class Project:
    """One component on one distro, with facts laid over the built-in ones."""

    def __init__(self, tarballs: Tarballs, component: str, release: str, distro: str) -> None:
        self.tarballs, self.component, self.release = tarballs, component, release
        self.selection = ["--rocm", release, "--distro", distro, "--targets", "gfx90a"]
        self.folder = Path(tempfile.mkdtemp(dir="."))
        self.pasted: Json = {}
        self.write("rocsmith.yaml", {"schema": 1})
        if component == "rocblas":
            shutil.copy(LAB / "projects/without-tensile/rocsmith.yaml", self.folder)
        elif distro == "fedora":
            shutil.copy(LAB / "projects/stand-ins/rocsmith.yaml", self.folder)

    def move_to_7_2(self) -> None:
        """Pins the component in a stack of 7.2.4, as the lab's builds on that toolchain do."""
        part = "compiler" if self.component == "device-libs" else "libraries"
        shutil.copy(LAB / f"projects/{part}-on-7.2/rocsmith.yaml", self.folder)
        self.selection[1] = "7.2.4"

    def write(self, name: str, content: Json | str) -> None:
        """Writes a file of the project. JSON is YAML too."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content))

    def lay_over(self, facts: Json | str) -> None:
        """Changes the component's profile."""
        self.write(f"profiles/components/{self.component}.yaml", facts)

    def _run(self, command: str, *arguments: str) -> str:
        words = ["rocsmith", command, self.component, *self.selection, *arguments]
        done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True, check=False)
        if done.returncode > 1:
            raise RuntimeError(f"{' '.join(words)}\n{done.stderr}")
        return done.stdout

    def plan(self) -> Json:
        """The component's plan."""
        plan: Json = json.loads(self._run("plan"))["plans"][0]
        return plan

    @functools.cached_property
    def archives(self) -> list[str]:
        """The components whose source the recipe reads."""
        return [it["component"] for it in self.plan()["archives"]]

    def generate(self) -> Path:
        """Writes the recipe, and returns its folder."""
        self._run("generate")
        [folder] = self.folder.glob(f"out/*/{self.component}")
        return folder

    def verify(self, *options: str) -> Verdict:
        """Runs `verify` with the source of each archive."""
        sources = [
            f"--source={it}={self.tarballs.folder(it, self.release)}" for it in self.archives
        ]
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        report = json.loads(self._run("verify", "--format=json", *sources, *options))
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        return Verdict(report["findings"], report["undecided"], report["fix"], seconds)

    def first_findings(self) -> Verdict:
        """As a packager would: reads, and configures only if that finds nothing."""
        verdict = self.verify()
        return verdict if verdict.findings else self.verify("--configure")

    def paste(self, fix: str) -> None:
        """Adds a fix to the project file, beside those that are there."""
        for key, value in read_yaml(fix)["components"][self.component].items():
            if not isinstance(value, dict):
                self.pasted[key] = value
                continue
            # As the manual says, a `null` for an entry of this very file deletes that entry.
            old = self.pasted.get(key, {})
            merged = {**old, **value}.items()
            self.pasted[key] = {k: v for k, v in merged if v is not None or old.get(k) is None}
        self.write("rocsmith.yaml", {"schema": 1, "components": {self.component: self.pasted}})
