"""One build, from generating the recipe to recording the result."""

import json
import re
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from . import deb, nix, preset, recipes, results, rpm, sources
from .chroot import SUITES
from .host import LAB, Failure, say, scratch
from .job import DEFAULT_TARGETS, Job
from .recipes import Workspace

BUILDERS: dict[str, Callable[[Job], None]] = {
    "deb": deb.build,
    "fedora": rpm.build,
    "rhel8": rpm.build,
    "nix": nix.build,
    "preset": preset.build,
}
PROJECTS = LAB / "projects"
MACHINE_CODE = (b"\x7fELF", b"!<arch>\n")
UNUSED_OPTIONS = re.compile(r"Manually-specified variables were not used.*\n\n((?: {4}\S+\n)+)")


@dataclass(frozen=True)
class Request:
    """What to build, and how."""

    way: str
    component: str
    release: str
    suite: str
    project: Path | None = None
    targets: str = DEFAULT_TARGETS
    # Our own packages to install first, earliest first, each as COMPONENT or COMPONENT:RELEASE.
    after: tuple[str, ...] = ()
    variant: str | None = None
    suffix: str | None = None

    @property
    def distro(self) -> str:
        """The profile whose recipe is built."""
        return distro_of(self.way, self.suite)

    @property
    def name(self) -> str:
        """The name of the result's folder."""
        project = [self.project.name] if self.project else []
        chained = ["chained"] if self.after else []
        what = [self.way, self.component, self.release, self.suite, *project, *chained]
        return "_".join([*what, *filter(None, [self.variant, self.suffix])])

    def workspace(self, folder: Path, project: Path | None) -> Workspace:
        """A place to run rocsmith with this request's selection."""
        targets = [] if self.targets == "distro" else ["--targets", self.targets]
        stack = {"--variant": self.variant, "--suffix": self.suffix}
        chosen = [f"{option}={value}" for option, value in stack.items() if value]
        return Workspace(
            folder, ["--rocm", self.release, "--distro", self.distro, *targets, *chosen], project
        )


def distro_of(way: str, suite: str) -> str:
    """The profile whose recipes a way builds."""
    return {"fedora": "fedora", "rhel8": "rhel8", "nix": "nixos"}.get(way, SUITES[suite])


def attempt(way: str, job: Job) -> str | None:
    """Builds and checks, and returns what went wrong."""
    try:
        BUILDERS[way](job)
        # A mock reads few of upstream's options.
        if not job.is_rehearsal:
            _check_options(job)
        _audit(job)
    except Failure as error:
        return str(error)
    return None


def outcome(way: str, job: Job, failure: str | None, is_evidence: bool = True) -> results.Build:
    """What is recorded of a job."""
    # A preset configures only the first stage.
    stages = job.plan["build"]["stages"][: 1 if way == "preset" else None]
    return results.Build(
        way=way,
        distro=job.plan["distro"],
        components=[it["component"] for it in stages],
        release=job.plan["release"],
        suite=job.suite,
        notes=job.notes,
        is_evidence=is_evidence,
        failure=failure,
    )


def build(request: Request) -> None:
    """Builds, checks and records. A failure is recorded too, and raised."""
    say(f"building {request.name}")
    started = time.monotonic()
    with scratch() as folder:
        job = prepare(request, folder)
        failure = attempt(request.way, job)
        shutil.copytree(job.recipe, job.folder / "recipe")
        is_usual = not request.variant and not request.suffix
        is_evidence = is_usual and (not request.project or request.project.parent == PROJECTS)
        result = outcome(request.way, job, failure, is_evidence)
        kept = results.keep("builds", request.name, result, job.plan, job.folder)
    if failure:
        raise Failure(f"{failure}\n{request.name} failed; its logs are in {kept}")
    print(f"ok {request.name} in {time.monotonic() - started:.0f} s: {kept}", flush=True)


def order(workspace: Workspace, components: list[str]) -> dict[str, list[str]]:
    """These recipes and those before them in `rocsmith order`, each with all that it needs."""
    [distro] = json.loads(workspace.rocsmith("order", *components, "--format=json"))["distros"]
    return {it["component"]: it["needs"] for wave in distro["waves"] for it in wave}


def chain(way: str, release: str, suite: str, components: list[str]) -> None:
    """Builds components in `rocsmith order`'s order, each against those of them that it needs."""
    first = Request(way, components[0], release, suite)
    with scratch() as folder:
        steps = order(first.workspace(folder / "workspace", None), components)
    if missing := set(components) - steps.keys():
        raise Failure(f"these have no recipe of their own: {', '.join(sorted(missing))}")
    ordered = [it for it in steps if it in components]
    for component in ordered:
        after = tuple(it for it in ordered if it in steps[component])
        build(Request(way, component, release, suite, after=after))


def prepare(request: Request, folder: Path) -> Job:
    """Generates the recipe, and gathers its sources and our earlier packages."""
    workspace = request.workspace(folder / "workspace", request.project)
    plan = workspace.plan(request.component)
    if plan["refusal"]:
        raise Failure(plan["refusal"])
    job = Job(request.suite, workspace, plan, folder / "result")
    job.products.mkdir(parents=True)
    for archive in plan["archives"]:
        job.tarballs[archive["component"]] = sources.tarball(archive, plan["release"])
    for earlier in request.after:
        component, _, release = earlier.partition(":")
        way = "deb" if request.way == "preset" else request.way
        earlier_plan, files = results.products(
            way, component, release or request.release, request.suite, folder
        )
        job.earlier_plans.append(earlier_plan)
        job.earlier_files += files
    in_overlay = job.earlier_plans if request.way == "nix" else []
    workspace.generate(*(it["component"] for it in [plan, *in_overlay]))

    if request.project and request.project.parent == PROJECTS:
        job.notes.append(request.project.name)
    return job


def unused_options(log: str) -> set[str]:
    """The options that CMake says it was given and did not read."""
    return set(" ".join(UNUSED_OPTIONS.findall(log)).split())


def _check_options(job: Job) -> None:
    """Each stage's own options must be read. Those of CMake itself depend on the languages."""
    reported = unused_options(job.build_log.read_text())
    unused = sorted(it for it in reported & recipes.options(job.plan).keys() if it[:6] != "CMAKE_")
    if unused:
        raise Failure(f"CMake reports these options of the plan as unused: {', '.join(unused)}")


def _is_only_bitcode(installed: Path) -> bool:
    """Bitcode, which is all the code that device-libs installs, has no protections to audit."""
    files = [it for it in installed.rglob("*") if it.is_file()]
    has_bitcode = any(it.suffix == ".bc" for it in files)
    return has_bitcode and not any(it.read_bytes().startswith(MACHINE_CODE) for it in files)


def _audit(job: Job) -> None:
    """The products and the compile and link lines must be as planned."""
    if not job.plan["binaries"]:
        return
    products = [] if _is_only_bitcode(job.products) else [job.products]
    is_clean, report = job.workspace.audit(job.plan["component"], [*products, job.build_log])
    (job.folder / "audit.txt").write_text(report)
    if not is_clean:
        raise Failure(f"rocsmith audit has findings:\n{report[:6000]}")
    # The audit faults no single file for having no kernels.
    if job.plan["build"]["targets"] and "\n  GPU " not in report:
        raise Failure("the plan has GPU targets, but nothing that was built holds GPU code")
