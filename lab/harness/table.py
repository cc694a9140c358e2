"""Writes the manual's evidence table.

evidence.tsv holds what was found on any machine so far. This machine's results replace its rows.
"""

import csv
from collections import defaultdict
from typing import NamedTuple

from . import results
from .host import CHECKOUT, LAB

RECORD = LAB / "evidence.tsv"
PAGE = CHECKOUT / "docs/evidence.md"
MARK = "<!-- Everything below is written by `lab/run table`. -->\n"
CHECKED = "check"


class Row(NamedTuple):
    """One recipe that passed one way of building, or the check."""

    component: str
    distro: str
    way: str
    release: str
    suite: str
    notes: str


class Column(NamedTuple):
    """A column of the table."""

    title: str
    way: str
    distros: tuple[str, ...]
    level: str


COLUMNS = (
    Column("Debian 13", "deb", ("debian-13",), "built"),
    Column("Debian unstable", "deb", ("debian",), "built"),
    Column("Fedora", "fedora", ("fedora",), "stand-ins"),
    Column("RHEL 8", "rhel8", ("rhel8",), "stand-ins"),
    Column("NixOS", "nix", ("nixos",), "stand-ins"),
    Column("Presets", "preset", ("debian-13", "debian"), "built"),
)


def _release(row: Row) -> list[int]:
    return [int(part) for part in row.release.split(".")]


def _rows() -> list[Row]:
    with RECORD.open() as record:
        rows = {Row(**row) for row in csv.DictReader(record, delimiter="\t", restval="")}
    builds = [it for it in results.builds("builds") if it.is_evidence]
    tried = {(name, it.way, it.release, it.suite) for it in builds for name in it.components}
    checks = results.checks()
    rows = {
        it
        for it in rows
        if (it.component, it.way, it.release, it.suite) not in tried
        and not (it.way == CHECKED and (it.distro, it.release) in checks)
    }
    rows |= {
        Row(name, it.distro, it.way, it.release, it.suite, "; ".join(it.notes))
        for it in builds
        if not it.failure
        for name in it.components
    }
    rows |= {
        Row(name, distro, CHECKED, release, "", "")
        for (distro, release), names in checks.items()
        for name in names
    }
    return sorted(rows, key=lambda it: (it[:3], _release(it), it))


def _cell(column: Column, rows: list[Row], notes: list[str]) -> str:
    rows = [it for it in rows if it.distro in column.distros]
    # Of several builds of a release, the one with the fewest reservations is shown.
    tries = sorted((it for it in rows if it.way == column.way), key=lambda it: -len(it.notes))
    built = []
    for row in sorted({it.release: it for it in tries}.values(), key=_release):
        own = [note for note in row.notes.split("; ") if note]
        notes += [note for note in own if note not in notes]
        marks = ",".join(str(notes.index(note) + 1) for note in own)
        built.append(row.release + (f"<sup>{marks}</sup>" if marks else ""))
    if built:
        return f"**{column.level}** {', '.join(built)}"
    releases = dict.fromkeys(it.release for it in sorted(rows, key=_release) if it.way == CHECKED)
    return f"checked {', '.join(releases)}" if releases else ""


def _markdown(rows: list[Row]) -> str:
    by_component = defaultdict(list)
    for row in rows:
        by_component[row.component].append(row)
    notes: list[str] = []
    table = [["Component", *(it.title for it in COLUMNS)], ["---"] * (len(COLUMNS) + 1)]
    for component, own in by_component.items():
        table.append([component, *(_cell(column, own, notes) for column in COLUMNS)])
    counts = [
        sum(line[index + 1].startswith("**") for line in table) for index in range(len(COLUMNS))
    ]
    table.append(["*Components built*", *map(str, counts)])
    from_debian = {it.component for it in rows if it.way == "deb"}
    return "\n".join(
        [
            "",
            f"{len(from_debian)} components were built from their `debian/`, in one suite or both.",
            "",
            *(f"| {' | '.join(line)} |" for line in table),
            "",
            *(f"{number}. {note}" for number, note in enumerate(notes, 1)),
            "",
        ]
    )


def write() -> None:
    """Brings the record and the page up to date."""
    rows = _rows()
    RECORD.write_text("".join("\t".join(row).rstrip() + "\n" for row in [Row._fields, *rows]))
    PAGE.write_text(PAGE.read_text().partition(MARK)[0] + MARK + _markdown(rows))
    print(f"wrote {PAGE.relative_to(CHECKOUT)}")
