"""Gives a component the facts of an old release and the source of a new one, and pastes the fixes."""

import json

from project import LAB, MAX_ROUNDS, Json, Project, Tarballs, read_yaml

OLD_RELEASES = {"rocrand": "5.7.1", "hipsparse": "5.7.1", "rocfft": "6.1.2", "roctracer": "5.7.1"}


def _facts(plan: Json) -> Json:
    """What the profiles of a plan's main component and of its kind say."""
    stage, component = plan["build"]["stages"][0], plan["component"]
    packages = [it for it in plan["packages"] if it["component"] == component]
    stated = (
        it for it in stage["options"] if "components" in it["origin"] or "kinds" in it["origin"]
    )
    files = [(it, package["role"]) for package in packages for it in package["files"]]
    files += [(it, "drop") for it in plan["dropped_files"]]
    edit_keys = ("file", "find", "replace", "reason")
    return {
        "options": {it["name"]: it["value"] for it in stated},
        "needs": {it["id"]: it["purpose"] for it in plan["build_needs"]},
        "libraries": {it["name"]: it["soname"] for each in packages for it in each["libraries"]},
        "files": {f"{it['folder']}/{it['rest']}": role for it, role in files},
        "edits": {it["name"]: {key: it[key] for key in edit_keys} for it in plan["edits"]},
        "languages": [it["language"] for it in plan["build"]["flags"] if it["language"] != "link"],
        "targets_variable": (plan["build"]["targets"] or {}).get("variables"),
        "license_files": [it for it in plan["about"]["license_files"] if "/" not in it],
    }


def _turning_back(old: Json, new: Json) -> Json:
    """The layer that turns the new facts into the old ones."""
    layer: Json = {}
    for key in (it for it in old if old[it] != new[it]):
        layer[key] = old[key]
        if isinstance(old[key], dict):
            names = sorted({*old[key], *new[key]})
            layer[key] = {
                it: old[key].get(it) for it in names if old[key].get(it) != new[key].get(it)
            }
    return layer


def run(tarballs: Tarballs, distro: str) -> bool:
    """The projects under release-day/, which full.txt builds, must be just what this comes to."""
    is_right = True
    for component, release in tarballs.paths:
        old = Project(tarballs, component, OLD_RELEASES[component], distro).plan()
        project = Project(tarballs, component, release, distro)
        layer = _turning_back(_facts(old), _facts(project.plan()))
        project.lay_over(layer)
        for _ in range(MAX_ROUNDS):
            verdict = project.first_findings()
            print(f"{component}: {str(verdict) or 'no findings'}", flush=True)
            if not verdict.fix:
                break
            project.paste(verdict.fix)
        is_right &= not verdict.findings
        pasted = {"schema": 1, "components": {component: project.pasted}}
        for name, content in {
            f"profiles/components/{component}.yaml": layer,
            "rocsmith.yaml": pasted,
        }.items():
            kept = LAB / "verify/release-day" / component / name
            if not kept.exists() or read_yaml(kept.read_text()) != content:
                print(f"FAIL {kept.relative_to(LAB)} should be {json.dumps(content)}", flush=True)
                is_right = False
    return is_right
