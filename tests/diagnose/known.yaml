# Signature id: logs that must give that finding first. Each is our own, or from a run in the lab.
cf-protection-on-gpu:
  - "error: option 'cf-protection=branch' cannot be specified on this target"
cpu-option-on-gpu:
  - "clang++: error: unsupported argument 'large' to option '-mcmodel=' for target 'amdgcn-amd-amdhsa'"
  - "clang++-21: error: unsupported option '-fzero-call-used-regs=used-gpr' for target 'amdgcn-amd-amdhsa'"
  - "clang++-21: error: unsupported option '-mtls-dialect=' for target 'amdgcn-amd-amdhsa'"
  - "clang++: error: unsupported option '-fsplit-stack' for target 'amdgcn-amd-amdhsa'"
stack-protector-on-gpu:
  - "fatal error: error in backend: Cannot select: 0x55aa00112233: i64 = FrameIndex<0>"
stack-guard-in-gpu-link:
  - "lld: error: undefined symbol: __stack_chk_guard\n>>> referenced by /tmp/k-gfx90a-6c159c.o:(f(int))"
assertions-on-gpu:
  - "lld: error: undefined symbol: std::__glibcxx_assert_fail(char const*, int)"
  - "/usr/include/c++/14/span:279:2: error: reference to __host__ function '__glibcxx_assert_fail' in __host__ __device__ function"
fortify-on-gpu:
  - "lld: error: undefined hidden symbol: __memcpy_chk"
asan-without-xnack:
  - "clang++-21: error: ignoring '-fsanitize=address' option for offload arch 'gfx90a' as it is not currently supported there."
sanitizer-on-gpu:
  - "clang++-17: error: ignoring '-fsanitize=undefined' option as it is not currently supported for target 'amdgcn-amd-amdhsa' [-Werror,-Woption-ignored]"
ubsan-in-gpu-link:
  - "lld: error: undefined symbol: __ubsan_handle_add_overflow"
asan-in-gpu-link:
  - "lld: error: undefined hidden symbol: __asan_report_load4\n>>> referenced by /tmp/k-gfx90a-1.o:(k)"
gpu-asan-runtime-missing:
  - "clang++: error: AMDGPU address sanitizer runtime library (asanrtl) is not found."
clang-sanitizer-flag-to-gcc:
  - "CMake Error at CMakeTestCCompiler.cmake:67 (message):\n  It fails:\n    gcc: error: unrecognized command-line option '-shared-libsan'"
clang-flag-to-gcc:
  - "cc1plus: error: '-Wno-error=unused-command-line-argument': no option '-Wunused-command-line-argument'"
  - "g++: error: unrecognized command-line option '-Xarch_host'"
  - "gfortran: error: unrecognized command line option '--hip-link'"
  - "g++: error: unrecognized command-line option '--offload-compress'"
  - "g++: error: language hip not recognized"
linker-choice-to-gcc:
  - "collect2: fatal error: cannot find 'ld'\ncompilation terminated."
fortify-without-optimisation:
  - "features.h:435:4: error: _FORTIFY_SOURCE requires compiling with optimization (-O) [-Werror,-W#warnings]"
fortify-defined-twice:
  - "<command-line>: error: \"_FORTIFY_SOURCE\" redefined [-Werror]"
  - "<command line>:2:9: error: '_FORTIFY_SOURCE' macro redefined [-Werror,-Wmacro-redefined]"
format-security:
  - "f.c:2:1: error: format not a string literal and no format arguments [-Werror=format-security]"
hardening-flag-unused:
  - "clang++: error: -Wl,-z,now: 'linker' input unused [-Werror,-Wunused-command-line-argument]"
  - "clang++-21: error: argument unused during compilation: '-specs=/dev/null' [-Werror,-Wunused-command-line-argument]"
ubsan-vptr-in-shared-ptr:
  - "shared_ptr_base.h:1:9: runtime error: member call on address 0x10 which does not point to an object of type 'std::_Sp_counted_base<>'"
