"""Takes a cure out of a recipe whose build failed without it. `verify` must find the fault."""

from project import Json, Project, Tarballs

# The component, its release, the distro's format, the layer that takes the cure out, and the
# finding's check and text.
CURES: list[tuple[str, str, str, Json, str, str]] = [
    ("rocminfo", "6.1.2", "deb", {"options": {"ROCRTST_BLD_TYPE": None}}, "flags", "-O0"),
    ("clr", "5.7.1", "deb", {"edits": {"keep-warnings": None}}, "flags", "-Werror"),
    ("hipify", "6.0.2", "deb", {"edits": {"no-own-run-path": None}}, "run-path", "$ORIGIN"),
    (
        *("rocr-runtime", "6.4.3", "deb"),
        {"edits": dict.fromkeys(["trap-handlers", "copy-shaders", "image-kernels"])},
        *("gpu", "gfx940"),
    ),
    (
        *("amdsmi", "6.1.2", "rpm"),
        {"files": {"share/example": None}, "options": {"SHARE_INSTALL_PREFIX": None}},
        *("files", "share/example"),
    ),
    ("rocr-runtime", "6.4.3", "rpm", {"needs": {"llvm-devel": None}}, "needs", "LLVM"),
    ("hipify", "7.0.2", "rpm", {"needs": {"llvm-devel": None}}, "needs", "llvm-devel"),
]


def run(tarballs: Tarballs, distro: str) -> bool:
    """Tries each cure whose tarball is at hand."""
    outcomes = []
    for component, release, recipe_format, layer, check, text in CURES:
        project = Project(tarballs, component, release, distro)
        if (component, release) not in tarballs.paths or project.plan()["format"] != recipe_format:
            continue
        project.lay_over(layer)
        verdict = project.first_findings()
        outcomes.append(
            any(it["check"] == check and text in it["message"] for it in verdict.findings)
        )
        print(
            f"{'found' if outcomes[-1] else 'MISSED'} in {component} {release}: {verdict}",
            flush=True,
        )
    return bool(outcomes) and all(outcomes)
