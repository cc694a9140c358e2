"""The lab's command line."""

import argparse
from pathlib import Path

from . import (
    build,
    check,
    compare,
    fedora,
    rehearse,
    results,
    script,
    side_by_side,
    size,
    sources,
    steps,
    table,
    takeover,
    upgrade_debian,
    upgrade_fedora,
)
from .chroot import SUITES
from .host import LAB, Failure, say
from .job import DEFAULT_TARGETS


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="lab/run", epilog="See docs/lab.md.")
    commands = parser.add_subparsers(dest="command", required=True)

    one = commands.add_parser("build", help="build upstream's source from one generated recipe")
    one.add_argument("way", choices=build.BUILDERS)
    one.add_argument("component")
    one.add_argument("release")
    one.add_argument("suite", choices=SUITES)
    one.add_argument("--project", type=Path, help="generate from this folder's rocsmith.yaml")
    one.add_argument("--targets", default=DEFAULT_TARGETS, help="or `distro`; default: %(default)s")
    one.add_argument("--variant", help="such as host-asan")
    one.add_argument(
        "--after",
        default="",
        metavar="COMPONENT[:RELEASE],...",
        help="install these packages from the lab's earlier builds first",
    )

    chain = commands.add_parser("chain", help="build several, each against the ones before it")
    chain.add_argument("way", choices=build.BUILDERS)
    chain.add_argument("release")
    chain.add_argument("suite", choices=SUITES)
    chain.add_argument("components", nargs="+")

    mocked = commands.add_parser("rehearse", help="run the default release's recipes on mocks")
    mocked.add_argument("way", choices=rehearse.WAYS)
    mocked.add_argument("components", nargs="*", help="default: all")
    mocked.add_argument("--only", choices=results.MODES, help="default: both")
    mocked.add_argument("--resume", action="store_true", help="skip what passed and is unchanged")
    mocked.add_argument("--suffix", help="rehearse a parallel stack")
    mocked.add_argument("--with-tests", action="store_true", help="turn the switch `test` on")

    pair = commands.add_parser("side-by-side", help="install two parallel stacks, and use each")
    pair.add_argument("component")
    pair.add_argument("releases", nargs=2, metavar="RELEASE")
    pair.add_argument("suite", choices=SUITES)
    pair.add_argument("--resume", action="store_true", help="take the last builds that passed")

    lint = commands.add_parser("check", help="put every recipe through its format's own tools")
    lint.add_argument("releases", nargs="*", default=["7.2.3"], metavar="RELEASE")
    lint.add_argument("--distro", default=",".join(check.DISTROS), help="default: %(default)s")
    lint.add_argument("--suite", choices=SUITES, default="trixie", help="whose tools to use")

    against = commands.add_parser("compare", help="hold our plans against Debian's indexes")
    against.add_argument("suite", choices=SUITES)

    specs = commands.add_parser("compare-fedora", help="hold our plans against Fedora's specs")
    specs.add_argument("release")
    specs.add_argument("folder", type=Path, help="with Fedora's ROCm specs of that series")

    newer = commands.add_parser("upgrade", help="upgrade Debian's packages to our rehearsed ones")
    newer.add_argument("suite", choices=("sid", "experimental"))
    newer.add_argument("--with-tests", action="store_true", help="take those of that rehearsal")

    dnf = commands.add_parser("upgrade-fedora", help="upgrade Fedora's packages to ours, with dnf")
    dnf.add_argument("release")
    dnf.add_argument("folder", type=Path, help="with Fedora's ROCm specs")

    inside = commands.add_parser("script", help="run a script of lab inside a chroot")
    inside.add_argument("suite", choices=SUITES)
    inside.add_argument("path", type=Path)
    inside.add_argument("arguments", nargs=argparse.REMAINDER)

    source = commands.add_parser("source", help="download a tarball and print its path")
    source.add_argument("component")
    source.add_argument("release")

    small = commands.add_parser("size", help="compare our rocRAND with Debian's packaging of it")
    small.add_argument("--resume", action="store_true", help="take the last builds that passed")

    old = commands.add_parser(
        "take-over", help="import and build Debian 13's packaging of a source"
    )
    old.add_argument("source", help="the source package")
    old.add_argument("--targets", default=DEFAULT_TARGETS, help="default: %(default)s")
    old.add_argument("--profiles", default="", help="build profiles, such as nocheck,nodoc")

    commands.add_parser("quick", help="run the steps of quick.txt, as CI does")
    commands.add_parser("full", help="run the steps of full.txt")
    commands.add_parser("table", help="write docs/evidence.md from the results")
    return parser


def _run(given: argparse.Namespace) -> None:
    match given.command:
        case "build":
            project = given.project and given.project.resolve()
            if project and not (project / "rocsmith.yaml").is_file():
                raise Failure(f"{given.project} holds no rocsmith.yaml")
            after = tuple(filter(None, given.after.split(",")))
            what = (given.way, given.component, given.release, given.suite)
            build.build(build.Request(*what, project, given.targets, after, given.variant))
        case "chain":
            build.chain(given.way, given.release, given.suite, given.components)
        case "rehearse":
            modes = [given.only] if given.only else results.MODES
            stack = rehearse.Stack(given.way, given.suffix, given.with_tests)
            rehearse.run(stack, given.components, modes, given.resume)
        case "check":
            check.run(given.releases, given.suite, given.distro.split(","))
        case "compare":
            compare.debian(given.suite)
        case "compare-fedora":
            fedora.compare(given.release, given.folder)
        case "upgrade":
            upgrade_debian.run(given.suite, given.with_tests)
        case "upgrade-fedora":
            upgrade_fedora.run(given.release, given.folder)
        case "side-by-side":
            side_by_side.run(given.component, given.releases, given.suite, given.resume)
        case "quick" | "full":
            steps.run(LAB / f"{given.command}.txt")
        case "size":
            size.compare(given.resume)
        case "take-over":
            takeover.run(given.source, given.targets, given.profiles)
        case "table":
            table.write()
        case "script":
            script.run(given.suite, given.path, given.arguments)
        case "source":
            print(sources.download(sources.find(given.component, given.release)))


def main() -> int:
    """Runs one command, and returns the exit status."""
    try:
        _run(_parser().parse_args())
    except Failure as failure:
        say(f"FAILED: {failure}")
        return 1
    return 0
