"""Refuses what the chroot's newer rpm accepts and the real distro's would not."""

import re
import tomllib
from typing import Any

from .stand_ins import FOLDER

LANGUAGE: dict[str, Any] = tomllib.loads((FOLDER / "rpm/language.toml").read_text())
MACRO = re.compile(r"%\{?[!?]*([A-Za-z_]\w*)")
OWN_MACRO = re.compile(r"%(?:global|define)\s+(\w+)")
SWITCH = re.compile(r"%bcond(?:_with|_without)?\s+(\w+)")
PRIVATE_PREFIX = "_stand_in"


def _code(spec: str) -> str:
    """The spec without escaped percent signs and percent-encoded bytes of addresses."""
    return re.sub(r"(?<=\S)%[0-9A-F]{2}", "", spec.replace("%%", ""))


def _known_macros(distro: str) -> set[str]:
    macros = "".join((FOLDER / it / "macros").read_text() for it in ("rpm", distro))
    defined = {it for it in re.findall(r"(?m)^%(\w+)", macros) if PRIVATE_PREFIX not in it}
    return {*defined, *LANGUAGE["directives"], *LANGUAGE["macros"], *LANGUAGE[distro]["macros"]}


def problems(distro: str, spec: str, parsed: str) -> list[str]:
    """What is wrong with a spec. `parsed` is what `rpmspec --parse` made of it."""
    code = _code(spec)
    known = _known_macros(distro) | set(OWN_MACRO.findall(code))
    known |= {f"with_{name}" for name in SWITCH.findall(code)}
    found = [
        f"{distro} is not known to have the macro %{name}"
        for name in sorted(set(MACRO.findall(code)) - known)
        if not re.fullmatch(r"(SOURCE|PATCH)\d+", name)
    ]
    found += [
        f"{distro} has no {what}"
        for what, pattern in LANGUAGE[distro]["refused_syntax"].items()
        if re.search(pattern, code, re.MULTILINE)
    ]
    written_as_text = set(re.findall(r"%%\{?[!?]*(\w+)", spec))
    left = set(MACRO.findall(_code(parsed))) - written_as_text - set(LANGUAGE["directives"])
    return found + [f"%{name} is left unexpanded" for name in sorted(left)]


def scripts(parsed: str) -> str:
    """The shell code of a parsed spec."""
    sections = re.split(r"(?m)^%(?=(?:prep|build|install|check|files|package|changelog)\b)", parsed)
    return "".join(it for it in sections if re.match("prep|build|install|check", it))


def log_problems(distro: str, log: str) -> list[str]:
    """What a build did that works here and would not on the real distro."""
    refused = LANGUAGE["refused_in_log"] | LANGUAGE[distro]["refused_in_log"]
    return [why for why, pattern in refused.items() if re.search(pattern, log, re.MULTILINE)]
