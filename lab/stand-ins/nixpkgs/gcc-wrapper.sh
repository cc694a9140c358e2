#!/opt/debian/usr/bin/bash
# shellcheck shell=bash
# gcc with the hardening that nixpkgs' wrapper adds by default. ROCm's clang has no such wrapper.
before=() after=()
on() { [[ " $HARDENING_DISABLE " != *" $1 "* && " $HARDENING_DISABLE " != *" all "* ]]; }

on fortify && before+=(-O2 -U_FORTIFY_SOURCE) && after+=("-D_FORTIFY_SOURCE=$(on fortify3 && echo 3 || echo 2)")
on stackprotector && before+=(-fstack-protector-strong)
on stackclashprotection && before+=(-fstack-clash-protection)
on format && before+=(-Wformat -Wformat-security -Werror=format-security)
on pic && before+=(-fPIC)
on strictoverflow && before+=(-fno-strict-overflow)
on zerocallusedregs && before+=(-fzero-call-used-regs=used-gpr)
on strictflexarrays1 && before+=(-fstrict-flex-arrays=1)
if [[ " $* " != *" -"[cES]" "* && $# -gt 1 ]]; then
    on relro && before+=("-Wl,-z,relro")
    on bindnow && before+=("-Wl,-z,now")
    after+=("-Wl,-rpath,$WRAPPER_RPATH")
fi
exec "/opt/debian/usr/bin/${0##*/}" --sysroot=/opt/debian "${before[@]}" "$@" "${after[@]}"
