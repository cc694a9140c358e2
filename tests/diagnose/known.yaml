# Signature id: logs that must give that finding first. Each is our own, or from a run in the lab.
cf-protection-on-gpu:
  - "error: option 'cf-protection=branch' cannot be specified on this target"
cpu-option-on-gpu:
  - "error: invalid argument '-mfunction-return=' not allowed with 'amdgcn-amd-amdhsa'"
  - "clang++: error: 'amdgcn' does not support '-moutline-atomics'; flag ignored [-Werror,-Woption-ignored]"
  - "clang++: error: debug information option '-gz' is not supported for target 'amdgcn-amd-amdhsa'"
  - "clang++: error: unsupported argument 'large' to option '-mcmodel=' for target 'amdgcn-amd-amdhsa'"
  - "clang++-21: error: unsupported option '-fzero-call-used-regs=used-gpr' for target 'amdgcn-amd-amdhsa'"
  - "clang++-21: error: unsupported option '-mtls-dialect=' for target 'amdgcn-amd-amdhsa'"
  - "clang++: error: unsupported option '-fsplit-stack' for target 'amdgcn-amd-amdhsa'"
cpu-feature-on-gpu:
  - "error: option '-mnop-mcount' cannot be specified on this target\n1 error generated when compiling for gfx90a."
fpmath-on-gpu:
  - "error: unknown FP unit 'sse'"
cpu-name-on-gpu:
  - "error: unknown target CPU 'znver3'\nnote: valid target CPU values are: gfx600, gfx601"
stack-protector-on-gpu:
  - "call void @llvm.stackprotector(i8* %1, i8* addrspace(5)* %StackGuardSlot)\nLLVM ERROR: Broken function found"
  - "fatal error: error in backend: Cannot select: 0x55aa00112233: i64 = FrameIndex<0>"
stack-guard-in-gpu-link:
  - "lld: error: undefined symbol: __stack_chk_guard\n>>> referenced by /tmp/k-gfx90a-6c159c.o:(f(int))"
profiling-in-gpu-link:
  - "lld: error: undefined hidden symbol: __llvm_profile_runtime"
assertions-on-gpu:
  - "complex:7:7: error: __host__ __device__ function '__failed_assertion' cannot overload __host__ function '__failed_assertion'"
  - "c++config.h:9:3: error: __host__ function '__glibcxx_assert_fail' cannot overload __host__ __device__ function"
  - "lld: error: undefined symbol: std::__glibcxx_assert_fail(char const*, int)"
  - "/usr/include/c++/14/span:279:2: error: reference to __host__ function '__glibcxx_assert_fail' in __host__ __device__ function"
assertion-macro-on-gpu:
  - "array:9:2: error: reference to __host__ function 'abort' in __host__ __device__ function\nc++config.h:5:1: note: expanded from macro '__glibcxx_assert_impl'"
fortify-on-gpu:
  - "lld: error: undefined hidden symbol: __memcpy_chk"
asan-without-xnack:
  - "clang++-21: error: ignoring '-fsanitize=address' option for offload arch 'gfx90a' as it is not currently supported there."
sanitizer-needs-xnack:
  - "CMake Error at a.cmake:1 (message):\n  ASAN builds require xnack+ targets"
sanitizer-on-gpu:
  - "clang++-17: error: ignoring '-fsanitize=undefined' option as it is not currently supported for target 'amdgcn-amd-amdhsa' [-Werror,-Woption-ignored]"
ubsan-in-gpu-link:
  - "lld: error: undefined symbol: __ubsan_handle_add_overflow"
asan-in-gpu-link:
  - "lld: error: undefined hidden symbol: __tsan_read4"
  - "lld: error: undefined hidden symbol: __asan_report_load4\n>>> referenced by /tmp/k-gfx90a-1.o:(k)"
gpu-asan-runtime-missing:
  - "clang++: error: AMDGPU address sanitizer runtime library (asanrtl) is not found."
clang-sanitizer-flag-to-gcc:
  - "g++: error: unrecognized argument to '-fno-sanitize=' option: 'function'"
  - "CMake Error at CMakeTestCCompiler.cmake:67 (message):\n  It fails:\n    gcc: error: unrecognized command-line option '-shared-libsan'"
clang-flag-to-gcc:
  - "g++: error: unrecognized command-line option '-fopenmp=libomp'; did you mean '-fopenmp-simd'?"
  - "g++: error: unrecognized command-line option '--target=x86_64-linux-gnu'"
  - "cc1plus: error: unrecognized command line option '-Wno-gnu-anonymous-struct' [-Werror]"
  - "g++: error: unrecognized debug output level 'line-tables-only'"
  - "/usr/bin/ld: unrecognised emulation mode: llvm"
  - "cc1plus: error: '-Wno-error=unused-command-line-argument': no option '-Wunused-command-line-argument'"
  - "g++: error: unrecognized command-line option '-Xarch_host'"
  - "gfortran: error: unrecognized command line option '--hip-link'"
  - "g++: error: unrecognized command-line option '--offload-compress'"
  - "g++: error: language hip not recognized"
  - "g++: error: unrecognized command-line option '-fclang-abi-compat=17'"
linker-choice-to-gcc:
  - "collect2: fatal error: cannot find 'ld'\ncompilation terminated."
fortify-without-optimisation:
  - "features.h:435:4: error: _FORTIFY_SOURCE requires compiling with optimization (-O) [-Werror,-W#warnings]"
fortify-defined-twice:
  - "features.h:1:4: error: #warning _FORTIFY_SOURCE > 2 is treated like 2 on this platform [-Werror=cpp]"
  - "<command-line>: error: \"_FORTIFY_SOURCE\" redefined [-Werror]"
  - "<command line>:2:9: error: '_FORTIFY_SOURCE' macro redefined [-Werror,-Wmacro-redefined]"
format-checks-off:
  - "cc1plus: error: '-Wformat-security' ignored without '-Wformat' [-Werror=format-security]"
format-security:
  - "f.c:2:1: error: format string is not a string literal (potentially insecure)"
  - "f.c:2:1: error: format not a string literal and no format arguments [-Werror=format-security]"
fortify-adds-warnings:
  - "a.c:3:1: error: ignoring return value of 'ssize_t write(int, const void*, size_t)' declared with attribute 'warn_unused_result' [-Werror=unused-result]"
  - "/usr/include/bits/string_fortified.h:95:34: error: '__builtin_strncpy' output may be truncated [-Werror=stringop-truncation]"
hardening-flag-unused:
  - "clang++: error: -Wl,-z,now: 'linker' input unused [-Werror,-Wunused-command-line-argument]"
  - "clang++-21: error: argument unused during compilation: '-specs=/dev/null' [-Werror,-Wunused-command-line-argument]"
hardening-warning-unknown:
  - "error: unknown warning option '-Wtrampolines' [-Werror,-Wunknown-warning-option]"
ubsan-vptr-in-shared-ptr:
  - "shared_ptr_base.h:1:9: runtime error: member call on address 0x10 which does not point to an object of type 'std::_Sp_counted_base<>'"
target-removed-from-compiler:
  - "clang-21: error: invalid target ID 'gfx940'; format is a processor name"
