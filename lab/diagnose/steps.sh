#!/bin/sh
# What the scripts of this folder share.

die() {
    echo "FAIL $*" >&2
    exit 1
}

# fails NAME KIND FIX COMMAND...: the command fails, and its first finding has that kind and states that fix.
fails() {
    name=$1 kind=$2 fix=$3
    shift 3
    if "$@" >"$name.log" 2>&1; then die "$name: the build should have failed"; fi
    rocsmith diagnose "$name.log" --format json >"$name.json" || [ $? = 1 ]
    grep -m1 '"kind":' "$name.json" | grep -qF "\"$kind\"" || die "$name: $kind is not first in $name.json"
    grep -m1 '"fix":' "$name.json" | grep -qF -- "$fix" || die "$name: the fix does not say $fix"
    echo "ok   $name: $kind"
}

# builds NAME COMMAND...: the command succeeds, and its log gives no finding.
builds() {
    name=$1
    shift
    "$@" >"$name.log" 2>&1 || die "$name: the build failed; see $name.log"
    rocsmith diagnose "$name.log" >"$name.txt" || die "$name: a successful build has a finding"
    echo "ok   $name: builds, with no finding"
}
