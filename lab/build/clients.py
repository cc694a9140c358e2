"""Gives `build`'s commands to the parsers of Koji and COPR, and `sbom` to CycloneDX's validator.

Usage: python3 lab/build/clients.py ROCSMITH
It needs koji, copr-cli and cyclonedx-python-lib[json-validation] from PyPI. No service is contacted.
"""

# mypy: disable-error-code="import-not-found"
import json
import shlex
import subprocess
import sys
from argparse import Namespace
from unittest.mock import patch

from copr_cli.main import setup_parser
from cyclonedx.schema import SchemaVersion
from cyclonedx.validation.json import JsonStrictValidator
from koji_cli import commands
from packageurl import PackageURL


def rocsmith(arguments: str) -> str:
    """What a command prints."""
    command = [sys.argv[1], *arguments.split()]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def calls(builder: str, program: str) -> list[list[str]]:
    """The arguments of each call of a program in a dry run."""
    script = rocsmith(f"build pytorch --distro rhel8 --dry-run --builder {builder} --into mine")
    found = [shlex.split(it)[1:] for it in script.splitlines() if it.startswith(f"{program} ")]
    if not found:
        sys.exit(f"FAIL nothing calls {program}")
    return found


class ParsedError(Exception):
    """Stops Koji's client where it has accepted its arguments, and would log in."""


for words in calls("koji", "koji"):
    with patch.object(commands, "activate_session", side_effect=ParsedError):
        try:
            getattr(commands, f"handle_{words[0]}")(Namespace(quiet=False), None, words[1:])
            sys.exit(f"FAIL koji {words}")
        except ParsedError:
            pass
print("ok   koji", *words)

for words in calls("copr", "copr-cli"):
    setup_parser().parse_args(words)
print("ok   copr-cli", *words)

for release in ("5.7.1", "6.4.3", "7.2.3", "7.14.0"):
    text = rocsmith(f"sbom --rocm {release}")
    if fault := JsonStrictValidator(SchemaVersion.V1_6).validate_str(text):
        sys.exit(f"FAIL {release}: {fault}")
    components = json.loads(text)["components"]
    for purl in (it["purl"] for it in components if "purl" in it):
        PackageURL.from_string(purl)
    print(f"ok   the bill of {release}, with {len(components)} components")