target-unknown-to-compiler:
  - "clang-12: error: Invalid target ID: gfx1100 (A target ID is a processor name)"
  - "clang: error: failed to deduce triple for target architecture 'gfx1250'"
  - "clang++-17: error: invalid target ID 'gfx11-generic'; format is a processor name"
  - "clang++-17: error: unsupported HIP gpu architecture: gfx1201"
  - "error: Invalid chipset name: gfx1201"
processor-unknown-to-llvm:
  - "'gfx1201' is not a recognized processor for this target (ignoring processor)"
target-is-no-gpu:
  - "clang++: error: invalid target ID 'gfx000'; format is a processor name"
target-misspelt:
  - "MIOpen(HIP): Error [SetIsaName] 'amd_comgr_action_info_set_isa_name(a)' amdgcn-amd-amdhsa--gfx1030:xnack-: INVALID_ARGUMENT (2)"
  - "clang-12: error: Invalid target ID: gfx900:xnack (A target ID is a processor name)"
  - "clang++: error: no such file or directory: 'gfx1030'"
  - "/bin/sh: 1: gfx908: not found"
  - "clang++-21: error: invalid target ID 'gfx1100:xnack+'; format is a processor name"
  - "clang++-21: error: invalid target ID 'gfx90a;gfx908'; format is a processor name"
  - "error: unknown target CPU 'gfx900;gfx906'"
  - "'gfx906+sram-ecc' is not a recognized processor for this target (ignoring processor)"
  - "clang++-21: error: invalid target ID 'gfx1100 gfx1101'; format is a processor name"
target-with-and-without-feature:
  - "clang++-21: error: invalid offload arch combinations: 'gfx90a' and 'gfx90a:xnack+'"
assembly-for-another-target-id:
  - "k.s:1:16: error: target id 'amdgcn-amd-amdhsa--gfx900' does not match the specified one"
  - "ld.lld: error: incompatible xnack: k.o"
  - "k.s:9:3: error: .amdhsa_reserve_xnack_mask does not match target id"
target-left-to-detection:
  - "clang++: error: missing AMDGPU architecture for SYCL offloading"
  - "No valid AMD GPU target was either specified or found.\nmake: *** [a.o] Error 255"
  - "CMake Error at a.cmake:1 (message):\n  GPU_TARGETS is empty"
  - "CMake Error at a.cmake:1 (message):\n  No GPU arch specified for this build."
  - "clang++-21: error: cannot determine amdgcn architecture: No AMD GPU detected in the system"
  - "CMake Error in CMakeLists.txt:\n  HIP_ARCHITECTURES is empty for target \"a\"."
  - "clang++: error: joined argument expects additional value: '--offload-arch='"
target-refused-by-project:
  - "AssertionError: One of ['gfx1030'] is invalid or not supported by this library"
  - "CMake Error at a.cmake:1 (message):\n  The architecture gfx803 is not yet supported"
  - "ValueError: this library does not support target 'gfx906'"
  - "KeyError: 'gfx1103'"
  - "CMake Error at cmake/gpus.cmake:4 (message):\n  Unsupported GPU target: gfx803"
  - "RuntimeError: Unsupported ROCm device arch: gfx803"
  - "CMake Error at a.cmake:1 (message):\n  Target gfx803 is not in the list of supported GPUs"
  - "CMake Error at a.cmake:1 (message):\n  None of the detected ROCm architectures: gfx803 is supported."
  - "ValueError: 'gfx1103' is not in list"
  - "CMake Error at a.cmake:1 (message):\n  GPU_TARGETS has the unknown entry gfx803"
no-target-left:
  - "RuntimeError: This kernel only supports AMD MI300 GPUs"
  - "CMake Error at a.cmake:1 (message):\n  No supported GPU targets were selected"
  - "KeyError: (11, 5, 1)"
  - "ValueError: cannot build for this GPU. Supported architectures: ['gfx90a', 'gfx942']"
  - "k.s:4:5: error: Only Gfx9 ISA is supported"
target-asked-for:
  - "CMake Error at a.cmake:1 (message):\n  Please specify the GPUs with -DAMDGPU_TARGETS"
  - "RuntimeError: No ROCm architecture detected"
wavefront-size-unsupported:
  - "hip_runtime.h:4:2: error: HIP is not supported on this GPU ARCH with wavefront size 64"
  - "k.hip:4:1: error: static assertion failed due to requirement 'warp_size == 64'"
target-missing-from-headers:
  - "a.hpp:3:2: error: This kernel is only available on gfx942"
  - "buffer.hpp:3:4: error: use of undeclared identifier 'CK_TILE_BUFFER_RESOURCE_3RD_DWORD'"
  - "include/rocwmma/gpus.hpp:7:1: error: static assertion failed: Unsupported architecture"
  - "include/rocprim/a.hpp:2:6: error: wide atomics are not implemented for current architecture"
  - "a.hpp:2:2: error: this kernel is not supported on gfx10"
builtin-of-another-family:
  - "k.hip:4:9: error: 'tex2D<float>' is unavailable: The image/texture API not supported on the device"
  - "k.hip:4:9: error: always_inline function 'dot' requires target feature 'dot1-insts'"
  - "k.hip:4:9: error: '__builtin_amdgcn_mfma_f32_4x4x1f32' needs target feature mai-insts"
instruction-of-another-family:
  - "conv.s:7:1: error: instruction not supported on this GPU"
  - "include/ck/utility/a.hpp:1:2: error: invalid operand for instruction"
  - "k.hip:4:9: error: instruction not supported on this GPU"
  - "<inline asm>:1:2: error: xnack_mask register not available on this GPU"
  - "lld: error: <inline asm>:1:2: instruction not supported on this GPU"
inline-assembly-of-another-family:
  - "<inline asm>:1:20: error: not a valid operand.\nv_add_f32 v1 v1 v1 row_bcast:15"
  - "lld: error: a.o <inline asm>:1:20: invalid operand for instruction\nv_mov_b32_dpp v1, v2 row_bcast:15"
generated-objects-missing:
  - "clang++: error: no such file or directory: '/b/build_tmp/ops/L_256_4_0_gfx1103.o'"
gpu-not-built-for:
  - "rocBLAS error: Cannot read /usr/lib/rocblas/library/TensileLibrary.dat: Illegal seek"
  - "RuntimeError: HIP error: invalid device function"
  - "rocBLAS error: Cannot read /usr/lib/TensileLibrary.dat: No such file or directory for GPU arch : gfx1036"
  - "Error: The program ISA amdgcn-amd-amdhsa--gfx900 is not compatible with the device ISA amdgcn-amd-amdhsa--gfx1100"
generic-target-needs-v6:
  - "fatal error: error in backend: gfx11-generic is only available on code object version 6 or better"
code-object-version-unknown:
  - "clang-12: error: unknown argument: '-mcode-object-version=4'"
  - "TensileCreateLibrary: error: argument --code-object-version: invalid choice: 'V3'"
  - "clang: error: no such file or directory: '/amdgcn/bitcode/oclc_abi_version_600.bc'"
  - "clang++-17: error: invalid integral value '7' in '-mcode-object-version=7'"
  - "clang++-17: error: cannot find ROCm device libraryfor ABI version 7; provide its path"
