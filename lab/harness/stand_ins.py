"""The package names that the stand-ins know, and the Debian packages behind them.

docs/lab.md describes the table, stand-ins/packages.tsv.
"""

import csv
import re
from collections.abc import Iterable

from .host import LAB, Failure
from .recipes import Json

FOLDER = LAB / "stand-ins"
ROWS = {
    row["id"]: {column: [] if cell == "-" else cell.split() for column, cell in row.items()}
    for row in csv.DictReader((FOLDER / "packages.tsv").read_text().splitlines(), delimiter="\t")
}
NIX_SCOPE = "rocmPackages."


def known_names(distro: str) -> dict[str, str]:
    """Each name that the distro is known to have, with the id of its row."""
    return {name: row_id for row_id, row in ROWS.items() for name in row[distro]}


def row_of(distro: str, name: str) -> str:
    """The id of the row that has a distro's package."""
    known = known_names(distro)
    versioned = re.sub(r"(\d+(\.\d+)+)?$", "#", name, count=1)
    for spelling in (name, versioned, NIX_SCOPE + name):
        if spelling in known:
            return known[spelling]
    raise Failure(f"{distro} is not known to have `{name}`: see lab/stand-ins/packages.tsv")


def debian_packages(row_id: str) -> list[str]:
    """What stands in for a row."""
    if row_id not in ROWS:
        raise Failure(f"nothing stands in for {row_id}: build it, and name it in --after")
    return [
        package
        for entry in ROWS[row_id]["debian"]
        for package in (debian_packages(entry[1:]) if entry.startswith(":") else [entry])
    ]


def our_packages(plans: Iterable[Json]) -> dict[str, str]:
    """The component behind each package that a recipe of ours builds and these plans need."""
    return {need["package"]: need["id"] for it in plans for need in needs(it) if need["built_by"]}


def needs(plan: Json) -> list[Json]:
    """Everything that a plan depends on, at any time."""
    at_run_time = [need for package in plan["packages"] for need in package["needs"]]
    return [*plan["build_needs"], *plan["test_needs"], *at_run_time]
