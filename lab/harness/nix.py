"""Builds from package.nix with real nix-build, on a stand-in for nixpkgs."""

import json
import shutil
from pathlib import Path

from . import sources, stand_ins
from .chroot import BUILDER, ONLY_DECLARED, Chroot, chroot, llvm_major
from .job import Job
from .recipes import Json

SETTINGS = {
    "NIX_CONFIG": """
        sandbox = false
        build-users-group =
        substituters =
        cores = 0
        system-features = big-parallel
        experimental-features = nix-command flakes
    """,
    "NIX_REMOTE": "local",
}
# The package set with the generated overlay.
PKGS = "(import /build/nixpkgs { overlays = [ (import /build/nixos/overlay.nix) ]; })"


def install_stand_in(box: Chroot, generated: Path, release: str, tarballs: Json) -> None:
    """Copies the stand-in and the generated recipes to where `PKGS` looks."""
    shutil.copytree(generated, box.build / "nixos")
    shutil.copytree(stand_ins.FOLDER / "nixpkgs", box.build / "nixpkgs")
    facts = {"release": release, "sources": tarballs, "names": list(stand_ins.known_names("nixos"))}
    (box.build / "nixpkgs/lab.json").write_text(json.dumps(facts))
    box.run("install", "--directory", f"--owner={BUILDER}", "/nix")


def build(job: Job) -> None:
    """nix-build through the overlay, which builds our earlier packages too, then uses the result."""
    plans = [job.plan, *job.earlier_plans]
    with chroot(job.suite, job.log) as box:
        install_stand_in(box, job.recipe.parent, job.plan["stack_release"], _tarballs(box, plans))
        attributes = _declared(plans, llvm_major(job.suite))
        declared = (it for names in attributes.values() for it in names)
        # stdenv's clang is there whether or not the recipe names it.
        box.install(["clang-@llvm@", *declared], *ONLY_DECLARED)
        entries = (f"{name}={','.join(packages)}" for name, packages in attributes.items())
        box.run("/lab/stand-ins/nixpkgs/lay-out", *entries)

        prefixes = [f"/opt/stand-ins/{name}" for name in attributes]
        for plan in [*job.earlier_plans, job.plan]:
            link = f"/build/result-{plan['component']}"
            package = f'{PKGS}.rocmPackages."{plan["source_package"]}"'
            command = ("nix-build", "--out-link", link, "--expr", package)
            job.build_log.write_text(box.run(*command, user=BUILDER, env=SETTINGS))
            prefixes.insert(0, link)
        box.run("cp", "-a", f"{prefixes[0]}/.", "/build/installed")
        shutil.copytree(box.build / "installed", job.products, symlinks=True, dirs_exist_ok=True)
        job.build_user_program(box, prefixes)


def _tarballs(box: Chroot, plans: list[Json]) -> Json:
    """The fetchers' sources, by address and by git tag."""
    tarballs = {}
    for plan in plans:
        for archive in plan["archives"]:
            path = box.build / f"{archive['component']}.tar.gz"
            sources.copy(archive, plan["release"], path)
            upstreams = sources.find(archive["component"], plan["release"]).is_upstreams
            tarballs[archive["url"]] = {"path": box.inside(path), "verify": upstreams}
            if git := archive["git"]:
                whole = upstreams and not git["sparse"]
                key = f"{git['owner']}/{git['repo']}/{git['tag']}"
                tarballs[key] = {"path": box.inside(path), "verify": whole}
    return tarballs


def _declared(plans: list[Json], llvm: str) -> dict[str, list[str]]:
    """The attributes that the plans need and do not build, with their Debian packages."""
    built = {plan["source_package"] for plan in plans}
    names = {
        need["package"]
        for plan in plans
        for needs in (plan["build_needs"], *(package["needs"] for package in plan["packages"]))
        for need in needs
    }
    declared = {}
    for name in sorted({"cmake", *names} - built):
        packages = stand_ins.debian_packages(stand_ins.row_of("nixos", name))
        declared[name] = [it.replace("@llvm@", llvm) for it in packages]
    return declared