directive-of-another-version:
  - "k.s:1:1: error: unknown directive\n.hsa_code_object_isa"
code-object-too-new-to-load:
  - "omptarget error: cannot load the image: HSA_STATUS_ERROR_INVALID_CODE_OBJECT"
compression-unknown:
  - "CMake Error at CMakeLists.txt:9 (message):\n  The option '--offload-compress' is not supported by this compiler"
  - "clang++-17: error: unsupported option '--offload-compress'"
compressed-bundle-unreadable:
  - "llvm-objdump: error: Compressed bundle header size too small"
  - "clang-offload-bundler: error: Failed to decompress input: unknown method"
kernel-database-stale:
  - "MIOpen Error: sqlite_db.cpp:9: SQLite prepare error: no such column: kernel_hash"
  - "Queue 0x1 aborting with error : HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION: code: 0x29"
gpu-link-skipped:
  - "ld: a.so: hidden symbol `__hip_gpubin_handle_1f' isn't defined\ncollect2: error: ld returned 1 exit status"
  - "/usr/bin/ld: a.o:(.hipFatBinSegment+0x8): undefined reference to `__hip_fatbin'"
  - "a.o:a.hip:function __hip_module_ctor: error: undefined reference to '__hip_gpubin_handle_1f'"
  - "ld.lld: error: undefined hidden symbol: __hip_gpubin_handle_1f"
gpu-symbol-in-another-file:
  - "lld: error: undefined hidden symbol: twice(int)"
  - "lld: error: undefined hidden symbol:twice(int)"
gpu-call-to-another-file:
  - "error: <unknown>:0:0: in function k void (): unsupported call to function twice"
gpu-link-lacks-symbol:
  - "ld.lld: error: undefined hidden symbol: twice(int)\n>>> referenced by /tmp/k-gfx90a-1.o:(k)"
rdc-differs-from-kokkos:
  - "desul/a.hpp:3:2: error: Relocatable device code mode incompatible with desul atomics configuration"
binary-over-2-gib:
  - "mold: error: a.o:(.text): relocation R_X86_64_PC32 against table out of range: 2200000000"
  - "ld.lld: error: a.o:(.eh_frame): PC offset is too large: 0x80001000"
  - "ld.lld: error: a.o:(.text+0x3): relocation R_X86_64_PC32 out of range: 2200000000 is not in [-2147483648, 2147483647]"
  - "a.cpp:(.text+0x3): relocation truncated to fit: R_AARCH64_PREL32 against `.bss'"
  - "a.o(.text+0x3): error: relocation overflow: reference to local symbol 3 in a.o"
lto-plugin-missing:
  - "/usr/bin/ld: /llvm/lib/LLVMgold.so: error loading plugin: no such file"
lto-of-two-compilers:
  - "clang++: error: optimization flag '-fno-fat-lto-objects' is not supported [-Werror,-Wignored-optimization-argument]"
  - "/usr/bin/x86_64-linux-gnu-ld.bfd: gl.o: plugin needed to handle lto object"
  - "clang++-17: error: optimization flag '-ffat-lto-objects' is not supported [-Werror,-Wignored-optimization-argument]"
lto-step-fails:
  - "lto1: internal compiler error: in read_cgraph_and_symbols"
  - "a.h:1:8: error: type 'struct A' violates the C++ One Definition Rule [-Werror=odr]"
bitcode-given-to-gnu-ld:
  - "ld.lld: error: liba.a(k.o): not an ELF file"
  - "bc.o: file not recognized: file format not recognized"
runtime-crashes-after-lto:
  - "clinfo[7]: segfault at 8 ip 1 sp 2 error 4 in libhsakmt.so.1[3+4]"
executable-stack-refused:
  - "ld.lld: error: n.o: requires an executable stack, but -z execstack is not specified"
  - "./t: error while loading shared libraries: libhiprtc.so.5: cannot enable executable stack as shared object requires"
executable-stack-implied:
  - " * QA Notice: The following files contain writable and executable sections"
  - "libhiprtc5.x86_64: W: executable-stack /usr/lib64/libhiprtc.so.5"
  - "/usr/bin/ld: warning: n.o: missing .note.GNU-stack section implies executable stack"
device-libs-missing:
  - "CMake Warning at utils.cmake:68 (message):\n  BITCODE_DIR not located during path search.\nCMake Error at CMakeLists.txt:85 (message):\n  Configuration halted."
  - "clang-11: error: cannot find device library for gfx1010."
  - "make[2]: *** No rule to make target '/usr/amdgcn/bitcode/ockl.bc', needed by 'a'.  Stop."
  - "CMake Error at a.cmake:1 (message):\n  Could not find list of device libraries"
  - "clang++-21: error: cannot find ROCm device library; provide its path via '--rocm-path'"
  - "clang-11: error: cannot find ROCm installation."
  - "clang: error: no such file or directory: 'ockl.amdgcn.bc'"
  - "INTERNAL: bitcode module not found at ./opencl.bc"
  - "clang: error: no library 'libomptarget-amdgpu.bc' found in the default clang lib directory or in LIBRARY_PATH"
  - "CMake Error at a.cmake:1 (find_package):\n  By not providing \"FindAMDDeviceLibs.cmake\" in CMAKE_MODULE_PATH this"
device-libs-not-linked:
  - "lld: error: undefined hidden symbol: __ockl_get_local_id"
bitcode-of-another-llvm:
  - "ld.lld: error: a.o: Invalid record (Producer: 'LLVM21.1.8' Reader: 'LLVM 17.0.6')"
  - "lld: error: Unknown attribute kind (91) (Producer: 'LLVM21.1.8' Reader: 'LLVM 17.0.6')"
device-libs-of-another-llvm:
  - "fatal error: cannot open file '/usr/amdgcn/bitcode/ocml.bc': Invalid record (Producer: 'LLVM21.1.8' Reader: 'LLVM 17.0.6')"
noinline-macro:
  - "a.h:9:22: error: use of undeclared identifier 'noinline'"
header-uses-libcxx-internals:
  - "amd_math_functions.h:4:8: error: no template named '__numeric_type'"
macro-erases-stdlib-word:
  - "/usr/include/c++/v1/__ranges/join_view.h:9:3: error: declaration does not declare anything\ndevice_library_decls.h:1:9: note: expanded from macro '__local'"
  - "/usr/include/c++/16/format:4546:30: error: expected an identifier for the attribute name [-Wtemplate-body]\n 4546 |       [[__gnu__::__noinline__]]"
generator-lacks-target:
  - "/b/ops/L_256_4_0_gfx1010.s:2:3: error: unknown directive"
generated-assembly-refused:
  - "/b/build_tmp/ops/S_8_32_gfx942.s:1:1: error: operands are not valid for this GPU or mode"
  - "<instantiation>:2:1: error: operands are not valid for this GPU or mode"
generator-misreads-version:
  - "error: not a valid operand.\nv_cvt_f32_bf8 v1, v2 op_sel:[0,0]"
generator-rejects-toolchain:
  - "ValueError: No assembler available; set TENSILE_ROCM_ASSEMBLER_PATH to clang"
  - "RuntimeError: Unknown compiler /usr/bin/clang++"
  - "FileNotFoundError: `amdclang++` either not found or not executable in any search path: /usr/bin"
