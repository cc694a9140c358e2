# Flags that reach the wrong compiler, or the wrong pass of the right one.

cf-protection-on-gpu:
  kind: host-flag-reaches-device
  match:
    - option '?cf-protection=\w+'? cannot be specified on this target
  cause: -fcf-protection exists only on x86, and clang hands it to the GPU pass of a HIP compile too.
  fix: Write -Xarch_host -fcf-protection in place of -fcf-protection, in the flags for clang or hipcc. The CPU code keeps the protection.
  setting: |
    components:
      COMPONENT:
        flags:
          "-fcf-protection": host
  by_default: &scoped Hardening flags are given to the host pass only.
  evidence: https://github.com/llvm/llvm-project/issues/86450

cpu-option-on-gpu:
  kind: host-flag-reaches-device
  match:
    - error:.* unsupported option '(?<it>-(m[\w-]+|f([^s']|s[^a'])[\w-]*)(=[\w+,.-]*)?)' for target '(amdgcn|spirv64)
    - error:.* ignoring '(?<it>-(m|f([^s']|s[^a']))[\w=-]*)' option.* for (target '(amdgcn|spirv64)|processor 'gfx)
    - error:.* '(?<it>-mbranch-protection=?)[\w+-]*'.* (unsupported|incompatible).*(amdgcn|gfx)
    - 'error:.* unsupported argument ''[\w+-]+'' to option ''(?<it>-m[\w-]+=?)'' for target ''(amdgcn|spirv64)'
    - 'error:.* invalid argument ''(?<it>-[mf][\w=-]+)'' not allowed with ''(amdgcn|spirv64)'
    - 'error: ''(amdgcn|spirv64)'' does not support ''(?<it>-[\w=-]+)'''
    - 'error:.* (option|flag) ''(?<it>-[\w=-]+)'' is not supported for target ''(amdgcn|spirv64)'
    - "error:.* unsupported option '(?<it>-pg?)' for target '(amdgcn|spirv64)"
  cause: The GPU pass of a HIP compile was given {it}, which is for CPUs only.
  fix: Put -Xarch_host before each of {it}, in the flags for clang or hipcc. Where clang prints a flag without its value, add the value.
  setting: |
    components:
      COMPONENT:
        flags:
          "{it}": host
  by_default: *scoped
  evidence: https://github.com/llvm/llvm-project/issues/86450

cpu-feature-on-gpu:
  kind: host-flag-reaches-device
  match:
    - 'error: option ''(?<it>-[mf][\w=-]+)'' cannot be specified on this target'
  near: when compiling for gfx
  cause: The GPU pass of a HIP compile was given {it}, which the GPU target refuses.
  fix: Put -Xarch_host before each of {it}, in the flags for clang or hipcc.
  by_default: *scoped
  evidence: https://github.com/llvm/llvm-project/issues/86450

fpmath-on-gpu:
  kind: host-flag-reaches-device
  match:
    - "error: unknown FP unit '(sse|387)'"
  suspected: true
  cause: -mfpmath exists only on x86, and clang hands it to the GPU pass of a HIP compile too.
  fix: Leave -mfpmath=sse out, since it is the default on x86-64.
  setting: |
    components:
      COMPONENT:
        flags:
          "-mfpmath=sse": drop
  evidence: https://github.com/llvm/llvm-project/issues/86450

cpu-name-on-gpu:
  kind: host-flag-reaches-device
  match:
    - 'error: unknown target CPU ''(?<it>(x86-64|znver|native|generic|armv|\w+(lake|well|bridge))[\w.-]*)'''
  near: 'valid target CPU values are: .*gfx\d'
  cause: The CPU name {it} was given to a compile for the GPU.
  fix: Put -Xarch_host before -march, -mtune and -mcpu, and leave them out of compiles that are for the GPU alone.
  evidence: https://github.com/llvm/llvm-project/issues/86450

stack-protector-on-gpu:
  kind: host-flag-reaches-device
  match:
    - 'Cannot select: .*i64 = FrameIndex<'
    - 'Cannot select: .*__stack_chk_guard|addrspace\(5\).*%StackGuardSlot|llvm\.stackprotector.*addrspace\(5\)'
  suspected: true
  cause: &protector Before clang 18.1, -fstack-protector reaches the GPU back end, which cannot compile it.
  fix: &protector-fix Write -Xarch_host -fstack-protector-strong in place of the plain flag. If kernels are compiled at run time, do so in clang's configuration file too.
  setting: &protector-setting |
    components:
      COMPONENT:
        flags:
          "-fstack-protector-strong": host
  by_default: *scoped
  evidence: https://github.com/ROCm/clr/issues/21

stack-guard-in-gpu-link:
  kind: host-flag-reaches-device
  match:
    - 'error: undefined (hidden |protected )?symbol: __stack_chk_(guard|fail)'
  near: &gpu-link '(^|[^.\w])lld: error|amdgcn-link|referenced by .*-gfx\w+'
  cause: *protector
  fix: *protector-fix
  setting: *protector-setting
  by_default: *scoped
  evidence: https://github.com/ROCm/clr/issues/21

profiling-in-gpu-link:
  kind: host-flag-reaches-device
  match:
    - 'error: %undefined%(__llvm_profile_|__llvm_gcov_|llvm_gc(da|ov)_|__cyg_profile_func|_mcount\b)'
  near: *gpu-link
  cause: A coverage or profiling flag instrumented the GPU code too, and the GPU link has no runtime for it.
  fix: Put -Xarch_host before that flag, such as -fprofile-instr-generate, -fprofile-arcs or -finstrument-functions.
  setting: |
    components:
      COMPONENT:
        flags:
          "-fprofile-instr-generate": host  # or the flag that you use
  evidence: https://github.com/llvm/llvm-project/issues/86450

assertions-on-gpu:
  kind: libstdcxx-assert-in-device
  match:
    - reference to __host__ function '(std::)?(__glibcxx_assert_fail|__replacement_assert|__failed_assertion)
    - 'error: undefined (hidden |protected )symbol: std::__glibcxx_assert_fail'
    - 'error: (no matching function for call to|reference to __device__ function) ''(std::)?__glibcxx_assert_fail'
    - '(^|[^.\w])lld: error: undefined symbol: std::__glibcxx_assert_fail'
    - "%at%.*'(std::)?(__glibcxx_assert_fail|__failed_assertion)"
    - 'reference to __host__ function ''(__gnu_debug::|\x5fM\x5ferror'')'
  cause: With _GLIBCXX_ASSERTIONS, libstdc++'s checks call a handler that exists only on the host, and a kernel uses a checked function. It is no bounds bug.
  fix: >-
    Write -Xarch_host -D_GLIBCXX_ASSERTIONS in place of the plain define, and likewise for -Wp,-D_GLIBCXX_ASSERTIONS, which a later -U does not undo.
    At -O0, where a recent libstdc++ turns the checks on by itself, add -Xarch_device -D_GLIBCXX_NO_ASSERTIONS.
    std::clamp in libstdc++ 14.1 fails even without the define, and needs a newer compiler.
  setting: |
    components:
      COMPONENT:
        flags:
          "-D_GLIBCXX_ASSERTIONS": host
  by_default: Assertions stay on for the host and off for the GPU.
  evidence: https://github.com/ROCm/composable_kernel/issues/1405

assertion-macro-on-gpu:
  kind: libstdcxx-assert-in-device
  match:
    - 'error: reference to __host__ function'
  near: "from macro '(__glibcxx_(assert|requires)|_LIBCPP_(ASSERT|VERBOSE_ABORT))"
  cause: A kernel uses a function of the C++ library whose assertion calls host code. It is no bounds bug.
  fix: Give the define that turns the checks on, such as -D_GLIBCXX_ASSERTIONS or -D_LIBCPP_HARDENING_MODE, to the host pass alone with -Xarch_host.
  setting: |
    components:
      COMPONENT:
        flags:
          "-D_GLIBCXX_ASSERTIONS": host
  evidence: https://github.com/ROCm/composable_kernel/issues/1405

fortify-on-gpu:
  kind: host-flag-reaches-device
  match:
    - reference to __host__ function '\w+\x5fchk'
    - '(^|[^.\w])lld: error: undefined (hidden |protected )?symbol: __(mem|str|v?s?n?printf)\w*_chk'
  cause: With _FORTIFY_SOURCE, glibc's headers replace calls by checked ones that exist only on the host, and a kernel makes such a call.
  fix: Put -Xarch_host before the word that defines _FORTIFY_SOURCE.
  setting: |
    components:
      COMPONENT:
        flags:
          "-D_FORTIFY_SOURCE=3": host  # as your distro spells it
  by_default: *scoped
  evidence: https://github.com/llvm/llvm-project/issues/86450

asan-without-xnack:
  kind: sanitizer-reaches-device
  match:
    - error:.* '-fsanitize=address'.* offload arch '(?<it>gfx[\w:+-]+)'
  cause: AddressSanitizer instruments GPU code only for xnack+ targets. Clang warns about {it}, and -Werror makes that fatal.
  fix: Build only xnack+ targets such as gfx90a:xnack+, or check the host alone with -Xarch_host -fsanitize=address, or add -Wno-option-ignored.
  setting: |
    targets: gfx90a:xnack+,gfx942:xnack+
  by_default: The asan presets turn targets into xnack+ where they can.
  evidence: https://github.com/ROCm/TheRock/issues/4637

sanitizer-needs-xnack:
  kind: sanitizer-reaches-device
  match:
    - '(rror|ERROR).*(?i:(asan|sanitizer)\b.{0,60}(requires?|needs?|only).{0,60}xnack)'
  cause: AddressSanitizer instruments GPU code only for xnack+ targets, and the project refuses others.
  fix: Build only xnack+ targets, such as gfx90a:xnack+.
  evidence: https://github.com/ROCm/TheRock/issues/6207

sanitizer-on-gpu:
  kind: sanitizer-reaches-device
  match:
    - error:.* (unsupported option|ignoring) '(?<it>-fsanitize[\w=,-]+)'.* for target '(amdgcn|spirv)
    - 'error:.* ''(?<it>-fsanitize[\w=,-]+)''.* (not allowed with|not supported (for|on)) (target )?''(amdgcn|spirv)'
    - 'error: ignoring ''[\w-]+'' in ''(?<it>-fsanitize=[\w,-]+)''.* for target ''(amdgcn|spirv)'
  cause: The GPU pass was given {it}, which this GPU target does not support.
  fix: Put -Xarch_host before each of {it}, or add -fno-gpu-sanitize.
  setting: |
    components:
      COMPONENT:
        flags:
          "{it}": host
  evidence: https://github.com/ROCm/rocm-libraries/issues/9845

ubsan-in-gpu-link:
  kind: sanitizer-reaches-device
  match:
    - 'lld: error: undefined (hidden |protected )?symbol: __ubsan_handle_'
  suspected: true
  cause: Recent clang instruments GPU code too, and there is no UBSan runtime for GPUs. A host link that lacks -fsanitize=undefined prints the same line.
  fix: Add -fno-gpu-sanitize. If it is the host link that fails, add -fsanitize=undefined to it.
  setting: &no-gpu-sanitize |
    components:
      COMPONENT:
        flags:
          "-fno-gpu-sanitize": both
  evidence: https://github.com/ROCm/rocm-libraries/pull/11418

asan-in-gpu-link:
  kind: sanitizer-reaches-device
  match:
    - 'error: %undefined%__(asan|tsan|msan|hwasan|sanitizer)_'
  near: *gpu-link
  cause: GPU code was instrumented, but its link has no runtime for that sanitizer.
  fix: Add -fno-gpu-sanitize. For AddressSanitizer, device libraries that hold asanrtl.bc also do.
  setting: *no-gpu-sanitize
  evidence: https://github.com/ROCm/rocm-libraries/pull/11418

gpu-asan-runtime-missing:
  kind: sanitizer-reaches-device
  match:
    - AMDGPU address sanitizer runtime library \(asanrtl\) (is )?not found
  cause: GPU code is to be instrumented, but the device libraries hold no AddressSanitizer runtime.
  fix: Add -fno-gpu-sanitize, or use device libraries that hold asanrtl.bc.
  setting: *no-gpu-sanitize
  evidence: https://github.com/ROCm/rocm-libraries/pull/11418

clang-sanitizer-flag-to-gcc:
  kind: clang-flag-reaches-gcc
  match:
    - '%gcc-refuses%(?<it>-(shared|static)-liba?san|-f(no-)?gpu-sanitize|-fsanitize-(ignorelist|blacklist|memory[\w-]*|link[\w-]*))\b'
    - 'unrecognized argument to ''?-f(no-)?sanitize(-recover)?=''? option: ''(?<it>memory|cfi|function|integer|fuzzer|implicit-[\w-]+|unsigned-[\w-]+|nullability)'''
  cause: GCC was given {it}, which only clang knows. Usually only the C++ compiler was chosen, so C or Fortran fell back to the system's GCC.
  fix: In a fresh build folder, pass both -DCMAKE_C_COMPILER=amdclang and -DCMAKE_CXX_COMPILER=amdclang++ (or your clang). Keep the flag out of the Fortran flags.
  setting: &use-clang |
    components:
      COMPONENT:
        options:
          CMAKE_C_COMPILER: amdclang
          CMAKE_CXX_COMPILER: amdclang++
  by_default: &per-compiler Flags are chosen per language and compiler, so gcc and gfortran get no clang flag.
  evidence: https://github.com/ROCm/hipBLASLt/issues/848

clang-flag-to-gcc:
  kind: clang-flag-reaches-gcc
  match:
    - '%gcc-refuses%(?<it>--?(no-)?(offload-(arch|compress|new-driver|jobs)|amdgpu-|cuda-|hip-|rocm-|gcc-(toolchain|install-dir)|rtlib|unwindlib|start-no-unused|parallel-jobs)[\w-]*)'
    - '%gcc-refuses%(?<it>-(Xarch_\w+|Xclang|Xoffload[\w-]+|mllvm|mcode-object-version|m(no-)?(wavefrontsize64|cumode|xnack|sram-?ecc)|munsafe-fp-atomics|nogpu\w+|f(no-)?(gpu|hip|cuda|offload-uniform)-[\w-]+|stdlib|fopenmp-(targets|target-\w+|version)|fcolor-diagnostics|ferror-limit|Qunused-arguments|hc\b))'
    - 'error: language (?<it>hip) not recognized'
    - 'error: .*(?<it>-W(no-)?(error=)?(unused-command-line-argument|option-ignored|pass-failed))''?(: no option| \[-Werror\])'
    - 'error: unrecognized argument in option ''(?<it>-m(cpu|arch)=gfx\w+)'
    - '%gcc-refuses%(?<it>-(-driver-mode|-?target\b|-genco|-emit-static-lib|-ld-path|-gpu-[\w-]+|emit-llvm|std=c\+\+amp|fopenmp=\w+|fprofile-instr-[\w-]+|fcoverage-mapping|fdenormal-fp-math|fbracket-depth|fconstexpr-steps|fno-offload-[\w-]+|m(no-)?(amdgpu|code-object|printf-kind|tgsplit)[\w-]*|Xopenmp-target|R(pass[\w-]*)?\b))'
    - 'error:.*(%gcc-refuses%|: no option ''?)(?<it>-W(no-)?(everything|shorten-64-to-32|thread-safety|documentation|c\+\+98-compat|gnu-|cuda-compat|reserved-id|unknown-warning-option|unused-command-line|unused-private-field|deprecated-register|nested-anon-types|pass-failed|option-ignored|implicit-int-conversion|macro-redefined|unreachable-code-)[\w-]*)'
    - "error: unrecognized debug output level '(?<it>line-tables-only)"
    - '(g\+\+|gcc|c\+\+|cc|gfortran)[\d-]*: error: (?<it>--(offload-arch|amdgpu-target|hip-link))\S*: No such file'
    - 'error: bad value \(?''(?<it>%gfx%)''\)? for ''?-m'
    - '\bld(\.bfd|\.gold)?: unrecogni[sz]ed (option ''|emulation mode: )(?<it>llvm|--(hip-link|offload-arch|amdgpu-target))'
    - '%gcc-refuses%(?<it>-(famp|fclang-abi-compat|fdeclspec|ftime-trace|f(no-)?(slp-)?vectorize|fstandalone-debug|f(no-)?limit-debug-info|fuse-cuid|fapprox-func|fdiagnostics-absolute-paths|fopenmp-(offload|assume)-[\w-]+|foffload-lto|-offload-(device|host)-only|-hipstdpar)\b)'
  cause: GCC or gfortran was given an option that only clang knows ({it}). HIP's CMake target hip::device adds such options to whatever links to it.
  fix: In a fresh build folder, pass -DCMAKE_CXX_COMPILER=amdclang++ and -DCMAKE_C_COMPILER=amdclang (or your clang). Keep clang's flags out of the flags for GCC and gfortran. Code with no kernels can link to hip::host instead.
  setting: *use-clang
  by_default: *per-compiler
  evidence: https://github.com/ROCm/MIOpen/issues/1416

linker-choice-to-gcc:
  kind: clang-flag-reaches-gcc
  match:
    - "collect2: fatal error: cannot find '?ld\\b"
    - '%gcc-refuses%-fuse-ld=lld'
  suspected: true
  cause: GCC or gfortran does this link and cannot use the linker that -fuse-ld names. Sanitizer builds add -fuse-ld=lld for clang's sake.
  fix: Give -fuse-ld=lld only to the C and C++ links that clang does, or put ld.lld on PATH.
  setting: |
    components:
      COMPONENT:
        link_flags:
          "-fuse-ld=lld": drop
  by_default: *per-compiler
  evidence: https://github.com/ROCm/hipSOLVER/pull/30

ubsan-vptr-in-shared-ptr:
  kind: sanitizer-report
  match:
    - "runtime error: member (call on|access within) address .* does not point to an object of type 'std::_Sp_counted_base"
  suspected: true
  cause: UBSan's vptr check fired on a shared_ptr. In MIOpen this happens at exit and was traced to the pinned MLIR library; whether it is a false alarm is not known.
  fix: Pass -DMIOPEN_USE_MLIR=OFF, or add -fno-sanitize=vptr.
  setting: |
    components:
      miopen:
        options:
          MIOPEN_USE_MLIR: "OFF"
  evidence: https://github.com/ROCm/MIOpen/issues/3192
