"""Imports Debian 13's packaging of a source package, builds the result, and holds it against Debian's."""

import json
import re
import shutil
import subprocess
from pathlib import Path

from . import sources
from .chroot import BUILDER, MIRROR, Chroot, chroot
from .host import Failure, cache_folder, output, rocsmith, say

SUITE = "trixie"
PROJECT = "rocm: 5.7.1\ndistros: debian-13\nlayout: dist-git\nout: .\n"


def run(source: str, targets: str, profiles: str) -> None:
    """Fails if a package or a file of Debian's is missing, or if a file has lost a protection."""
    kept = cache_folder("takeovers") / source
    shutil.rmtree(kept, ignore_errors=True)
    kept.mkdir()
    say(f"taking over {source}; the log is {kept / 'run.log'}")
    with chroot(SUITE, kept / "run.log") as box:
        top = _generate(box, source, targets, kept)
        chosen = [f"--build-profiles={profiles}"] if profiles else []
        box.apt("build-dep", *chosen, top)
        options = {
            "DEB_BUILD_OPTIONS": profiles.replace(",", " "),
            "DPKG_DEB_COMPRESSOR_LEVEL": "1",
        }
        box.run("dpkg-buildpackage", "--no-sign", *chosen, cwd=top, user=BUILDER, env=options)
        ours = [it for it in top.parent.glob("*.deb") if "-dbgsym_" not in it.name]
        listed = re.findall(r"(?m)^ (\S+) deb (.*)", next(box.build.glob("*.dsc")).read_text())
        left_out = {f"!{it}" for it in profiles.split(",")}
        names = [name for name, rest in listed if not left_out & set(re.findall(r"!\w+", rest))]
        box.apt("download", *names)
        faults = [fault for name in names for fault in _compare(box, name, ours, kept)]
    if faults:
        raise Failure("\n".join(faults))
    print(f"ok {source}: {', '.join(names)} have all of Debian's files and protections")


def _generate(box: Chroot, source: str, targets: str, kept: Path) -> Path:
    """Takes the packaging over with no --force, and returns upstream's source with the new debian/."""
    line = f"deb-src {MIRROR} {SUITE} main"
    box.run("sh", "-c", f"echo {line} >/etc/apt/sources.list.d/sources.list")
    box.apt("update")
    box.apt("source", "--download-only", source)
    project = kept / "project"
    (project / source).mkdir(parents=True)
    (project / "rocsmith.yaml").write_text(PROJECT)
    output("tar", "-xf", next(box.build.glob("*.debian.tar.*")), "-C", project / source)
    if subprocess.run([rocsmith(), "import", source], cwd=project, check=False).returncode > 1:
        raise Failure("the import failed")
    output(rocsmith(), "generate", source, f"--targets={targets}", cwd=project)

    # Some documents are named after the folder, so it is that of Debian's own builds.
    version = next(box.build.glob("*.orig.tar.*")).name.partition(".orig")[0].partition("_")[2]
    top = box.build / "reproducible-path" / f"{source}-{version}"
    for tarball in sorted(box.build.glob("*.orig*.tar.*"), reverse=True):
        # Our recipe has a further archive in the folder of its component's id.
        start, _, rest = tarball.name.partition(".orig")
        sources.unpack(tarball, top / rest.lower().partition(".tar")[0].lstrip("-"))
        shutil.copy(tarball, top.with_name(f"{start}.orig{rest.lower()}"))
    shutil.rmtree(top / "debian", ignore_errors=True)
    shutil.copytree(project / source / "debian", top / "debian")
    return top


def _compare(box: Chroot, name: str, ours: list[Path], kept: Path) -> list[str]:
    """What our package lacks of Debian's."""
    old = next(box.build.glob(f"{name}_*.deb"))
    new = next((it for it in ours if it.name.startswith(f"{name}_")), None)
    if not new:
        return [f"{name} was not built"]
    said = box.run("debdiff", old, new, allowed=(0, 1))
    shutil.copy(new, kept)
    gone = re.search(r"(?s)Files in first .deb but not in second\n-+\n(.*?)\n\n", said + "\n")
    added = (
        {it.split()[2] for it in re.findall(r"(?m)^[-l]r.*", said.replace(gone[0], ""))}
        if gone
        else set()
    )
    files = [it.split()[2] for it in gone[1].splitlines()] if gone else []
    faults = [f"{name} has {'changed' if it in added else 'lost'} {it}" for it in files]
    return faults + [f"{name}: {it}" for it in sorted(_findings(new) - _findings(old))]


def _findings(package: Path) -> set[str]:
    """What `audit` finds in a package."""
    command = [str(rocsmith()), "audit", "--format=json", str(package)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if not done.stdout:
        raise Failure(f"rocsmith could not audit {package.name}:\n{done.stderr}")
    files = json.loads(done.stdout)["files"]
    return {
        f"{Path(file['path']).name} fails {check}"
        for file in files
        for check, result in file["checks"].items()
        if result == "fail"
    }