generator-has-no-assembler:
  - "assert self.asmCaps[\"SupportedISA\"]\nAssertionError"
  - "print(' '.join(compileArgs))\nTypeError: sequence item 0: expected str instance, NoneType found"
generator-assembler-failed:
  - "subprocess.CalledProcessError: Command '['/b/assembly/asm-new.sh', 'k']' returned non-zero exit status 1."
cxx-library-missing:
  - "a.cpp:1:10: fatal error: 'unordered_map' file not found"
  - "ld.lld: error: cannot open crtbeginS.o: No such file or directory"
  - "a.cpp:1:10: fatal error: 'cstdlib' file not found"
  - "ld.lld: error: unable to find library -lstdc++"
  - "/usr/bin/ld: cannot find -lstdc++: No such file or directory"
  - "a.cpp:1:10: fatal error: bits/c++config.h: No such file or directory"
cxx-library-old:
  - "a.cpp:1:6: error: no member named 'filesystem' in namespace 'std'"
  - "a.cpp:1:10: fatal error: filesystem: No such file or directory"
cxx-library-ancient:
  - "/usr/include/c++/4.8.5/type_traits:9:1: error: expected ';'"
  - "a.h:5:2: error: Could not find system header \"<filesystem>\""
  - "a.cpp:3:9: error: no member named 'for_each_n' in namespace 'std'"
  - "ld.lld: error: unable to find library -lstdc++fs"
cxx-headers-of-two-gccs:
  - "g++/bits/move.h:4:3: error: unknown type name '_GLIBCXX20_CONSTEXPR'"
cxx-runtime-old:
  - "ld: b.o: more undefined references to `std::__throw_bad_array_new_length()' follow"
  - "a.cpp:(.text+0x1): undefined reference to `std::__throw_bad_array_new_length()'"
  - "./t: /lib64/libstdc++.so.6: version `GLIBCXX_3.4.30' not found (required by ./t)"
  - "ImportError: liba.so: undefined symbol: _ZSt28__throw_bad_array_new_lengthv"
filesystem-library-missing:
  - "ld: a.o: undefined reference to symbol '_ZNSt10filesystem6statusERKNS_4pathE'"
  - "ImportError: liba.so: undefined symbol: _ZNSt10filesystem6statusERKNS_4pathE"
  - "a.cpp:(.text+0x1): undefined reference to `std::filesystem::status(std::filesystem::path const&)'"
cstdint-no-longer-implied:
  - "core/inc/amd_elf_image.hpp:62:15: error: 'uint64_t' does not name a type"
header-named-by-gcc:
  - "a.h:8:6: error: 'deque' in namespace 'std' does not name a template type\na.h:2:1: note: 'std::deque' is defined in header '<deque>'; did you forget to '#include <deque>'?"
header-no-longer-implied:
  - "/b/rocblas/a.cpp:2:3: error: use of undeclared identifier 'UINT_MAX'"
  - "rocm_smi/a.h:3:1: error: 'uintptr_t' does not name a type"
  - "MIOpen/src/a.cpp:3:1: error: 'numeric_limits' is not a member of 'std'"
  - "/build/source/src/a.cpp:3:1: error: unknown type name 'uint16_t'"
  - "rocFFT/a.h:3:9: error: no member named 'min_element' in namespace 'std'"
  - "share/rpp/a.h:3:9: error: no member named 'setprecision' in namespace 'std'"
  - "rccl/a.cc:3:9: error: 'PATH_MAX' was not declared in this scope"
python-too-old:
  - "TypeError: 'type' object is not subscriptable"
  - "ImportError: cannot import name 'Literal' from 'typing'"
  - "CMake Error at a.cmake:1 (message):\n  Could NOT find Python3: Found unsuitable version \"3.6.8\", but required is\n  at least \"3.8\""
  - "Traceback (most recent call last):\nModuleNotFoundError: No module named 'dataclasses'\nCMake Error at CMakeLists.txt:9 (file):"
  - "TypeError: unsupported operand type(s) for |: 'ABCMeta' and 'NoneType'"
  - "TypeError: zip() takes no keyword arguments"
  - "AttributeError: module 'enum' has no attribute 'StrEnum'"
  - "RuntimeError: this script requires Python 3.9 or newer"
python-syntax-too-new:
  - "    if (found := search(a)):\nSyntaxError: invalid syntax"
  - "SyntaxError: f-string: unmatched '['"
cmake-too-new:
  - "CMake Error at a.cmake:1 (exec_program):\n  The exec_program command should not be called; see CMP0153."
  - "CMake Error at dep/CMakeLists.txt:3 (cmake_minimum_required):\n  Compatibility with CMake < 3.5 has been removed from CMake."
cmake-deprecation-is-error:
  - "CMake Deprecation Error at CMakeLists.txt:1 (cmake_minimum_required):"
cmake-too-old:
  - "cmake -E env: unknown option '--'\nmake: *** [all] Error 1"
  - "CMake Error at a.cmake:1 (file):\n  file does not recognize sub-command REAL_PATH"
  - "CMake Error at a.cmake:1 (if):\n  if given arguments:\n    \"A\" \"VERSION_GREATER_EQUAL\" \"7\"\n  Unknown arguments specified"
  - "CMake Error at CMakeLists.txt:3 (block):\n  Unknown CMake command \"block\"."
  - "CMake Error at CMakeLists.txt:3 (cmake_minimum_required):\n  CMake 3.28 or higher is required.  You are running version 3.26.5"
  - "CMake Error at a.cmake:1 (target_compile_features):\n  target_compile_features specified unknown feature \"cxx_std_20\" for target \"a\"."
  - "CMake Error: Unknown argument --fresh"
cmake-loses-prefix:
  - "CMake Error in CMakeLists.txt:\n  Imported target \"hip::host\" includes non-existent path\n\n    \"/include\""
out-of-memory:
  - "link.sh: line 12: 4321 Killed                  $TOOL -o out.bc in.bc"
  - "Killed"
  - "g++: fatal error: cannot execute 'cc1plus': vfork: Cannot allocate memory"
  - "FAILED: [code=137] a.o"
  - "g++: fatal error: Killed signal terminated program cc1plus"
  - "make[2]: *** [a.o] Killed"
  - "slurmstepd: error: Detected 1 oom_kill event in StepId=1.batch."
  - "ERROR: a/BUILD:1:1: Compiling k.cc failed: (Killed): clang failed"
disk-full:
  - "Error: not enough disk space for the build"
  - "fatal error: error in backend: IO failure on output stream: No space left on device"
command-too-long:
  - "make[2]: /bin/sh: Argument list too long\nmake[2]: *** [a.so] Error 127"
  - "OSError: [Errno 7] Argument list too long: 'clang++'"
  - "FAILED: a.co\nThe command line is too long."
process-limit:
  - "OSError: [Errno 24] Too many open files"
