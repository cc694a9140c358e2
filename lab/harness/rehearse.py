"""Runs whole recipes on mock sources, both as our stack and alone on the distro's packages."""

import filecmp
import shutil
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import build, deb, mock, recipes, results, stand_ins, stock
from .host import LAB, Failure, scratch
from .job import Job
from .recipes import Json, Workspace

RELEASE = "7.2.3"
WHOLE_STACK = "rocm"
WAYS = ("deb", "fedora", "rhel8", "nix")


@dataclass(frozen=True)
class Stack:
    """Which of the default release's stacks is rehearsed."""

    way: str
    suffix: str | None = None
    with_tests: bool = False

    def workspace(self, folder: Path) -> Workspace:
        """A place to run rocsmith for it."""
        selection = ["--rocm", RELEASE, "--distro", build.distro_of(self.way, mock.SUITE)]
        selection += ["--suffix", self.suffix] if self.suffix else []
        return Workspace(folder, selection, LAB / "with-tests" if self.with_tests else None)

    @property
    def ending(self) -> str:
        """What sets the names of its results apart from those of the usual stack."""
        return (self.suffix or "") + ("_tests" if self.with_tests else "")


@dataclass
class Rehearsal:
    """The recipes of one distro, in the order in which they are built."""

    way: str
    workspace: Workspace
    plans: dict[str, Json]
    # For each recipe, the recipes that must be installed for its build.
    needs: dict[str, list[str]]
    resumes: bool
    # Only the whole of the usual stack is evidence. Other results have this in their names.
    ending: str

    def name(self, component: str, mode: str) -> str:
        """The name of a result's folder."""
        return f"{self.way}_{component}_{mode}{self.ending}"

    def earlier(self, component: str, mode: str) -> list[str]:
        """The recipes of ours that a build is given. Alone, it gets only what the distro lacks."""
        needed = [it for it in self.plans if it in self.needs[component]]
        if mode == results.STACK:
            return self._with_inputs(needed)
        lacking: set[str] = set()
        plans = [self.plans[component]]
        while plans:
            plan = plans.pop()
            names = {it["built_by"] for it in recipes.needs(plan) if not self._distro_has(it)}
            names |= {name for it in mock.of(plan) for name in it.needs_ours}
            plans += (self.plans[it] for it in names - lacking if it in needed)
            lacking |= names
        return self._with_inputs([it for it in needed if it in lacking])

    def _with_inputs(self, names: list[str]) -> list[str]:
        """Nix knows an earlier package by all that it was built with, so those must be there too."""
        if self.way != "nix":
            return names
        inputs = {it for name in names for it in self.earlier(name, results.STACK)}
        return [it for it in self.plans if it in names or it in inputs]

    def _distro_has(self, need: Json) -> bool:
        if not need["built_by"]:
            return True
        if self.way == "deb":
            return deb.archive_has(mock.SUITE, need["package"], RELEASE.rpartition(".")[0])
        return stand_ins.StandIn(build.distro_of(self.way, mock.SUITE), RELEASE).has(
            need["package"]
        )

    def passes(self, component: str, mode: str) -> bool:
        """Rehearses one recipe, and records and prints the result."""
        name, plan = self.name(component, mode), self.plans[component]
        recipe = self.workspace.recipe(plan)
        kept = results.kept("rehearsals", name)
        earlier = self.earlier(component, mode)
        is_done = self.resumes and results.has_passed(kept) and _same_files(kept / "recipe", recipe)
        if is_done and not (self.way == "nix" and self._has_newer_inputs(kept, earlier)):
            return True
        started = time.monotonic()
        with scratch() as folder:
            job = Job(mock.SUITE, self.workspace, plan, folder / "result", is_rehearsal=True)
            job.products.mkdir(parents=True)
            job.notes = [it for it in results.MODES if self.earlier(component, it) == earlier]
            job.tries_products = results.ALONE in job.notes
            try:
                self._give(job, earlier, folder)
                mock.write(job, folder)
                failure = build.attempt(self.way, job)
            except Failure as error:
                failure = str(error)
            shutil.copytree(recipe, job.folder / "recipe")
            outcome = build.outcome(self.way, job, failure, not self.ending)
            kept = results.keep("rehearsals", name, outcome, plan, job.folder)
        modes = " and ".join(job.notes)
        if failure:
            print(f"FAIL {self.way} {component} ({modes}): {failure}\nits logs are in {kept}")
        else:
            print(f"ok {self.way} {component} ({modes}) in {time.monotonic() - started:.0f} s")
        return not failure

    def _has_newer_inputs(self, kept: Path, earlier: list[str]) -> bool:
        """A package's place in Nix's store depends on stdenv and on the packages before it."""
        inputs = [results.kept("rehearsals", self.name(it, results.STACK)) for it in earlier]
        inputs += (it for it in (stand_ins.FOLDER / "nixpkgs").iterdir() if it.suffix)
        return any(it.stat().st_mtime > kept.stat().st_mtime for it in inputs)

    def _give(self, job: Job, earlier: list[str], folder: Path) -> None:
        for component in earlier:
            kept = results.kept("rehearsals", self.name(component, results.STACK))
            files = results.copy_products(kept, folder)
            if not files:
                raise Failure(f"it needs {component}, which was not built")
            job.earlier_plans.append(self.plans[component])
            job.earlier_files += files
        plans = [job.plan, *job.earlier_plans]
        job.mocks_run = [name for plan in plans for it in mock.of(plan) for name in it.runs]


def _same_files(one: Path, other: Path) -> bool:
    names = [str(it.relative_to(other)) for it in other.rglob("*") if it.is_file()]
    return filecmp.cmpfiles(one, other, names, shallow=False)[0] == names


def run(stack: Stack, components: Sequence[str], modes: Sequence[str], resumes: bool) -> None:
    """Rehearses these recipes, or all. The stack is made of those that are rehearsed."""
    with scratch() as folder:
        way, workspace = stack.way, stack.workspace(folder / "workspace")
        plans = {it["component"]: it for it in workspace.plans(*components) if not it["refusal"]}
        workspace.generate(*plans)
        needs = build.order(workspace, list(plans))
        if WHOLE_STACK in needs:
            # Its build needs nothing, but its packages need all the rest.
            del needs[WHOLE_STACK]
            needs[WHOLE_STACK] = list(needs)
        plans = {it: plans[it] for it in needs if it in plans}
        ending = ("_sample" if components else "") + stack.ending
        rehearsal = Rehearsal(way, workspace, plans, needs, resumes, ending)
        # One layer for all of them is quicker than one for each.
        packages = {name for plan in plans.values() for it in mock.of(plan) for name in it.debian}
        with stock.stocked(mock.SUITE, folder / "log", packages):
            pass
        failed = [
            f"{component} ({mode})"
            for mode in modes
            for component in plans
            if mode == modes[0]
            or rehearsal.earlier(component, mode) != rehearsal.earlier(component, modes[0])
            if not rehearsal.passes(component, mode)
        ]
    if failed:
        raise Failure(f"these {way} recipes did not pass: {', '.join(failed)}")
    print(f"all {len(plans)} {way} recipes were rehearsed", flush=True)
