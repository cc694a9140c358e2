# Failures of the host link and the GPU link.

gpu-link-skipped:
  kind: rdc-device-link-missing
  match:
    - '%undefined%__hip_(fatbin|gpubin_handle)'
    - 'symbol ''?__hip_(fatbin|gpubin_handle)\w*''? (isn''t defined|is referenced by DSO|can not be used)'
  # The GPU code is there, under another name.
  unless: 'did you mean: __hip_(fatbin|gpubin_handle)'
  cause: Objects compiled with -fgpu-rdc get their GPU code at link time, from the HIP driver. This link skipped that step, as g++ always does.
  fix: Link with clang++ -fgpu-rdc --hip-link, or hipcc -fgpu-rdc, with the same --offload-arch options. Or compile with -fno-gpu-rdc. Adding a library that defines the symbol only moves the failure to run time.
  setting: |
    components:
      COMPONENT:
        link_flags:
          "-fgpu-rdc": both
          "--hip-link": both
  by_default: Objects compiled with -fgpu-rdc are linked by the HIP driver.
  evidence: https://github.com/cms-sw/cmsdist/pull/8274

gpu-symbol-in-another-file:
  kind: rdc-device-link-missing
  match:
    # The compiler's own symbols begin with two underscores and have other causes.
    - '(^|[^.\w])lld: error: undefined (hidden|protected) symbol: ?([^\x5f ]|\x5f[^\x5f])'
  # A link that has both flags lacks the symbol for some other reason.
  unless: '-fgpu-rdc .*--hip-link|--hip-link .*-fgpu-rdc|__clang_gpu_used_external'
  suspected: true
  cause: GPU code uses a function or variable that its own file does not define. That works only when every step has -fgpu-rdc.
  fix: Compile all HIP files with -fgpu-rdc and link with -fgpu-rdc --hip-link. If that is so already, the definition is missing from the link.
  setting: &rdc |
    components:
      COMPONENT:
        flags:
          "-fgpu-rdc": both
        link_flags:
          "-fgpu-rdc": both
          "--hip-link": both
  evidence: https://github.com/ROCm/hip/issues/2203

gpu-call-to-another-file:
  kind: rdc-device-link-missing
  match:
    - 'error: .*unsupported (indirect )?call to function'
  suspected: true
  cause: A kernel calls a function that its own file does not define, which older compilers cannot do without -fgpu-rdc.
  fix: Compile all HIP files with -fgpu-rdc and link with -fgpu-rdc --hip-link.
  setting: *rdc
  evidence: https://github.com/llnl/blt/issues/367

gpu-link-lacks-symbol:
  kind: rdc-device-link-missing
  match:
    - 'ld\.lld(-\d+)?: error: undefined (hidden|protected) symbol: ?([^\x5f ]|\x5f[^\x5f])'
  near: 'amdgcn-link|referenced by .*-gfx\w+'
  suspected: true
  cause: The GPU link lacks a function or variable. One from another file is found only when every step has -fgpu-rdc.
  fix: Compile all HIP files with -fgpu-rdc and link with -fgpu-rdc --hip-link. If that is so already, the definition is missing from the link.
  setting: *rdc
  evidence: https://github.com/ROCm/hip/issues/2203

rdc-differs-from-kokkos:
  kind: rdc-device-link-missing
  match:
    - 'error: .*Relocatable device code mode incompatible with desul'
  cause: This file and Kokkos disagree on relocatable device code. One is compiled with -fgpu-rdc (-rdc for nvcc) and the other without.
  fix: Use the flags that Kokkos exports, or rebuild it with Kokkos_ENABLE_HIP_RELOCATABLE_DEVICE_CODE set to match.
  evidence: https://github.com/kokkos/kokkos/issues/7234

binary-over-2-gib:
  kind: relocation-overflow
  match:
    - 'R_(X86_64|AARCH64|PPC64|LARCH|RISCV)_\w+ (against .* )?out of range'
    - 'relocation truncated to fit: R_(X86_64|AARCH64|PPC64|LARCH|RISCV)_'
    - 'error: (relocation overflow|Stub is too far away|output file too large)'
    - 'failed to convert GOTPCREL relocation|additional relocation overflows omitted'
    - '(PC-relative offset|branch displacement) overflow in|\.eh_frame_hdr entry overflow|PC offset is too large'
  cause: Parts of the binary lie beyond the reach of its relocations, which is 2 GiB on x86-64. In a HIP build, GPU code for many targets is what fills it.
  fix: Add --offload-compress (clang 17 lacks it), or build fewer targets. Unoptimised builds and GPU debug information make it worse.
  setting: |
    components:
      COMPONENT:
        flags:
          "--offload-compress": both
  by_default: Offload compression is decided with the targets and the compiler.
  evidence: https://github.com/ROCm/composable_kernel/issues/789

lto-plugin-missing:
  kind: lto
  match:
    - 'LLVMgold\.so.*(error loading plugin|could not load plugin|cannot open shared object)'
    - '%cannot-find%\S*LLVMgold\.so|LLVMgold\.so%is-missing%'
    - 'error: .*unable to pass LLVM bit-?code files to linker'
  cause: With -flto, clang asks GNU ld to load LLVMgold.so, and this LLVM was packaged without it.
  fix: Add -fno-lto, or link with -fuse-ld=lld, or build LLVM with the plugin.
  setting: &no-lto |
    components:
      COMPONENT:
        flags:
          "-fno-lto": both
        link_flags:
          "-fno-lto": both
  evidence: https://github.com/istitov/stuff/issues/284

