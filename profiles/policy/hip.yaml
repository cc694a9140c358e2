# What a HIP compile does with a distro's flags. clang hands every flag to the GPU passes too, unless
# -Xarch_host stands before it. A scope has no effect in a language that has no GPU passes.
rules:
  host-cfi:
    match: -fcf-protection* -mbranch-protection*
    scope: host
    prevents: host-flag-reaches-device
    reason: GPUs have no such feature, and clang stops with an error.
    evidence: https://github.com/llvm/llvm-project/issues/86450
  host-stack:
    match: -fstack-protector* -fstack-clash-protection
    scope: host
    prevents: host-flag-reaches-device
    reason: GPU code has no stack guard. Before clang 18.1 the stack protector crashes the GPU back end.
    evidence: https://github.com/llvm/llvm-project/issues/83777
  host-assertions:
    match: -D_GLIBCXX_ASSERTIONS* -Wp,-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE*
    scope: host
    prevents: libstdcxx-assert-in-device
    reason: >-
      The assertion handler is a host function, so clang 17 refuses kernels that index a std::array.
      clang 21 accepts them and makes them many times larger.
    evidence: https://github.com/ROCm/composable_kernel/issues/1405
  no-device-assertions:
    when: {language: cxx hip}
    add: -D_GLIBCXX_NO_ASSERTIONS
    scope: device
    prevents: libstdcxx-assert-in-device
    reason: At -O0 a recent libstdc++ turns its assertions on by itself, for the GPU too.
    evidence: lab/policy
  host-fortify:
    match: -D_FORTIFY_SOURCE* -U_FORTIFY_SOURCE -Wp,-D_FORTIFY_SOURCE* -Wp,-U_FORTIFY_SOURCE*
    scope: host
    reason: The checked functions are glibc's, which GPU code cannot call.
    evidence: lab/policy
  host-code-generation:
    match: >-
      -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer -fasynchronous-unwind-tables -mtls-dialect=*
      -march=* -mtune=* -fzero-call-used-regs=* -ftrivial-auto-var-init=* -fwrapv -fno-strict-overflow
      -fstrict-flex-arrays=*
    scope: host
    prevents: host-flag-reaches-device
    reason: These are chosen for the CPU. In a GPU pass they are an error, or they change the kernels.
    evidence: lab/policy
  both-passes:
    match: -fexceptions -fPIC -ffile-prefix-map=* -fdebug-prefix-map=* -m64
    scope: both
    reason: Both passes must agree on these, and -Xarch_host refuses some of them.
    evidence: lab/policy
  driver-flags:
    match: -fuse-ld=* -fgpu-* -fno-gpu-* -mllvm *
    scope: both
    reason: The driver reads these, and would not see them behind -Xarch_host, which takes one word.
    evidence: lab/policy
  unknown-to-host:
    match: -f* -m*
    scope: host
    fallback: true
    prevents: host-flag-reaches-device
    reason: A distro chooses its flags for the CPU, so one that we have not seen stays away from the GPU.
    evidence: lab/policy

  quiet-unused-flags:
    when: {compiler: clang}
    wrap: [--start-no-unused-arguments, --end-no-unused-arguments]
    prevents: hardening-warning-is-error
    reason: >-
      CMake puts compile flags on link lines and the reverse. clang calls them unused there, which
      -Werror makes fatal.
    evidence: lab/policy
  clang-pie:
    when: {format: rpm, compiler: clang, language: c cxx hip}
    protects: pie
    add: -fPIC -pie
    reason: >-
      The distro asks for position-independent programs through a file that only its own compiler reads.
      These flags say so to any clang, on any machine.
    evidence: lab/policy
  no-gcc-specs:
    when: {compiler: clang, language: c cxx hip asm link}
    match: -specs=* -Wno-complain-wrong-lang
    drop: true
    prevents: hardening-warning-is-error
    reason: Only gcc reads these. clang warns about them, which -Werror makes fatal.
    evidence: lab/policy
  no-clang-config-for-gfortran:
    when: {format: rpm, toolchain: hip, language: c cxx hip fortran asm link}
    match: --config=/usr/lib/rpm/redhat/* --config /usr/lib/rpm/redhat/*
    drop: true
    prevents: clang-flag-reaches-gcc
    reason: gfortran compiles Fortran and may do a link, and refuses it. The rule clang-pie gives clang what it holds.
    evidence: https://github.com/ROCm/hipSOLVER/pull/30
  rdc-links-with-hip-driver:
    when: {flag: -fgpu-rdc, compiler: clang, language: c cxx hip}
    add: --hip-link
    prevents: rdc-device-link-missing
    reason: Relocatable GPU code is put together at link time, which only the HIP driver does.
    evidence: https://github.com/cms-sw/cmsdist/pull/8274
  no-tls-descriptors:
    when: {compiler: clang, compiler_version: ..18}
    match: -mtls-dialect=gnu*
    drop: true
    reason: clang has the option for x86 only from version 19. It is an optimisation, not a protection.
    evidence: lab/policy
  clang-17-cannot-zero-registers:
    when: {compiler: clang, compiler_version: "17"}
    waives: zero-call-used-regs
    verified: 5.7.1
    reason: With it, clang 17 crashes on a function that ends in a call through a pointer, as some of rocALUTION's do.
    evidence: https://github.com/llvm/llvm-project/issues/75168
  no-lto:
    when: {toolchain: hip, language: c cxx hip fortran asm link}
    match: -flto* -ffat-lto-objects
    drop: true
    prevents: lto
    reason: >-
      clang's bitcode needs a linker plugin that ROCm's LLVM may lack, does not mix with gcc's, and
      makes the big libraries' links run out of memory.
    evidence: https://github.com/ggml-org/llama.cpp/pull/4012
  no-lto-in-runtime:
    when: {component: rocr-runtime roct-thunk-interface clr, toolchain: host, language: c cxx asm link}
    match: -flto* -ffat-lto-objects
    drop: true
    prevents: lto
    reason: The runtime was reported to crash when built with LTO, for a cause that nobody found.
    evidence: https://github.com/InBetweenNames/gentooLTO/issues/588
