"""Tarballs that stand in for upstream's where a recipe is only checked."""

import io
import re
import tarfile
from collections.abc import Iterable
from pathlib import Path


def files_before(patches: Iterable[Path]) -> dict[str, str]:
    """Files with only the lines that the patches expect to find."""
    files: dict[str, dict[int, str]] = {}
    for patch in patches:
        lines: dict[int, str] = {}
        number = end = 0
        for line in patch.read_text().splitlines():
            if number < end and line[:1] in ("", " ", "-"):
                lines.setdefault(number, line[1:])
                number += 1
            elif old_file := re.match(r"--- [^/\s]+/(\S+)", line):
                lines = files.setdefault(old_file[1], {})
            elif hunk := re.match(r"@@ -(\d+)(?:,(\d+))? ", line):
                number = int(hunk[1])
                end = number + int(hunk[2] or 1)
    return {
        name: "".join(lines.get(it, "") + "\n" for it in range(1, max(lines) + 1))
        for name, lines in files.items()
    }


def write(path: Path, patches: Iterable[Path]) -> None:
    """Writes a tarball that is empty but for a README and what the patches need to apply."""
    contents = {"README": "Stands in for upstream's source.\n"} | files_before(patches)
    with tarfile.open(path, "w:gz") as tarball:
        for name, text in contents.items():
            member = tarfile.TarInfo(f"source/{name}")
            member.size = len(text.encode())
            member.mtime = int(path.stat().st_mtime)
            tarball.addfile(member, io.BytesIO(text.encode()))