lto-of-two-compilers:
  kind: lto
  match:
    - '\bld[\w.]*: .*plugin needed to handle lto object'
    - 'lto1: fatal error: bytecode stream in file'
    - error:.* (unsupported argument|invalid value) '\w+' (to option|in) '-?flto=
    - error:.* unrecognized argument to '-flto=' option
    - 'LLVM gold plugin has failed to create LTO module'
    - 'error:.* (optimization flag|unknown argument|unknown warning option):? ''-(f(no-)?(fat-lto-objects|lto-[\w-]+|use-linker-plugin|devirtualize-at-ltrans|ipa-pta)|W(error=|no-)?lto-type-mismatch)'
    - '\bld[\w.]*: error: .*(Invalid summary version|inconsistent LTO Unit splitting)'
    - 'lto1: .*(generated with (LTO|GCC)|compiled with|compressed stream)'
  cause: Link-time optimisation needs one compiler throughout. GCC and LLVM do not read each other's objects or take all the same flags, and an older LLVM cannot read a newer one's.
  fix: Remove the -flto flags or add -fno-lto. In an RPM spec, write %global _lto_cflags %{nil}; in debian/rules, optimize=-lto.
  setting: *no-lto
  evidence: https://github.com/cms-sw/cmsdist/pull/8291

lto-step-fails:
  kind: lto
  role: symptom
  match:
    - 'lto1: (internal compiler|fatal) error:'
    - 'error: .*\[-Werror=(odr|lto-type-mismatch)\]'
  cause: GCC failed in the link-time optimisation step, which sees all files at once.
  fix: Add -fno-lto for this package. In an RPM spec, write %global _lto_cflags %{nil}; in debian/rules, optimize=-lto.
  setting: *no-lto
  evidence: https://github.com/InBetweenNames/gentooLTO/pull/612

bitcode-given-to-gnu-ld:
  kind: lto
  match:
    - '\.o\)?: file not recognized: [Ff]ile format not recognized'
    - '\.a: error adding symbols: [Ff]ile format not recognized'
    - '\.o\)?: file format not recognized; treating as linker script|\bld[\w.]*: error: \S+\.o\)?:1:\d: invalid character'
    - 'lld: error: \S+\.a\(\S+\.o\): not an ELF file'
  suspected: true
  cause: With -flto, clang writes LLVM bitcode in place of an object, and this link cannot read that. A link by GCC never can.
  fix: Compile the HIP sources with -fno-lto. To confirm it, see whether `file` calls the object LLVM IR bitcode.
  setting: *no-lto
  evidence: https://github.com/ggml-org/llama.cpp/pull/4012

runtime-crashes-after-lto:
  kind: lto
  role: symptom
  match:
    - '(rocminfo|clinfo)\[\d+\]: segfault at .* in libhsa(-runtime64|kmt)\.so'
  suspected: true
  cause: The HSA runtime crashed while listing devices. It has done so when it and the thunk library were built with -flto; this line alone does not prove that.
  fix: If they were built with -flto, rebuild both with -fno-lto.
  setting: *no-lto
  evidence: https://github.com/InBetweenNames/gentooLTO/issues/588

executable-stack-refused:
  kind: executable-stack
  match:
    - 'cannot enable executable stack'
    - '(rror|ERROR): .*(executable stack|\.note\.GNU-stack)'
  cause: A library asks for an executable stack, because an assembly object in it has no .note.GNU-stack section. glibc 2.41 and strict linkers refuse that.
  fix: Link the library with -Wl,-z,noexecstack, or run patchelf --clear-execstack on a built one. clr has the note since 6.1.0.
  setting: &noexecstack |
    components:
      COMPONENT:
        link_flags:
          "-Wl,-z,noexecstack": both
  by_default: &floor Hardening level full links with a non-executable stack.
  evidence: https://github.com/AUTOMATIC1111/stable-diffusion-webui/issues/17051

executable-stack-implied:
  kind: executable-stack
  role: warning
  match:
    - missing \.note\.GNU-stack section implies executable stack
    - 'warning: .*requires executable stack'
    - '\b[EW]: .*executable-stack'
    - 'files contain writable and executable sections|ELF file .*has executable stack'
  cause: An assembly object does not mark its stack as non-executable, so the whole library asks for an executable one.
  fix: Link with -Wl,-z,noexecstack. clr has the missing note since 6.1.0.
  setting: *noexecstack
  by_default: *floor
  evidence: https://github.com/ROCm/clr/issues/22

code-not-position-independent:
  kind: missing-pic
  match:
    - 'relocation R_(X86|AARCH64|PPC64|RISCV)\w+ .*recompile with -fPI[CE]'
  cause: An object or static library that was compiled without -fPIC goes into a shared library or a position-independent program.
  fix: Rebuild the file that the line names with -fPIC (-DCMAKE_POSITION_INDEPENDENT_CODE=ON), or link the shared library in place of the static one.
  setting: |
    components:
      COMPONENT:
        options:
          CMAKE_POSITION_INDEPENDENT_CODE: "ON"
  cured_by: [Boost_USE_STATIC_LIBS]
  evidence: https://github.com/ROCm/hipBLASLt/issues/825
