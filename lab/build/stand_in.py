"""Reads plans on stdin, and prints what a stand-in must have for them. Run with lab/ on PYTHONPATH."""

import json
import sys
from pathlib import Path

from harness import nix, rpm
from harness.stand_ins import NIX_SCOPE, StandIn

plans = json.load(sys.stdin)["plans"]
distro, release = plans[0]["distro"], plans[0]["stack_release"]
built = {plan["component"] for plan in plans}
holders = [it["needs"] for plan in plans for it in plan["packages"]]
needs = [it for needs in (*holders, *(plan["build_needs"] for plan in plans)) for it in needs]
names = sorted({it["package"] for it in needs if it["built_by"] not in built})

if plans[0]["format"] == "nix":
    # No tarballs: a fetcher that runs fails, so the sources must be in the store already.
    Path(sys.argv[1]).write_text(nix.facts(release, {}))
    [llvm] = (it.name.removeprefix("llvm-") for it in Path("/usr/lib").glob("llvm-*"))
    for it in StandIn(distro, release).closure([*names, nix.CLANG]):
        entries = (entry.partition("/") for entry in it.debian)
        players = (name for name, _, suite in entries if suite in ("", "trixie"))
        print(f"{it.name.removeprefix(NIX_SCOPE)}={','.join(players)}".replace("@llvm@", llvm))
else:
    packages = StandIn(distro, release).closure(names)
    Path(sys.argv[1]).write_text(rpm._spec_of(packages))
    print("\n".join(it.name for it in packages))