target-removed-from-compiler:
  - "clang-21: error: invalid target ID 'gfx940'; format is a processor name"
target-unknown-to-compiler:
  - "clang++-17: error: invalid target ID 'gfx11-generic'; format is a processor name"
  - "clang++-17: error: unsupported HIP gpu architecture: gfx1201"
target-misspelt:
  - "clang++-21: error: invalid target ID 'gfx1100:xnack+'; format is a processor name"
  - "clang++-21: error: invalid target ID 'gfx90a;gfx908'; format is a processor name"
target-with-and-without-feature:
  - "clang++-21: error: invalid offload arch combinations: 'gfx90a' and 'gfx90a:xnack+'"
assembly-for-another-target-id:
  - "k.s:9:3: error: .amdhsa_reserve_xnack_mask does not match target id"
target-left-to-detection:
  - "CMake Error at a.cmake:1 (message):\n  No GPU arch specified for this build."
  - "clang++-21: error: cannot determine amdgcn architecture: No AMD GPU detected in the system"
  - "CMake Error in CMakeLists.txt:\n  HIP_ARCHITECTURES is empty for target \"a\"."
target-refused-by-project:
  - "KeyError: 'gfx1103'"
  - "CMake Error at cmake/gpus.cmake:4 (message):\n  Unsupported GPU target: gfx803"
target-missing-from-headers:
  - "buffer.hpp:3:4: error: use of undeclared identifier 'CK_TILE_BUFFER_RESOURCE_3RD_DWORD'"
  - "include/rocwmma/gpus.hpp:7:1: error: static assertion failed: Unsupported architecture"
builtin-of-another-family:
  - "k.hip:4:9: error: '__builtin_amdgcn_mfma_f32_4x4x1f32' needs target feature mai-insts"
instruction-of-another-family:
  - "include/ck/utility/a.hpp:1:2: error: invalid operand for instruction"
  - "k.hip:4:9: error: instruction not supported on this GPU"
generated-objects-missing:
  - "clang++: error: no such file or directory: '/b/build_tmp/ops/L_256_4_0_gfx1103.o'"
gpu-not-built-for:
  - "rocBLAS error: Cannot read /usr/lib/TensileLibrary.dat: No such file or directory for GPU arch : gfx1036"
generic-target-needs-v6:
  - "fatal error: error in backend: gfx11-generic is only available on code object version 6 or better"
code-object-version-unknown:
  - "clang++-17: error: invalid integral value '7' in '-mcode-object-version=7'"
  - "clang++-17: error: cannot find ROCm device libraryfor ABI version 7; provide its path"
directive-of-another-version:
  - "k.s:1:1: error: unknown directive\n.hsa_code_object_isa"
compression-unknown:
  - "clang++-17: error: unsupported option '--offload-compress'"
compressed-bundle-unreadable:
  - "clang-offload-bundler: error: Failed to decompress input: unknown method"
kernel-database-stale:
  - "Queue 0x1 aborting with error : HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION: code: 0x29"
gpu-link-skipped:
  - "/usr/bin/ld: a.o:(.hipFatBinSegment+0x8): undefined reference to `__hip_fatbin'"
  - "a.o:a.hip:function __hip_module_ctor: error: undefined reference to '__hip_gpubin_handle_1f'"
  - "ld.lld: error: undefined hidden symbol: __hip_gpubin_handle_1f"
gpu-symbol-in-another-file:
  - "lld: error: undefined hidden symbol: twice(int)"
  - "lld: error: undefined hidden symbol:twice(int)"
gpu-call-to-another-file:
  - "ld.lld: error: relocation R_AMDGPU_REL32_HI cannot be used against symbol twice"
  - "error: <unknown>:0:0: in function k void (): unsupported call to function twice"
gpu-link-lacks-symbol:
  - "ld.lld: error: undefined hidden symbol: twice(int)\n>>> referenced by /tmp/k-gfx90a-1.o:(k)"
