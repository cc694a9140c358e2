# The version and the packing of GPU code.

generic-target-needs-v6:
  kind: code-object-version-mismatch
  match:
    - is only available on code object version \d+ or better
    - '(?i:generic.{0,40}requires? code object v(ersion )?6)'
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
    - "(unknown argument|unsupported option|Unknown command line argument):? '-+(m(no-)?code-object-v|amdhsa-code-object-version)"
    - '(rror|ERROR|FATAL).*(?i:(unsupported|unknown|invalid|incompatible|mismatch(ed)?) (in )?(amdhsa )?code.?object.?(metadata m\w+ )?version|code.?object.?(version|v\d)[^:]{0,20}(not supported|no longer supported|mismatch|: invalid choice))'
    - 'lld: error: .*(unsupported object file ABI version|ABI version \d is not supported|unknown abi version)'
    - '%cannot-find%\S*oclc_abi_version_\d+\.bc'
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
    - '%at%unknown directive'
  near: '\.(hsa_code_object_|amdgpu_hsa_kernel|amd_kernel_code_t|amdhsa_code_object_version)'
  cause: The assembly is written for a code object version that this assembler does not use.
  fix: Use the LLVM of the ROCm release that the sources belong to, or port the directives.
  evidence: https://github.com/ROCm/LLVM-AMDGPU-Assembler-Extra/issues/20

code-object-too-new-to-load:
  kind: code-object-version-mismatch
  role: symptom
  match:
    - '(PluginInterface|omptarget|AMDGPU).* error.*HSA_STATUS_ERROR_INVALID_CODE_OBJECT'
  suspected: true
  cause: The HSA runtime refused the GPU code. It says this of a code object version that is newer than itself, as version 6 is for ROCm before 6.3.
  fix: Compile and link with -mcode-object-version=5, or use a newer runtime.
  setting: |
    components:
      COMPONENT:
        flags:
          "-mcode-object-version=5": both
  evidence: https://github.com/ROCm/ROCR-Runtime/issues/321

compression-unknown:
  kind: offload-compression
  match:
    - error:.* (unsupported option|unknown argument):? '--(no-)?offload-compress
    - offload-bundler.* Unknown command line argument '--?compress
    - error:.* (Compression not supported|'--offload-compress'.*zstd)
    - "rror.*'--offload-compress' is not supported"
    - "error: argument unused during compilation: '--offload-compress"
    - '(bundler|clang).*LLVM was not built with LLVM_ENABLE_(ZSTD|ZLIB)'
  cause: This compiler cannot compress GPU code in this step. It is too old (clang 17 is), or was built without zstd and zlib.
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
    - 'Failed to decompress code object|could not decompress embedded file|Unknown compressing method|Compressed bundle header|cannot support compressed mode'
    - '(bundler|objdump|objcopy|roc-obj).*[Ee]rror.*(Src size is incorrect|CCOB)'
  cause: The tool cannot read this compressed offload bundle. It is of another LLVM version or lacks the compression library, or the file holds several bundles.
  fix: Use the tools of the LLVM that built the file, or build with --no-offload-compress.
  setting: *no-compression
  evidence: https://github.com/ROCm/llvm-project/issues/448

kernel-database-stale:
  kind: stale-kernel-database
  role: symptom
  match:
    - HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION
    - 'MIOpen.*(Invalid fields in table|no such column|file is not a database|database disk image is malformed)'
  suspected: true
  cause: A kernel used an address out of range, or MIOpen could not read a database. Bugs can do that; with MIOpen, a known cause is a kernel database (.kdb) from another release.
  fix: If MIOpen is involved, remove its .kdb files and its cache, and run again. Ship them only from the library's own release.
  by_default: Kernel databases come only from the library's own release.
  evidence: https://github.com/ROCm/MIOpen/issues/3023