download-failed:
  - "CMake Error at a.cmake:1 (message):\n  Failed to download the test matrices"
  - "FAILED: dep-prefix/src/dep-stamp/dep-download"
  - "fatal: early EOF"
  - "wget: unable to resolve host address 'example.invalid'"
  - "fatal: unable to access 'https://example.invalid/a.git/': Could not resolve host: example.invalid"
  - "CMake Error at a-stamp/download-a.cmake:170 (message):"
  - "ERROR: java.io.IOException: Error downloading [https://example.invalid/a.zip] to /b/a.zip"
  - "CMake Error at a.cmake:1 (message):\n  No internet connection."
pip-offline:
  - "WARNING: Retrying (Retry(total=4)) after connection broken by 'NewConnectionError'\nERROR: No matching distribution found for a"
rpath-refused:
  - " * QA Notice: The following files contain insecure RUNPATHs"
  - "RPATH of binary /nix/store/a/lib/liba.so contains a forbidden reference to /build/"
  - "E: liba1: custom-library-search-path RUNPATH /opt/rocm/lib [usr/lib/liba.so.1]"
  - "ERROR   0001: file '/usr/lib64/liba.so.1' contains a standard runpath '/usr/lib64' in [/usr/lib64]"
  - "* WARNING: 'check-rpaths' detected a broken RPATH OR RUNPATH and will cause\nerror: Bad exit status from /tmp/a (%install)"
dwz-fails:
  - "dwz: liba.so: Unknown debugging section .debug_addr\ndh_dwz: error: dwz -- liba.so returned exit code 1"
dwz-meets-dwarf5:
  - "dwz: liba.so: DWARF version 5 in .debug_info unhandled"
  - "dwz: liba.so: Unknown DWARF DW_FORM_0x25"
  - "dwz: liba.so: Unknown debugging section .debug_addr"
code-object-stripped:
  - ":1:elf.cpp :1 : InitElf: failed: null sections(STRTAB)"
library-damaged-by-strip:
  - "./t: error while loading shared libraries: liba.so: ELF load command address/offset not page-aligned"
strip-fails:
  - "dh_strip: error: strip --strip-debug debian/a/liba.a returned exit code 1"
  - "strip: error: 'liba.a(k.bc)': The file was not recognized as a valid object file"
code-object-given-to-strip:
  - "*** ERROR: No build ID note found in /b/usr/lib64/k.hsaco"
  - "strip: Unable to recognise the architecture of the input file `b.hsaco'\nerror: Bad exit status from /tmp/a (%install)"
hip-runtime-elsewhere:
  - "CMake Error at CMakeDetermineHIPCompiler.cmake:1 (message):\n  Failed to find HIP root directory."
  - "clang++-21: error: cannot find HIP runtime; provide its path via '--rocm-path'"
version-file-elsewhere:
  - "CMake Error at CMakeLists.txt:3 (file):\n  file failed to open for reading (No such file or directory):\n\n    /usr/.info/version"
  - "ERROR: ROCm version file not found in ['include/rocm_version.h']"
  - "CMake Error at a.cmake:3 (file):\n  file failed to open for reading (No such file or directory):\n\n    /usr/include/rocm-core/rocm_version.h"
vendor-path-missing:
  - "CMake Error at CMakeLists.txt:3 (message):\n  Could not find headers in '/opt/rocm/hsa/include'"
compiler-elsewhere:
  - "Can't exec \"/usr/llvm/bin/clang++\": No such file or directory at hipconfig line 1."
  - "CMake Error at CMakeLists.txt:4 (project):\n  The CMAKE_CXX_COMPILER:\n    /usr/bin/hipcc\n  is not a full path to an existing compiler tool."
  - "sh: 1: /opt/rocm/llvm/bin/clang++: not found"
  - "make: /usr/bin/amdclang++: No such file or directory"
  - "Can't exec \"/clang\": No such file or directory at /a/bin/hipcc.pl line 1."
clang-runtime-elsewhere:
  - "ld.lld: error: cannot open /usr/lib/clang/17/lib/linux/libclang_rt.builtins-x86_64.a: No such file or directory"
  - "CMake Error at hip-config.cmake:1 (message):\n  clangrt builtins lib not found"
  - "/usr/bin/ld: cannot find -lclang_rt.builtins-x86_64"
clang-headers-elsewhere:
  - "<built-in>:1:10: fatal error: '__clang_hip_runtime_wrapper.h' file not found"
bazel-assumes-layout:
  - "ROCm Configuration Error: Cannot find rocm library rocblas"
bazel-lacks-headers:
  - "ERROR: a/BUILD:1:1: Compiling k.cu.cc failed: undeclared inclusion(s) in rule '//a:k':\n  '/opt/rocm-6.0.0/llvm/lib/clang/17/include/stddef.h'"
package-points-nowhere:
  - "ERROR: noBrokenSymlinks: the symlink /nix/store/a-rocprim/rocprim/include points to a missing target"
  - "CMake Error in CMakeLists.txt:\n  Imported target \"roc::rocprim\" includes non-existent path\n\n    \"/usr//usr/include\""
package-file-elsewhere:
  - "CMake Error at hip-config.cmake:1 (message):\n  File or directory /usr/hip/bin referenced by variable hip_BIN_INSTALL_DIR"
files-in-wrong-libdir:
  - "error: Installed (but unpackaged) file(s) found:\n   /usr/lib/libhipfft.so.0"
library-path-fixed:
  - "make[2]: *** No rule to make target '/usr/lib/libamdhip64.so', needed by 'a'.  Stop."
header-moved:
  - "a.h:1:2: error: \"This file is deprecated. Use file from include path /opt/rocm-ver/include/\""
  - "a.cpp:1:10: fatal error: 'rocblas.h' file not found"
  - "a.h:1:2: error: \"hip_runtime.h has moved to /opt/rocm/include/hip\""
  - "a.cpp:1:10: fatal error: 'hiprand_kernel.h' file not found"
opt-rocm-missing:
  - "CMake Error at CMakeLists.txt:3 (include):\n  include could not find requested file:\n\n    /opt/rocm/cmake/FindHIP.cmake"
  - "sh: 1: /opt/rocm/bin/hipify-perl: not found"
  - "CMake Error at cmake_install.cmake:1 (file):\n  file INSTALL cannot make directory \"/opt/rocm/lib\": Permission denied."
rocm-prefix-unknown:
  - "OSError: ROCM_HOME environment variable is not set."
  - "CMake Error at a.cmake:1 (message):\n  No ROCm installation found."
local-macro-in-libcxx:
  - "/usr/include/c++/v1/__ranges/join_view.h:9:8: error: expected ')'"
generator-probes-differ:
  - "KeyError: 'SupportedISA'"
  - "Tensile::FATAL: Cached asm caps differ from derived asm caps for (9, 0, 6)"
fetched-project-failed:
  - "CMake Error at FetchContent.cmake:1 (message):\n  Build step for rocm-cmake failed: 2"
  - "CMake Error at /usr/share/cmake/Modules/FetchContent.cmake:9 (message):\n  Build step for googletest failed: 2"
kernel-compile-fails:
  - "fatal error: too many errors emitted, stopping now [-ferror-limit=]\n  what():  /b/MIOpen/src/hipoc_program.cpp:300: Code object build failed. Source: naive_conv.cpp"
  - "/tmp/comgr-1a/input/k.cpp:1:10: fatal error: 'type_traits' file not found"
  - "/tmp/comgr-1a2b3c/input/CompileSource:1:10: fatal error: 'rocprim/rocprim_version.hpp' file not found"
  - "MIOpen(HIP): Error [Compile] 'hiprtcCompileProgram(prog.get())' k.cpp: HIPRTC_ERROR_COMPILATION (6)"
  - "MIOpen Error: a.cpp:9: Code object build failed. Source: k.cl"
