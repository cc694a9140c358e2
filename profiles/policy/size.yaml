# What keeps GPU code small. It ships inside the library, once for each target.
rules:
  no-gpu-debug-info:
    when: {variant: release, toolchain: hip, language: cxx hip, compiler: clang}
    add: -Xoffload-linker --strip-debug
    scope: both
    reason: >-
      The GPU code's debug information cannot be split off into a debug package. The GPU's linker drops it, which
      changes no instruction and holds against a later -g. The host keeps all of its own.
    evidence: lab/policy
  compress-gpu-code:
    when: {stack_rocm: 7.0.., toolchain: hip, language: cxx hip, compiler: clang, compiler_version: 19..}
    add: --offload-compress
    scope: both
    prevents: relocation-overflow
    reason: >-
      GPU code shrinks many times over, and the runtime unpacks it when it is first used. Uncompressed, the code for
      many GPUs can push a library's sections over 2 GiB apart, and the link then fails.
    evidence: https://github.com/ROCm/composable_kernel/issues/789
  compress-gpu-code-in-rocm-6:
    when:
      stack_rocm: 6.3..6.4
      distro: fedora rhel8 nixos
      toolchain: hip
      language: cxx hip
      compiler: clang
      compiler_version: 18..19
    add: --offload-compress
    scope: both
    prevents: relocation-overflow
    reason: >-
      These runtimes read what AMD's compiler of the same release compresses. Another clang may write a
      version of the format that they misread.
    evidence: https://github.com/ROCm/clr/issues/99
  no-compressed-generic-targets:
    when: {stack_rocm: 6.3..6.4, target: generic, language: cxx hip}
    match: --offload-compress
    drop: true
    prevents: offload-compression
    reason: Before ROCm 7.0, generic targets and compression do not work together.
    evidence: https://github.com/ROCm/legacy-rocm-build/issues/4602
  no-upstream-compression-in-rocm-6:
    when: {component: rocblas rocsolver, rocm: "6.4", stack_rocm: "6.4", compiler_version: 21..}
    options: {BUILD_OFFLOAD_COMPRESS: "OFF"}
    prevents: offload-compression
    reason: They compress by default, and the runtime of 6.4 then misses kernels that this clang compiled.
    evidence: Debian turns it off for rocSOLVER 6.4.3.
  no-compressed-rocsparse-in-rocm-6:
    when: {component: rocsparse, rocm: "6.4", stack_rocm: "6.4", distro: debian}
    options: {BUILD_WITH_OFFLOAD_COMPRESS: "OFF"}
    prevents: offload-compression
    reason: >-
      It compresses by default. With clang 17, which cannot, its CMake files stop. With clang 21, the runtime of 6.4
      misses kernels.
    evidence: The GPU code of Debian's librocsparse1 6.4.3 is not compressed.
