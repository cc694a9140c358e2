# GPU targets and the code objects that are built for them.
version: 1
signatures:
  target-removed-from-compiler:
    kind: unsupported-target
    match:
      - (invalid target ID|unsupported (HIP|AMDGPU|offload) gpu architecture):? '?(?<it>gfx94[01])\b
    cause: The build names {it}, which newer compilers such as clang 21 have dropped and old ones never had.
    fix: >-
      Remove gfx940 and gfx941 from the target list.
      rocr-runtime 6.4 refers to their code by name, so there replace both by gfx942 in TARGET_DEVS (trap_handler/CMakeLists.txt and blit_shaders/CMakeLists.txt)
      and in the ocl_blit_object_ names in image/blit_kernel.cpp, and leave both out of -DTARGET_DEVICES.
    setting: |
      components:
        COMPONENT:
          edits:
            no-gfx940:  # one edit for each place
              file: FILE
              find: "gfx940;gfx941;"
              replace: "gfx942;gfx942;"
              reason: The compiler no longer knows these targets
    by_default: &resolved Targets are resolved per component, release and compiler.
    evidence: https://github.com/ROCm/MIVisionX/pull/1165

  target-unknown-to-compiler:
    kind: unsupported-target
    match:
      - invalid target ID:? '?(?<it>gfx(\d{1,2}[\da-f]{2}|\d+(-\d)?-generic))('|\s|$)
      - unsupported (HIP|AMDGPU|offload) gpu architecture:? '?(?<it>gfx(\d{1,2}[\da-f]{2}|\d+(-\d)?-generic))('|\s|$)
      - error:.* (unknown target CPU|invalid processor) '(?<it>gfx\w+)'
    cause: This compiler does not know {it}. Either it is older than the GPU, as when the system's clang is found before ROCm's, or the name is misspelt.
    fix: Use the clang of the same ROCm release, or remove {it} from GPU_TARGETS (AMDGPU_TARGETS in older releases).
    setting: &fewer-targets |
      targets: TARGETS  # without the one that fails
    by_default: *resolved
    evidence: https://github.com/rocm-arch/rocm-arch/issues/873

  target-misspelt:
    kind: bad-target-id
    match:
      - invalid target ID:? '(?<it>[\w:;,+ .-]*)'
      - unsupported (HIP|AMDGPU|offload) gpu architecture:? ?(?<it>[\w:;,+-]*)
    cause: Clang cannot take "{it}" as one target. That is a processor, then only features which that processor has, each with a sign, as in gfx90a:xnack+.
    fix: Give each target its own --offload-arch, separate a CMake list with quoted semicolons, and remove xnack or sramecc from GPUs that lack them (gfx1030 and gfx1100 have neither).
    setting: &plain-targets |
      targets: gfx90a,gfx1100  # your GPUs
    by_default: &checked A target list that clang would refuse is refused before any recipe is written.
    evidence: https://github.com/rocm-arch/rocm-arch/issues/589

  target-with-and-without-feature:
    kind: bad-target-id
    match:
      - "[Ii]nvalid offload arch combinations?: '?(?<it>gfx[\\da-f]+)"
    cause: The command names {it} both with and without a feature such as xnack. The second spelling may come from a HIP package of another release.
    fix: Spell each processor one way, either gfx90a alone or gfx90a:xnack+ with gfx90a:xnack-, and keep all ROCm packages on one release.
    setting: *plain-targets
    by_default: *checked
    evidence: https://github.com/rocm-arch/rocm-arch/issues/589

  assembly-for-another-target-id:
    kind: bad-target-id
    match:
      - 'error: \.(amdhsa|amdgcn)_\w+ .*does not match .*target id'
    cause: The assembly states one target, or one xnack or sramecc setting, and the assembler was given another.
    fix: Give the assembler the same target id, features included, and use the LLVM of the release that the sources belong to.
    evidence: https://github.com/ROCm/legacy-rocm-build/issues/1476

  target-left-to-detection:
    kind: bad-target-id
    match:
      - 'error: cannot determine (amdgcn|AMDGPU) architecture'
      - Failed to find a default HIP architecture|HIP_ARCHITECTURES is empty for target
      - 'No GPU arch specified|no AMD GPU architecture'
    cause: No target was named, and none could be detected, since the build machine has no GPU.
    fix: Name the targets with -DGPU_TARGETS=... (AMDGPU_TARGETS in older releases, CMAKE_HIP_ARCHITECTURES for CMake's HIP language), not "native".
    setting: *plain-targets
    by_default: *resolved
    evidence: https://github.com/ROCm/TheRock/issues/7841

  target-refused-by-project:
    kind: unsupported-target
    match:
      - (?i:unsupported (amd ?)?(gpu|gfx|offload)? ?(target|arch(itecture)?)s?(\(s\))?( \w+)?):? +'?(?<it>gfx[\w:+-]+)
      - '(rror|FATAL|ERROR).*\b(?<it>gfx\d[\da-f]+)''? (is )?(not (a )?supported|unsupported)'
      - 'FATAL.* Architecture (?<it>gfx[\w:+-]+) not supported'
      - 'KeyError: ''(?<it>gfx[\w:+-]+)'''
      - '(rror|FATAL).*(?i:(invalid|unknown|unrecognized) (amd ?gpu |gpu |gfx |rocm |hip )?(target|arch(itecture)?)s?):? +''?(?<it>gfx[\da-f]+)\b'
    cause: The project checks targets against a list of its own, and {it} is not on it.
    fix: Remove {it} from this component's GPU_TARGETS, or use a release that supports it.
    setting: *fewer-targets
    by_default: *resolved
    evidence: https://github.com/ROCm/TheRock/issues/1062

  target-missing-from-headers:
    kind: unsupported-target
    match:
      - 'error: .*CK_(TILE_)?BUFFER_RESOURCE_3RD_DWORD'
      - "error: no member named 'gfx\\w+' in 'Tensile\\w*::"
      - '(roc|hip|ck|ROC|HIP)\S*:\d+:\d+: error: .*(?i:(unsupported|unknown) (amd ?gpu |gpu |gfx |device |target )?(arch(itecture)?|target|gpu)\b|(arch(itecture)?|gpu) (is )?not supported)'
    cause: The sources have code only for the GPUs that they know, and one of the targets is not among them.
    fix: Remove the target that the log names, as in "when compiling for gfx90c", or use a release that supports it.
    setting: *fewer-targets
    by_default: *resolved
    evidence: https://github.com/ROCm/rocm-libraries/pull/9333

  builtin-of-another-family:
    kind: unsupported-target
    match:
      - "'__builtin_amdgcn_\\w+' needs target feature"
      - 'Cannot select: intrinsic %llvm\.amdgcn\.'
    cause: Code for one GPU family is compiled for a target of another. Some projects enable a family's sources when any target matches, and then build them for all.
    fix: Build one family at a time, or remove the target that lacks the feature. For composable_kernel since autumn 2024, pass a mixed list as -DGPU_ARCHS, not -DGPU_TARGETS.
    setting: |
      targets: cdna  # or another single family
    by_default: composable_kernel gets the variable that suits its release.
    evidence: https://github.com/ROCm/composable_kernel/issues/621

  instruction-of-another-family:
    kind: unsupported-target
    match:
      - '(\.(h|hpp|hip|cpp|cc|cu|cuh)|<inline asm>):\d+:\d+: error: .*(not supported on this GPU|not valid for this GPU)'
      - 'error: Illegal instruction detected: '
      - 'error: .*(is not supported on|requires) (subtarget|gfx\d)'
      - '(ck|ck_tile|rocprim|rocwmma)[/\\]\S*:\d+:\d+: error: invalid (operand for )?instruction'
    suspected: true
    cause: The source uses an instruction that one of the GPU targets does not have.
    fix: Remove the target that the log names, as in "when compiling for gfx1030", or use a release that supports it.
    setting: *fewer-targets
    by_default: *resolved
    evidence: https://github.com/ROCm/legacy-rocm-build/issues/2685

  generated-objects-missing:
    kind: unsupported-target
    role: symptom
    match:
      - "error: no such file or directory: '\\S*/ops/\\S*(?<it>gfx[\\da-f]+)\\S*\\.o'"
    suspected: true
    cause: hipBLASLt's ExtOp generators left no objects for {it}. They do so for a GPU that they do not support, but also after any other failure.
    fix: Look for an earlier error. If there is none, remove {it} from the targets or use a later release.
    setting: *fewer-targets
    by_default: *resolved
    evidence: https://github.com/ROCm/TheRock/issues/154

  gpu-not-built-for:
    kind: unsupported-target
    role: symptom
    match:
      - 'Cannot read .*TensileLibrary\S* .*for GPU arch'
      - hipErrorNoBinaryForGpu
    suspected: true
    cause: At run time, a library has no code for this machine's GPU. It was built without that target, or its kernel files are not installed.
    fix: Add the GPU that rocminfo names, with its xnack setting, to GPU_TARGETS, and rebuild the library.
    setting: |
      targets: TARGETS  # with this machine's GPU
    evidence: https://github.com/ROCm/hip/issues/2166

  generic-target-needs-v6:
    kind: code-object-version-mismatch
    match:
      - is only available on code object version \d+ or better
    cause: Generic targets need code object version 6, and the build asks for an older one.
    fix: Pass -mcode-object-version=6 throughout, or name concrete targets.
    setting: |
      components:
        COMPONENT:
          flags:
            "-mcode-object-version=6": both
    by_default: The code object version follows the targets.
    evidence: https://github.com/ROCm/hip-tests/issues/474

  code-object-version-unknown:
    kind: code-object-version-mismatch
    match:
      - cannot find ROCm device library ?for ABI version
      - invalid (integral )?value '\w*' in '-?-(mcode-object-version|amdhsa-code-object-version)
      - (rror|ERROR).* ([Uu]nsupported|[Uu]nknown|[Ii]nvalid) (AMDHSA )?[Cc]ode [Oo]bject [Vv]ersion
      - 'error: undefined (hidden |protected )?symbol: __oclc_ABI_version'
      - 'lld: error: incompatible ABI version'
      - "module flags? 'amd(gpu|hsa)_code_object_version': IDs have conflicting"
    cause: The compiler, the device libraries and the build do not agree on a code object version. Version 6 needs ROCm 6.3 or later.
    fix: Take the compiler and the device libraries from one release, or pass a version that both know, such as -mcode-object-version=5.
    setting: |
      components:
        COMPONENT:
          flags:
            "-mcode-object-version=5": both
    evidence: https://github.com/uxlfoundation/oneMath/issues/687

  directive-of-another-version:
    kind: code-object-version-mismatch
    match:
      - '\.[sS]:\d+:\d+: error: unknown directive'
    near: '\.(hsa_code_object_|amdgpu_hsa_kernel|amd_kernel_code_t|amdhsa_code_object_version)'
    cause: The assembly is written for a code object version that this assembler does not use.
    fix: Use the LLVM of the ROCm release that the sources belong to, or port the directives.
    evidence: https://github.com/ROCm/LLVM-AMDGPU-Assembler-Extra/issues/20

  compression-unknown:
    kind: offload-compression
    match:
      - error:.* (unsupported option|unknown argument):? '--(no-)?offload-compress
      - offload-bundler.* Unknown command line argument '--?compress
      - error:.* (Compression not supported|'--offload-compress'.*zstd)
    cause: This compiler cannot compress GPU code. It is too old (clang 17 is), or was built without zstd and zlib.
    fix: Remove --offload-compress (-DBUILD_OFFLOAD_COMPRESS=OFF where the project has that option), or use a newer clang.
    setting: &no-compression |
      components:
        COMPONENT:
          flags:
            "--offload-compress": drop
    by_default: Offload compression is decided with the targets and the compiler.
    evidence: https://github.com/llvm/llvm-project/pull/67162

  compressed-bundle-unreadable:
    kind: offload-compression
    match:
      - Failed to decompress input|Could not decompress embedded file
    cause: The tool cannot read this compressed offload bundle. It is of another LLVM version or lacks the compression library, or the file holds several bundles.
    fix: Use the tools of the LLVM that built the file, or build with --no-offload-compress.
    setting: *no-compression
    evidence: https://github.com/ROCm/llvm-project/issues/448

  kernel-database-stale:
    kind: stale-kernel-database
    role: symptom
    match:
      - HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION
    suspected: true
    cause: A kernel used an address out of range. Any kernel bug can do that; with MIOpen, a known cause is a kernel database (.kdb) from another release.
    fix: If MIOpen is involved, remove its .kdb files and run again. Ship them only from the library's own release.
    by_default: Kernel databases come only from the library's own release.
    evidence: https://github.com/ROCm/MIOpen/issues/3023