binary-over-2-gib:
  - "ld.lld: error: a.o:(.text+0x3): relocation R_X86_64_PC32 out of range: 2200000000 is not in [-2147483648, 2147483647]"
  - "a.cpp:(.text+0x3): relocation truncated to fit: R_AARCH64_PREL32 against `.bss'"
  - "a.o(.text+0x3): error: relocation overflow: reference to local symbol 3 in a.o"
lto-plugin-missing:
  - "/usr/bin/ld: /llvm/lib/LLVMgold.so: error loading plugin: no such file"
lto-of-two-compilers:
  - "ld.lld: error: a.o: Invalid record (Producer: 'LLVM21.1.8' Reader: 'LLVM 17.0.6')"
  - "/usr/bin/x86_64-linux-gnu-ld.bfd: gl.o: plugin needed to handle lto object"
  - "clang++-17: error: optimization flag '-ffat-lto-objects' is not supported [-Werror,-Wignored-optimization-argument]"
bitcode-given-to-gnu-ld:
  - "bc.o: file not recognized: file format not recognized"
runtime-crashes-after-lto:
  - "clinfo[7]: segfault at 8 ip 1 sp 2 error 4 in libhsakmt.so.1[3+4]"
executable-stack-refused:
  - "./t: error while loading shared libraries: libhiprtc.so.5: cannot enable executable stack as shared object requires"
executable-stack-implied:
  - "libhiprtc5.x86_64: W: executable-stack /usr/lib64/libhiprtc.so.5"
  - "/usr/bin/ld: warning: n.o: missing .note.GNU-stack section implies executable stack"
device-libs-missing:
  - "clang++-21: error: cannot find ROCm device library; provide its path via '--rocm-path'"
  - "clang-11: error: cannot find ROCm installation."
  - "clang: error: no such file or directory: 'ockl.amdgcn.bc'"
device-libs-of-another-llvm:
  - "fatal error: cannot open file '/usr/amdgcn/bitcode/ocml.bc': Invalid record (Producer: 'LLVM21.1.8' Reader: 'LLVM 17.0.6')"
noinline-macro:
  - "a.h:9:22: error: use of undeclared identifier 'noinline'"
header-uses-libcxx-internals:
  - "amd_math_functions.h:4:8: error: no template named '__numeric_type'"
macro-erases-stdlib-word:
  - "/usr/include/c++/16/format:4546:30: error: expected an identifier for the attribute name [-Wtemplate-body]\n 4546 |       [[__gnu__::__noinline__]]"
generated-assembly-refused:
  - "/b/build_tmp/ops/S_8_32_gfx942.s:1:1: error: operands are not valid for this GPU or mode"
  - "<instantiation>:2:1: error: operands are not valid for this GPU or mode"
generator-rejects-toolchain:
  - "FileNotFoundError: `amdclang++` either not found or not executable in any search path: /usr/bin"
cxx-library-missing:
  - "a.cpp:1:10: fatal error: 'cstdlib' file not found"
  - "ld.lld: error: unable to find library -lstdc++"
  - "/usr/bin/ld: cannot find -lstdc++: No such file or directory"
cxx-library-old:
  - "a.cpp:1:6: error: no member named 'filesystem' in namespace 'std'"
  - "a.cpp:1:10: fatal error: filesystem: No such file or directory"
cxx-runtime-old:
  - "./t: /lib64/libstdc++.so.6: version `GLIBCXX_3.4.30' not found (required by ./t)"
filesystem-library-missing:
  - "a.cpp:(.text+0x1): undefined reference to `std::filesystem::status(std::filesystem::path const&)'"
cstdint-no-longer-implied:
  - "core/inc/amd_elf_image.hpp:62:15: error: 'uint64_t' does not name a type"
python-too-old:
  - "Traceback (most recent call last):\nModuleNotFoundError: No module named 'dataclasses'\nCMake Error at CMakeLists.txt:9 (file):"
