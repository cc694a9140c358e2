# The level `full`. A rule with `protects` adds nothing where the distro gives that protection already.
rules:
  floor-stack-protector:
    when: {hardening: full}
    protects: stack-protector
    add: -fstack-protector-strong
    reason: Every distro gets a stack canary.
    evidence: lab/policy
  floor-stack-clash:
    when: {hardening: full}
    protects: stack-clash
    add: -fstack-clash-protection
    reason: Every distro gets stack-clash protection.
    evidence: lab/policy
  floor-fortify:
    when: {hardening: full}
    protects: fortify
    add: -D_FORTIFY_SOURCE=2
    reason: Every distro gets glibc's buffer checks.
    evidence: lab/policy
  floor-fortify-level:
    when: {hardening: full, glibc: 2.34.., language: c cxx hip}
    match: -D_FORTIFY_SOURCE=2 -Wp,-D_FORTIFY_SOURCE=2
    replace: -D_FORTIFY_SOURCE=3
    reason: From glibc 2.34, level 3 also checks sizes that are known only at run time.
    evidence: lab/policy
  floor-assertions:
    when: {hardening: full}
    protects: assertions
    add: -D_GLIBCXX_ASSERTIONS
    reason: Every distro gets libstdc++'s bounds checks.
    evidence: lab/policy
  floor-cet:
    when: {hardening: full, arch: x86_64}
    protects: cfi
    add: -fcf-protection
    reason: Every distro gets CET's branch targets and shadow stack.
    evidence: lab/policy
  floor-bti:
    when: {hardening: full, arch: aarch64}
    protects: cfi
    add: -mbranch-protection=standard
    reason: Every distro gets branch targets and signed return addresses.
    evidence: lab/policy
  floor-format:
    when: {hardening: full}
    protects: format
    add: -Wformat -Werror=format-security
    reason: Every distro refuses format strings that are not literals.
    evidence: lab/policy
  floor-pie:
    when: {hardening: full, compiler: clang, language: c cxx hip}
    protects: pie
    add: -fPIC -pie
    reason: >-
      Whether clang makes position-independent programs is a choice of its builder, so we ask. CMake puts
      these flags on link lines too, and clang ignores -pie for a library.
    evidence: lab/policy
  floor-relro:
    when: {hardening: full}
    protects: relro
    add: -Wl,-z,relro
    reason: Every distro gets read-only relocations.
    evidence: lab/policy
  floor-bind-now:
    when: {hardening: full}
    protects: bind-now
    add: -Wl,-z,now
    reason: Every distro gets full RELRO.
    evidence: lab/policy
  floor-nx-stack:
    protects: nx-stack
    add: -Wl,-z,noexecstack
    prevents: executable-stack
    reason: ROCm embeds files through assembly with no stack note, which would make the stack executable.
    evidence: https://github.com/ROCm/clr/issues/22