library-missing-at-start:
  - "./rocminfo: error while loading shared libraries: libhsa-runtime64.so.1: cannot open shared object file: No such file or directory"
library-opened-by-name:
  - "tracer: Loading 'libwrapper64.so' failed, (null)"
  - "OSError: libnuma.so: cannot open shared object file: No such file or directory"
  - "Fail to open libdrm_amdgpu.so: libdrm_amdgpu.so: cannot open shared object file: No such file or directory"
  - "Error: Failed to load libamd_comgr.so.2"
edit-text-gone:
  - "rocsmith: the text of the edit no-tests is gone"
patch-already-applied:
  - "Reversed (or previously applied) patch detected!  Skipping patch.\n1 out of 1 hunk ignored"
patch-rejected:
  - "rocsmith: the first patch of debian/patches/series does not apply"
  - "patching file CMakeLists.txt\nHunk #1 FAILED at 7."
  - "can't find file to patch at input line 4"
  - "error: patch failed: a.txt:1"
  - "substituteStream() in derivation a-1: ERROR: pattern /opt/x doesn't match anything in file 'CMakeLists.txt'"
file-to-edit-gone:
  - "sed: can't read src/a.cmake: No such file or directory\nerror: Bad exit status from /var/tmp/rpm-tmp.a (%prep)"
submodule-empty:
  - "ninja: error: '/b/base/half/CMakeLists.txt', needed by 'a.json', missing and no known rule to make it"
  - "CMake Error at CMakeLists.txt:9 (add_subdirectory):\n  The source directory\n    /b/rocRAND/hipRAND\n  does not contain a CMakeLists.txt file."
  - "CMake Error at a.cmake:9 (message):\n  No download info given for 'json-download' and its source\n  directory:"
  - "a.cpp:1:10: fatal error: third_party/json/json.hpp: No such file or directory"
sibling-folder-missing:
  - "CMake Error at CMakeLists.txt:9 (add_subdirectory):\n  add_subdirectory given source \"../../shared/origami\" which is not an existing\n  directory."
version-from-git:
  - "fatal: not a git repository (or any of the parent directories): .git\nCMake Error at utils.cmake:9 (list):\n  list index: 1 out of range (-1, 0)"
files-not-listed:
  - "error: Installed (but unpackaged) file(s) found:\n   /usr/bin/rocm_agent_enumerator"
files-left-in-debian-tmp:
  - "dh_missing: warning: usr/bin/a exists in debian/tmp but is not installed to anywhere \ndh_missing: error: missing files, aborting"
listed-files-absent:
  - "error: File not found: /b/BUILD/a-1-build/BUILDROOT/usr/lib64/librocfft.so.0*"
  - "dh_install: warning: Cannot find (any matches for) \"usr/bin/a\" (tried in ., debian/tmp)"
recipe-handles-absent-file:
  - "rm: cannot remove '/b/BUILDROOT/usr/share/doc/a/LICENSE': No such file or directory\nerror: Bad exit status from /var/tmp/rpm-tmp.a (%install)"
  - "+ chmod a-x NEWS.md\nchmod: cannot access 'NEWS.md': No such file or directory\nerror: Bad exit status from /var/tmp/rpm-tmp.a (%prep)"
x86-flag-elsewhere:
  - "c++: error: unrecognized command-line option '-msse2'"
  - "clang++: error: unsupported option '-mf16c' for target 'aarch64-linux-gnu'"
cpu-refused:
  - "CMake Error at a.cmake:1 (message):\n  Unsupported architecture: aarch64"
  - "error: Architecture is not included: s390x"
x86-code-elsewhere:
  - "locks.h:7:9: error: '_mm_pause' was not declared in this scope"
  - "a.h:7:9: error: use of undeclared identifier '_mm_sfence'"
  - "a.h:7:9: fatal error: immintrin.h: No such file or directory"
hip-source-given-to-gcc:
  - "k.cpp:7:20: error: 'blockIdx' was not declared in this scope"
kernel-launch-given-to-gcc:
  - "k.cpp:13:10: error: expected primary-expression before '<' token\n   13 |   scale<<<1, 1>>>(values);"
compiler-refused:
  - "CMake Error at CMakeLists.txt:66 (message):\n  'hcc' or 'hipcc' compiler required to compile for ROCm platform."
  - "CMake Error at a.cmake:9 (message):\n  CMAKE_HIP_COMPILER is set to the hipcc wrapper:"
  - "CMake Error at a.cmake:9 (message):\n  On ROCm platform 'hipcc' or HIP-aware Clang must be used as C++ compiler."
targets-lost-with-host-compiler:
  - "CMake Error at library/src/tensor_operation_instance/gpu/CMakeLists.txt:9 (set_source_files_properties):\n  set_source_files_properties called with incorrect number of arguments."
cuda-compiler-chosen:
  - "sh: 1: /usr/local/cuda/bin/nvcc: not found"
compiler-lacks-standard:
  - "c++: error: unrecognized command line option '-std=c++20'"
gcc-flag-given-to-clang:
  - "clang++: error: unknown argument: '-fno-canonical-system-headers'"
compiler-does-not-work:
  - "CMake Error at /usr/share/cmake/Modules/CMakeTestCXXCompiler.cmake:9 (message):\n  is not able to compile a simple test program."
warning-made-error:
  - "a.cc:9:5: error: use of old-style cast to 'int' [-Werror=old-style-cast]"
  - "a.cpp:9:5: error: unused variable 'a' [-Werror,-Wunused-variable]"
  - "a.cpp:3:1: error: ignoring return value of 'int mine()', declared with attribute 'nodiscard' [-Werror=unused-result]"
unnamed-warning-made-error:
  - "a.h:9: error: \"A\" redefined [-Werror]"
warning-fatal-by-default:
  - "a.hpp:9:5: error: a template argument list is expected after a name prefixed by the template keyword [-Wmissing-template-arg-list-after-template-kw]"
llvm-version-refused:
  - "CMake Error at CMakeLists.txt:9 (find_package):\n  Could not find a configuration file for package \"LLVM\" that is compatible\n  with requested version \"19\"."
llvm-interface-changed:
  - "a.cpp:9:5: error: 'class llvm::StringRef' has no member named 'startswith'"
  - "a.cpp:9:5: fatal error: 'llvm/ADT/Optional.h' file not found"
  - "a.cpp:(.text+0x1): undefined reference to `clang::Decl::dump()'"
call-into-llvm-fails:
  - "a.cpp:9:5: error: no matching member function for call to 'createDiagnostics'\n/usr/lib/llvm-21/include/clang/Frontend/CompilerInstance.h:9:8: note: candidate function not viable"
clang-lacks-feature:
  - "a.hpp:9:5: error: use of undeclared identifier '__AMDGCN_WAVEFRONT_SIZE'"
  - "clang++: error: unknown argument: '-parallel-jobs=2'"
  - "clang (LLVM option parsing): Unknown command line argument '-amdgpu-coerce-illegal-types=1'.\nmake: *** [Makefile:2: a.o] Error 1"
