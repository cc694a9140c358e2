"""Builds from package.nix with real nix-build, in Nix's sandbox, on a stand-in for nixpkgs."""

import hashlib
import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from . import recipes, stand_ins
from .chroot import BUILDER, Chroot, chroot
from .job import Job
from .recipes import Json
from .stand_ins import NIX_SCOPE, StandIn

SETTINGS = {
    "NIX_CONFIG": """
        build-users-group =
        substituters =
        cores = 0
        system-features = big-parallel
        experimental-features = nix-command flakes auto-allocate-uids
    """,
    "NIX_REMOTE": "local",
}
# A build sees /bin/sh, the loader with its libraries, and Debian's files under another name.
SANDBOX = {
    "sandbox": "true",
    "sandbox-fallback": "false",
    "auto-allocate-uids": "true",
    "sandbox-paths": """/bin/sh=/usr/bin/dash /lib64=/usr/lib64 /opt/stand-ins /opt/sources
        /lib/x86_64-linux-gnu=/usr/lib/x86_64-linux-gnu
        /opt/debian/usr=/usr /opt/debian/lib=/usr/lib /opt/debian/lib64=/usr/lib64""",
}
# What plays Nix itself and the tools of stdenv.
STDENV = ["nix-bin", "gcc", "g++", "make", "patch", "file", "bzip2", "xz-utils", "mawk", "patchelf"]
CLANG = "llvm.clang"
# The package set with the generated overlay.
PKGS = "(import /build/nixpkgs { overlays = [ (import /build/nixos/overlay.nix) ]; })"


def install_stand_in(box: Chroot, generated: Path, release: str, tarballs: Json) -> None:
    """Copies the stand-in and the generated recipes to where `PKGS` looks."""
    shutil.copytree(generated, box.build / "nixos")
    shutil.copytree(stand_ins.FOLDER / "nixpkgs", box.build / "nixpkgs")
    (box.build / "nixpkgs/lab.json").write_text(facts(release, tarballs))
    box.run("install", "--directory", f"--owner={BUILDER}", "/nix")


def facts(release: str, tarballs: Json) -> str:
    """The stand-in's lab.json."""
    attributes = {it.name: it.requires for it in StandIn("nixos", release).packages}
    return json.dumps({"release": release, "sources": tarballs, "attributes": attributes})


def build(job: Job) -> None:
    """nix-build through an overlay of this package and our earlier ones, then uses the result."""
    plans = [job.plan, *job.earlier_plans]
    with chroot(job.suite, job.log) as box:
        attributes = _declared(job, plans)
        stand_ins.keep_only(box, [*STDENV, *(it for names in attributes.values() for it in names)])
        tarballs = _tarballs(box, job)
        install_stand_in(box, job.recipe.parent, job.plan["stack_release"], tarballs)
        for other in box.build.glob("nixos/*/package.nix"):
            if other.parent.name not in (it["component"] for it in plans):
                shutil.rmtree(other.parent)
        entries = (f"{name}={','.join(packages)}" for name, packages in attributes.items())
        box.run("/lab/stand-ins/nixpkgs/lay-out", *entries)
        box.env |= SETTINGS
        if closures := [Path(shutil.copy(it, box.build)) for it in job.earlier_files]:
            box.run("sh", "-ec", 'for it; do nix-store --import <"$it"; done', "sh", *closures)

        package = f'{PKGS}.rocmPackages."{job.plan["source_package"]}"'
        sandbox = (word for option in SANDBOX.items() for word in ("--option", *option))
        job.build_log.write_text(box.run("nix-build", *sandbox, "--expr", package))
        export = 'cp -a result/. installed && nix-store --export $(nix-store -qR result) >"$0"'
        closure = box.build / f"{job.plan['component']}.closure"
        box.run("sh", "-c", export, closure)
        closure.rename(job.folder / closure.name)
        shutil.copytree(box.build / "installed", job.products, symlinks=True, dirs_exist_ok=True)
        if job.tries_products:
            box.env["PATH"] = f"/opt/stand-ins/clr/bin:{box.env['PATH']}"
            job.build_user_program(box, box.run("nix-store", "-qR", "result").split()[::-1])


def _tarballs(box: Chroot, job: Job) -> Json:
    """The fetchers' sources, by address and by git tag.

    A path depends on its key alone, so that our earlier packages keep their places in the store.
    """
    folder = box.mounts["/opt/sources"] = box.state / "sources"
    folder.mkdir()
    described = {}
    for plan in [*job.earlier_plans, job.plan]:
        for archive in plan["archives"]:
            for key, verify in _keys(archive, job.is_upstreams(plan, archive)):
                name = f"{hashlib.sha256(key.encode()).hexdigest()}.tar.gz"
                described[key] = {"path": f"/opt/sources/{name}", "verify": verify}
                if plan is job.plan:
                    shutil.copy(job.tarballs[archive["component"]], folder / name)
    return described


def _keys(archive: Json, is_upstreams: bool) -> Iterable[tuple[str, bool]]:
    yield archive["url"], is_upstreams
    if git := archive["git"]:
        key = f"{git['owner']}/{git['repo']}/{git['tag']}/{','.join(git['sparse'])}"
        yield key, is_upstreams and not git["sparse"]


def _declared(job: Job, plans: list[Json]) -> dict[str, list[str]]:
    """The attributes that the plans need and do not build, with their Debian packages."""
    built = {plan["source_package"] for plan in plans}
    names = {need["package"] for plan in plans for need in recipes.needs(plan)} - built
    # stdenv's clang is there whether or not the recipe names it.
    packages = StandIn("nixos", job.plan["stack_release"]).closure(["cmake", CLANG, *sorted(names)])
    return {it.name.removeprefix(NIX_SCOPE): stand_ins.players(job.suite, it) for it in packages}
