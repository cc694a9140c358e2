# How to tell each protection from a command line. `floor` ones are what the level `full` demands.
# A flag counts in any spelling: -Wp,-DX is -DX, and -Wl,-z,relro,-z,now is two flags.
protections:
  stack-protector:
    summary: A canary guards return addresses
    floor: true
    languages: c cxx hip fortran
    on: -fstack-protector-strong -fstack-protector-all
    off: -fno-stack-protector -fstack-protector -fstack-protector-explicit
  stack-clash:
    summary: Large stack frames are probed page by page
    floor: true
    languages: c cxx hip fortran
    on: -fstack-clash-protection
    off: -fno-stack-clash-protection
  fortify:
    summary: glibc checks buffer sizes
    floor: true
    languages: c cxx hip
    on: -D_FORTIFY_SOURCE=2 -D_FORTIFY_SOURCE=3
    off: -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE= -D_FORTIFY_SOURCE=0 -D_FORTIFY_SOURCE=1
    # glibc fortifies only optimised code, and goes by this macro.
    requires: [{on: -O*, off: -O0}]
    defeated_by: -U__OPTIMIZE__
  assertions:
    summary: libstdc++ checks indexes and preconditions
    floor: true
    languages: cxx hip
    on: -D_GLIBCXX_ASSERTIONS -D_GLIBCXX_ASSERTIONS=*
    off: -U_GLIBCXX_ASSERTIONS
  cfi:
    summary: The CPU checks indirect branches (CET, or BTI and PAC)
    floor: true
    languages: c cxx hip fortran
    on: -fcf-protection -fcf-protection=full -mbranch-protection=standard
    off: -fcf-protection=none -fcf-protection=branch -fcf-protection=return -mbranch-protection=none
  format:
    summary: A format string that is not a literal is an error
    floor: true
    languages: c cxx hip
    on: -Werror=format-security
    off: -Wno-format -Wno-format-security -Wno-error=format-security
    defeated_by: -w
  pie:
    summary: Programs load at a random address
    floor: true
    languages: c cxx hip link
    on: >-
      -pie -static-pie -specs=/usr/lib/rpm/redhat/redhat-hardened-ld
      --config=/usr/lib/rpm/redhat/redhat-hardened-clang.cfg
    off: -no-pie -nopie -Wl,-no-pie -Wl,--no-pie
    defeated_by: -static
    requires:
      - on: -fpic -fPIC -fpie -fPIE
        off: -fno-pic -fno-PIC -fno-pie -fno-PIE
        by_default: true
  relro:
    summary: Relocation data becomes read-only
    floor: true
    languages: link
    on: -Wl,-z,relro
    off: -Wl,-z,norelro
  bind-now:
    summary: Symbols are bound at load, so that all of that data can be
    floor: true
    languages: link
    on: -Wl,-z,now
    off: -Wl,-z,lazy
  nx-stack:
    summary: The stack cannot be executed
    floor: true
    languages: link
    on: -Wl,-z,noexecstack
    off: -Wl,-z,execstack
  zero-call-used-regs:
    summary: Functions clear the registers that they used
    languages: c cxx hip
    on: -fzero-call-used-regs=used* -fzero-call-used-regs=all*
    off: -fzero-call-used-regs=skip
  wrapping-overflow:
    summary: Signed overflow wraps
    languages: c cxx hip
    on: -fwrapv -fno-strict-overflow
    off: -fno-wrapv -fstrict-overflow
  strict-flex-arrays:
    summary: Trailing arrays of fixed size are checked too
    languages: c cxx hip
    on: -fstrict-flex-arrays=1 -fstrict-flex-arrays=2 -fstrict-flex-arrays=3
    off: -fstrict-flex-arrays=0