two-llvms-loaded:
  - ": CommandLine Error: Option 'h' registered more than once!"
system-headers-mixed-in:
  - "In file included from /opt/rocm/include/hip/hip_runtime.h:9:\n/usr/include/hip/hip_runtime_api.h:9:5: error: unknown type name 'hipFoo'"
vendor-headers-mixed-in:
  - "In file included from /usr/include/hip/hip_runtime.h:9:\n/opt/rocm/include/hip/amd_detail/a.h:9:5: error: unknown type name 'hipFoo'"
rocm-name-defined-twice:
  - "/a/include/hsa/hsa.h:9:5: error: redefinition of 'hsa_agent_s'\n/b/include/hsa/hsa.h:9:5: note: previous definition is here"
libraries-of-two-releases:
  - "ld: /opt/rocm/lib/libamdhip64.so.6: undefined reference to `hsa_amd_vmem_map@ROCR_1'\nclang++ a.o /usr/lib64/libhsa-runtime64.so"
sonames-of-two-releases:
  - "ld: warning: libamdhip64.so.5, needed by /usr/lib/liba.so, may conflict with libamdhip64.so.6\ncollect2: error: ld returned 1 exit status"
composable-kernel-part-absent:
  - "CMake Error at /usr/lib/cmake/composable_kernel/composable_kernelConfig.cmake:9 (include):\n  include could not find requested file:\n\n    /usr/lib/cmake/composable_kernel/composable_kerneldevice_gemm_operationsTargets.cmake"
  - "a.cpp:9:5: error: use of undeclared identifier 'ck'"
target-not-defined:
  - "CMake Error at CMakeLists.txt:9 (install):\n  install TARGETS given target \"oam\" which does not exist."
file-to-install-not-built:
  - "CMake Error at cmake_install.cmake:9 (file):\n  file INSTALL cannot find \"/b/a.1\": No such file or directory."
feature-not-built:
  - "RuntimeError: the library was not built with MLIR"
cmake-package-version:
  - "CMake Error at CMakeLists.txt:9 (find_package):\n  Could not find a configuration file for package \"hsa-runtime64\" that is\n  compatible with requested version \"1.99\"."
  - "CMake Error at a.cmake:9 (message):\n  Could NOT find SQLite3: Found unsuitable version \"3.26.0\", but required is\n  at least \"3.36\""
pkg-config-version:
  - "--   Requested 'libdrm >= 3' but version of libdrm is 2.4.124\nCMake Error at /usr/share/cmake/Modules/FindPkgConfig.cmake:9 (message):\n  A required package was not found"
package-version:
  - " - nothing provides rocm-hip-devel >= 7.2 needed by a-1.x86_64"
version-refused-by-project:
  - "CMake Error at CMakeLists.txt:9 (message):\n  This library needs ROCm 6.0 or later"
rocm-cmake-lacks-command:
  - "CMake Error at CMakeLists.txt:9 (rocm_add_version_resource):\n  Unknown CMake command \"rocm_add_version_resource\"."
llvm-package-incomplete:
  - "CMake Error at /usr/lib/cmake/llvm/LLVMExports.cmake:9 (message):\n  The imported target \"LLVMDemangle\" references the file\n\n     \"/usr/lib/libLLVMDemangle.a\""
package-names-absent-file:
  - "CMake Error at a-config.cmake:1 (include):\n  include could not find load file:\n    /usr/hsa-runtime64Targets.cmake"
  - "CMake Error in CMakeLists.txt:\n  Imported target \"my_hip\" includes non-existent path"
  - "CMake Error in CMakeLists.txt:\n  Imported target \"Boost::boost\" includes non-existent path\n\n    \"/include\""
package-needs-another:
  - "CMake Error at /usr/share/cmake/Modules/CMakeFindDependencyMacro.cmake:9 (find_package):\n  By not providing \"FindNUMA.cmake\" in CMAKE_MODULE_PATH this project has"
package-links-unknown-target:
  - "CMake Error at a-targets.cmake:9 (set_target_properties):\n  The link interface of target \"a::a\" contains:\n    Threads::Threads\n  but the target was not found.  Possible reasons include:"
library-path-of-another-machine:
  - "make[2]: *** No rule to make target '/usr/lib64/libnuma.so', needed by 'a'.  Stop."
python-headers-missing:
  - "CMake Error at a.cmake:9 (message):\n  Could NOT find Python3 (missing: Python3_INCLUDE_DIRS Development)"
rocm-package-missing:
  - "CMake Error at a.cmake:1 (find_package):\n  Could not find a package configuration file provided by \"hip\" with any of\n  the following names:"
cmake-package-missing:
  - "CMake Error at a.cmake:9 (find_package):\n  By not providing \"Findmsgpack.cmake\" in CMAKE_MODULE_PATH this project has"
  - "CMake Error at a.cmake:9 (message):\n  Could NOT find ZLIB (missing: ZLIB_LIBRARY ZLIB_INCLUDE_DIR)"
pkg-config-module-missing:
  - "CMake Error at /usr/share/cmake/Modules/FindPkgConfig.cmake:9 (message):\n  The following required packages were not found:\n\n   - libdrm"
  - "configure: error: Package requirements (libdw) were not met:"
pkg-config-says-missing:
  - "--   No package 'libdrm' found\nCMake Error at /usr/share/cmake/Modules/FindPkgConfig.cmake:9 (message):\n  A required package was not found"
rocm-header-missing:
  - "a.hip:1:10: fatal error: 'hip/hip_runtime.h' file not found"
drm-header-misnamed:
  - "a.h:1:10: fatal error: 'drm/drm.h' file not found"
header-missing:
  - "a.c:1:10: schwerwiegender Fehler: numa.h: Datei oder Verzeichnis nicht gefunden\nmake: *** [a.o] Fehler 1"
  - "a.c:1:10: fatal error: numa.h: No such file or directory"
  - "a.cpp:1:10: fatal error: 'mine.h' file not found"
library-missing:
  - "/usr/bin/ld: cannot find -lnuma: No such file or directory"
  - "ld.lld: error: unable to find library -lzstd"
python-module-missing:
  - "ModuleNotFoundError: No module named 'yaml'"
perl-module-missing:
  - "Can't locate File/Which.pm in @INC (you may need to install the File::Which module)"
fortran-compiler-missing:
  - "CMake Error at CMakeLists.txt:9 (project):\n  No CMAKE_Fortran_COMPILER could be found."
program-missing:
  - "/bin/sh: 1: xxd: not found\nmake: *** [Makefile:2: a.h] Error 127"
  - "CMake Error: CMake was unable to find a build program corresponding to \"Ninja\".  CMAKE_MAKE_PROGRAM is not set."
package-not-installable:
  - "==> ERROR: Could not resolve all dependencies."
  - "error: Failed build dependencies:\n\trocm-cmake is needed by a-1-1.x86_64"
  - "dpkg-checkbuilddeps: error: unmet build dependencies: libnuma-dev"