cmake-too-new:
  - "CMake Error at dep/CMakeLists.txt:3 (cmake_minimum_required):\n  Compatibility with CMake < 3.5 has been removed from CMake."
cmake-deprecation-is-error:
  - "CMake Deprecation Error at CMakeLists.txt:1 (cmake_minimum_required):"
cmake-too-old:
  - "CMake Error at CMakeLists.txt:3 (block):\n  Unknown CMake command \"block\"."
  - "CMake Error at CMakeLists.txt:3 (cmake_minimum_required):\n  CMake 3.28 or higher is required.  You are running version 3.26.5"
cmake-loses-prefix:
  - "CMake Error in CMakeLists.txt:\n  Imported target \"hip::host\" includes non-existent path\n\n    \"/include\""
out-of-memory:
  - "FAILED: [code=137] a.o"
  - "g++: fatal error: Killed signal terminated program cc1plus"
  - "make[2]: *** [a.o] Killed"
disk-full:
  - "fatal error: error in backend: IO failure on output stream: No space left on device"
command-too-long:
  - "OSError: [Errno 7] Argument list too long: 'clang++'"
download-failed:
  - "fatal: early EOF"
  - "wget: unable to resolve host address 'example.invalid'"
  - "fatal: unable to access 'https://example.invalid/a.git/': Could not resolve host: example.invalid"
  - "CMake Error at a-stamp/download-a.cmake:170 (message):"
pip-offline:
  - "WARNING: Retrying (Retry(total=4)) after connection broken by 'NewConnectionError'\nERROR: No matching distribution found for a"
rpath-refused:
  - "RPATH of binary /nix/store/a/lib/liba.so contains a forbidden reference to /build/"
  - "E: liba1: custom-library-search-path RUNPATH /opt/rocm/lib [usr/lib/liba.so.1]"
  - "ERROR   0001: file '/usr/lib64/liba.so.1' contains a standard runpath '/usr/lib64' in [/usr/lib64]"
dwz-fails:
  - "dwz: liba.so: Unknown debugging section .debug_addr\ndh_dwz: error: dwz -- liba.so returned exit code 1"
dwz-meets-dwarf5:
  - "dwz: liba.so: Unknown DWARF DW_FORM_0x25"
  - "dwz: liba.so: Unknown debugging section .debug_addr"
code-object-stripped:
  - ":1:elf.cpp :1 : InitElf: failed: null sections(STRTAB)"
strip-fails:
  - "strip: error: 'liba.a(k.bc)': The file was not recognized as a valid object file"
code-object-given-to-strip:
  - "*** ERROR: No build ID note found in /b/usr/lib64/k.hsaco"
  - "strip: Unable to recognise the architecture of the input file `b.hsaco'\ndh_strip: error: strip b.hsaco returned exit code 1"
hip-runtime-elsewhere:
  - "clang++-21: error: cannot find HIP runtime; provide its path via '--rocm-path'"
version-file-elsewhere:
  - "CMake Error at CMakeLists.txt:3 (file):\n  file failed to open for reading (No such file or directory):\n\n    /usr/.info/version"
vendor-path-missing:
  - "CMake Error at CMakeLists.txt:3 (message):\n  Could not find headers in '/opt/rocm/hsa/include'"
compiler-elsewhere:
  - "sh: 1: /opt/rocm/llvm/bin/clang++: not found"
  - "make: /usr/bin/amdclang++: No such file or directory"
clang-runtime-elsewhere:
  - "CMake Error at hip-config.cmake:1 (message):\n  clangrt builtins lib not found"
package-points-nowhere:
  - "CMake Error in CMakeLists.txt:\n  Imported target \"roc::rocprim\" includes non-existent path\n\n    \"/usr//usr/include\""
package-file-elsewhere:
  - "CMake Error at hip-config.cmake:1 (message):\n  File or directory /usr/hip/bin referenced by variable hip_BIN_INSTALL_DIR"
files-in-wrong-libdir:
  - "error: Installed (but unpackaged) file(s) found:\n   /usr/lib/libhipfft.so.0"
