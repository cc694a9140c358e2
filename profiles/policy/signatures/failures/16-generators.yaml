# Tensile and the other kernel generators. They come before the GPU targets, whose messages they share.

generator-lacks-target:
  kind: unsupported-target
  match:
    - '\b[ALS]\x5f\w+\x5f(?<it>gfx(80\d|90[0246c]|101\d))\.s%at%'
  cause: hipBLASLt's ExtOp generators wrote assembly for {it}, a GPU that they do not support.
  fix: Remove {it} from hipBLASLt's targets.
  setting: |
    targets: TARGETS  # without the one that fails
  by_default: Targets are resolved per component, release and compiler.
  evidence: https://github.com/ROCm/hipBLASLt/issues/648

generated-assembly-refused:
  kind: tensile-misreads-toolchain
  match:
    - '(Cijk_|build_tmp/|/ops/[A-Z]_|[Tt]ensile\w*/|/assembly/)\S*\.s:\d+:\d+: error: '
    - '\b[A-Z]_\w+_gfx\w+\.s:\d+:\d+: error: '
    - '<instantiation>:\d+:\d+: error: .* this GPU'
    - '(Kernels\S*|Tensile\S*|/TENSILE/\S*)\.s%at%'
  suspected: true
  cause: >-
    Tensile wrote assembly that the assembler rejects. It picks instructions by probing the assembler and parsing its version,
    and misjudges both when the assembler prints any warning, is not AMD's clang, or is not the one that builds the result.
  fix: >-
    Make $ROCM_PATH/llvm/bin/clang++ and TENSILE_ROCM_ASSEMBLER_PATH the unwrapped clang of this ROCm release.
    `clang++ -x assembler -target amdgcn-amdhsa -mcpu=gfx90a -c /dev/null` must succeed and print nothing.
    With a clang that is not AMD's, patch Tensile's version detection. Dropping targets does not cure failed probes.
  setting: &assembler |
    components:
      COMPONENT:
        env:
          ROCM_PATH: DIR
          TENSILE_ROCM_ASSEMBLER_PATH: DIR/llvm/bin/clang++
  by_default: &checks-assembler On NixOS, the recipe checks that the assembler is silent before the build starts.
  evidence: https://github.com/ROCm/hipBLASLt/issues/1571

generator-misreads-version:
  kind: tensile-misreads-toolchain
  match:
    - 'error: +not a valid operand'
  near: 'v\x5fcvt\x5f(pk\x5f)?f32\x5f(bf8|fp8) .*op\x5fsel'
  suspected: true
  cause: Tensile chooses how to write these conversions by the compiler's version. It takes one that it cannot parse, as of a clang that is not AMD's, for 0.0.0.
  fix: Patch Tensile's version detection, use AMD's clang, or leave out the gfx12 targets.
  setting: *assembler
  evidence: https://github.com/ROCm/hipBLASLt/issues/2060

generator-probes-differ:
  kind: tensile-misreads-toolchain
  match:
    - Cached asm caps differ from derived
    - 'KeyError: ''(SupportedISA|Has(MFMA|WMMA|ExplicitCO|ExplicitNC|DirectToLds|AddLshl|SMulHi)\w*|MaxVmcnt|MaxLgkmcnt)'''
  suspected: true
  cause: Tensile probed the assembler for each GPU's instructions, and the answers are not those on record for AMD's clang of its release. Either this clang is another version, or every probe failed.
  fix: >-
    Run `clang++ -x assembler -target amdgcn-amdhsa -mcpu=gfx90a -c /dev/null`. If that succeeds in silence, the assembler is only another version:
    pass --ignore-asm-cap-cache to TensileCreateLibrary where it has that option, or use the clang of this ROCm release.
    If not, set TENSILE_ROCM_ASSEMBLER_PATH to an unwrapped clang++.
  cured_by: [ask-the-assembler]
  evidence: https://bugs.gentoo.org/953116

generator-rejects-toolchain:
  kind: tensile-misreads-toolchain
  match:
    - 'Error: .*((clang(\+\+)?|clang-offload-bundler|hipcc|hipconfig)''? (either not found or not|does not exist or is not) executable|is not a supported toolchain component)'
    - 'No assembler available; set TENSILE_ROCM_ASSEMBLER_PATH'
    - "Error: .*rocm_agent_enumerator'? either not found or not executable"
    - 'RuntimeError: (Failed to get version when calling|Unknown compiler \S*(clang|hipcc|\+\+))'
    - 'error: argument --(cxx-compiler|c-compiler|assembler): invalid choice'
    - 'ValueError: invalid literal for int\(\) with base 10: ''<unknown>'
    - '(?i:error: .*assembler (path )?\S* ?(is |was )?(not found|does not exist|not executable))'
  cause: Tensile looks for its own compiler and assembler, by name and under ROCM_PATH, and did not find the ones that it expects.
  fix: Point ROCM_PATH at a tree whose bin and llvm/bin hold this release's clang, also under the name amdclang++, and set TENSILE_ROCM_ASSEMBLER_PATH to it.
  setting: *assembler
  by_default: *checks-assembler
  cured_by: [chosen-tools]
  evidence: https://github.com/ROCm/rocm-libraries/issues/944

generator-has-no-assembler:
  kind: tensile-misreads-toolchain
  match:
    - '\b(TypeError: (expected str|sequence item|.*NoneType)|AttributeError: ''NoneType''|ValueError: invalid literal|AssertionError\b|IndexError: list index)'
  near: '\b(AssemblerPath|ClangOffloadBundlerPath|HipClangVersion|[aA]smCaps|compiler?Args|in (prepAsm|tryAssembler|getAsmCompileArgs|buildSourceCodeObjectFile))\b'
  suspected: true
  cause: Tensile failed while it used its toolchain's paths, version or abilities. It goes on without an error when it cannot find or probe a tool, and stops later.
  fix: Point ROCM_PATH at a tree whose llvm/bin holds this release's clang++ and clang-offload-bundler, and set TENSILE_ROCM_ASSEMBLER_PATH to that clang++.
  setting: *assembler
  by_default: *checks-assembler
  evidence: https://github.com/ROCm/rocm-libraries/issues/10083