lookup-left-empty:
  - "CMake Error at a.cmake:1 (hip_add_library):\n  Unknown CMake command \"hip_add_library\"."
  - "CMake Error: The following variables are used in this project, but they are set to NOTFOUND.\nPlease set them or make sure they are set and tested correctly in the CMake files:\nNUMA_LIBRARY\n    linked by target \"a\" in directory /b"
project-says-missing:
  - "CMake Error at CMakeLists.txt:9 (message):\n  No libnuma installation found"
  - "configure: error: this target requires rocm-dbgapi to be installed"
  - "CMake Error at a.cmake:9 (message):\n  libelf not found"
  - "configure: error: cannot find libdw"
package-config-fails:
  - "CMake Error at /usr/lib64/cmake/hip/hip-config.cmake:9 (if):\n  Unknown arguments specified"
name-of-dependency-redefined:
  - "a.h:9:8: error: redefinition of 'struct drm_color_ctm_3x4'"
name-of-dependency-missing:
  - "a.cpp:9:5: error: use of undeclared identifier 'hipStreamGetDevice'"
  - "a.cpp:9:5: error: 'HSA_AMD_AGENT_INFO_UUID' was not declared in this scope"
symbol-of-dependency-unlinked:
  - "a.c:(.text+0x1): undefined reference to `numa_available'"
library-not-on-command-line:
  - "/usr/bin/ld: /usr/lib/libtinfo.so.6: error adding symbols: DSO missing from command line\ncollect2: error: ld returned 1 exit status"
error-in-dependency-header:
  - "/usr/include/fmt/base.h:9:5: error: call to consteval function is not a constant expression"
call-into-dependency-fails:
  - "db.hpp:9:5: error: chosen constructor is explicit in copy-initialization\n/usr/include/boost/optional/optional.hpp:9:5: note: explicit constructor declared here"
python-interface-changed:
  - "AttributeError: module 'joblib' has no attribute 'parallel_config'"
symbol-missing-at-start:
  - "./a: symbol lookup error: /usr/lib/liba.so.1: undefined symbol: b_open"
source-does-not-compile:
  - "stl_algobase.h:9:5: error: invalid operands to binary expression ('const A' and 'const A')"
files-outside-prefix-not-listed:
  - "error: Installed (but unpackaged) file(s) found:\n   /etc/a.conf"
library-of-library-missing:
  - "ld: warning: libhsakmt.so.1, needed by /usr/lib/libhsa-runtime64.so, not found (try using -rpath or -rpath-link)\nld: /usr/lib/libhsa-runtime64.so: undefined reference to `hsaKmtOpenKFD@HSAKMT_1'"
library-lacks-symbol:
  - "ld: /opt/rocm/lib/libamdhip64.so.6: undefined reference to `hsa_amd_vmem_map@ROCR_1'"
llvm-lacks-back-end:
  - "error: unable to create target: 'No available targets are compatible with triple \"amdgcn-amd-amdhsa\"'"
search-failed-without-heading:
  - "  Could NOT find ZLIB (missing: ZLIB_LIBRARY)\n-- Configuring incomplete, errors occurred!"
compiler-crashes:
  - "clang: error: unable to execute command: Segmentation fault"
  - "a.cpp:3:1: internal compiler error: in tsubst, at cp/pt.cc:1"
  - "fatal error: error in backend: ran out of registers\n1 error generated when compiling for gfx90a."
code-not-position-independent:
  - "ld: liba.a(a.o): relocation R_X86_64_32 against `.rodata' can not be used when making a shared object; recompile with -fPIC"
file-in-two-packages:
  - "dpkg: error processing archive a.deb (--unpack):\n trying to overwrite '/usr/bin/a', which is also in package b 1.0"
user-of-llvm-does-not-compile:
  - "/b/lib/comgr/src/comgr-compiler.cpp:9:5: error: use of undeclared identifier 'None'"
symbol-undefined:
  - "ld: libMIOpen.so.1: undefined reference to `otherCreate'"
compiler-refuses-flag:
  - "c++: error: unrecognized command-line option '-fother'\nmake: *** [CMakeFiles/rocfft.dir/a.o] Error 1"
distro-hip-headers-missing:
  - "/usr/bin/hipcc -c a.cpp\nclang++: error: cannot find HIP runtime; provide its path via '--rocm-path'"
runtime-newer-than-clang:
  - "[  1%] BUILDING bitcode for ocl_blit_object_gfx1100...\nclang-14: error: invalid target ID 'gfx1102'; format is a processor name"
bundle-of-another-llvm:
  - "clang-offload-bundler: error: Can't find bundles for hip-amdgcn-amd-amdhsa--gfx803"
argument-empty:
  - "CMake Error at a.cmake:1 (if):\n  if given arguments:\n    \"VERSION_GREATER_EQUAL\" \"7\"\n  Unknown arguments specified"
  - "CMake Error at CMakeLists.txt:79 (string):\n  string sub-command REGEX, mode MATCH needs at least 5 arguments total to\n  command."
checksum-differs:
  - "==> ERROR: One or more files did not pass the validity check!"
  - "error: hash mismatch in fixed-output derivation '/nix/store/a-source.drv':"
source-folder-absent:
  - "CMake Error: The source directory \"/b/llvm\" does not appear to contain CMakeLists.txt."
  - "/var/tmp/rpm-tmp.Ab12: line 40: cd: rocminfo-6.1.2: No such file or directory"
cache-of-another-build:
  - "CMake Error: The source \"/a/CMakeLists.txt\" does not match the source \"/b/CMakeLists.txt\" used to generate cache."
gpu-not-reachable:
  - "Unable to open /dev/kfd read-write: Permission denied\nmake: *** [Makefile:2: check] Error 1"
write-refused:
  - "CMake Error at cmake_install.cmake:46 (file):\n  file cannot create directory: /usr/share/a.  Maybe need\n  administrative privileges."
  - "PermissionError: [Errno 13] Permission denied: '/homeless-shelter'"
script-not-executable:
  - "/bin/sh: line 1: ./embed.sh: Permission denied\nmake: *** [Makefile:2: a] Error 126"
function-of-c-library-undeclared:
  - "a.cc:3:1: error: 'memset' was not declared in this scope"
  - "a.c:3:1: error: call to undeclared function 'basename'; ISO C99 and later do not support implicit function declarations"
standard-name-undeclared:
  - "/b/rocFFT/a.cpp:3:1: error: no template named 'optional' in namespace 'std'"
version-script-outdated:
  - "ld.lld: error: version script assignment of 'ROCR_1' to symbol 'hsa_gone' failed: symbol not defined"
symbol-defined-twice:
  - "/usr/bin/ld: b.c.o:(.bss+0x0): multiple definition of `ret_val'; a.c.o:(.bss+0x8): first defined here"
name-undeclared:
  - "[3/9] Building CXX object CMakeFiles/rccl.dir/a.cc.o\na.cc:3:1: error: use of undeclared identifier 'IBV_NEW_FLAG'"
python-module-of-another-version:
  - "ModuleNotFoundError: No module named 'Tensile.TensileCreateLibrary'"
rocm-library-missing:
  - "/bin/ld: cannot find -lrocm_smi64"
build-timed-out:
  - "error: building of '/nix/store/a-composable_kernel.drv' timed out after 7200 seconds of silence"
