# Settings that keep known build failures away.
rules:
  tensile-assembler-is-silent:
    when: {component: rocblas hipblaslt hipsparselt}
    checks:
      silent-assembler:
        command: "@llvm_bin@/clang++ -x assembler -target amdgcn-amd-amdhsa -mcpu=gfx90a -c /dev/null -o /dev/null"
        message: >-
          Tensile needs an assembler that prints nothing. It reads any output, even a warning from a compiler
          wrapper, as an unsupported instruction, and fails hours later.
    prevents: tensile-misreads-toolchain
    reason: Tensile probes instructions by assembling samples, and takes any output for a refusal.
    evidence: https://github.com/ROCm/hipBLASLt/issues/1571

  bitcode-in-resource-folder:
    when:
      distro: fedora debian
      component: rocblas hipblaslt hipsparselt rccl rocshmem rocmlir rocdecode rocjpeg rpp transferbench rocalution
    env:
      HIP_DEVICE_LIB_PATH: "@bitcode@"
    reason: >-
      These builds are given ROCM_PATH. clang then looks for the device libraries only below that folder, and
      the distro keeps them in clang's own.
    evidence: Without it, clang 21 stops rocBLAS 6.4.4 with "cannot find ROCm device library".

  no-self-stripping:
    when: {format: rpm deb, component: amdsmi clr comgr rocm-smi-lib}
    options:
      CMAKE_STRIP: /usr/bin/true
    reason: In a release build these strip their libraries, before the distro has saved the debug info.
    evidence: Their CMake files run CMAKE_STRIP after the link.
  old-cmake-minimum:
    when: {distro: fedora debian nixos, rocm: ..6.4}
    env:
      CMAKE_POLICY_VERSION_MINIMUM: "3.5"
    reason: CMake 4 refuses a file that names a version before 3.5, as some of these releases and their CMake packages do.
    evidence: hiprtc-config.cmake of 6.4.3 names 3.3.

  miopen-with-composable-kernel:
    when: {component: miopen, distro: nixos rhel8, rocm: ..7.2, target: gfx90a gfx942 gfx950}
    needs:
      composable-kernel: link
    options:
      MIOPEN_USE_COMPOSABLEKERNEL: "ON"
      CMAKE_REQUIRE_FIND_PACKAGE_composable_kernel: "ON"
    reason: >-
      AMD and nixpkgs link its convolutions; Fedora and Debian do not. Built for none of these GPUs, it lacks
      libraries that MIOpen loads.
    evidence: https://github.com/ROCm/composable_kernel/issues/1646
  miopen-with-new-boost:
    when: {component: miopen, rocm: ..7.2, language: cxx}
    add: -DBOOST_OPTIONAL_CONFIG_DISABLE_UNION_OPTIONAL
    scope: both
    reason: The optional that is new in Boost 1.91 refuses MIOpen's braced returns. This chooses the old one.
    evidence: https://github.com/ROCm/rocm-libraries/issues/9620
  migraphx-embeds-utf-8:
    when: {component: migraphx, rocm: 6.1.., language: cxx}
    add: -Wno-c++11-narrowing
    scope: both
    reason: It embeds its kernels' source as arrays of char, and one comment there is not ASCII.
    evidence: nixpkgs rewrites that comment at 7.2.3.
  migraphx-with-lld:
    when: {component: migraphx, format: nix, language: link}
    add: -Wl,--allow-shlib-undefined
    reason: lld would refuse programs whose libraries leave symbols to be found at run time.
    evidence: nixpkgs links it so at 7.2.3.
  rccl-links-with-bfd:
    when: {component: rccl, format: rpm, language: link}
    add: -fuse-ld=bfd
    prevents: resource-exhaustion
    reason: For one GPU target, the link takes 29.5 GB with lld and 12.5 GB with bfd.
    evidence: Fedora measured that at 7.2.0.
  aliased-types:
    when: {component: clr rccl, language: c cxx}
    add: -fno-strict-aliasing
    scope: both
    reason: They read objects through pointers of other types.
    evidence: https://github.com/ROCm/clr/issues/64, and nixpkgs for rccl.
  llvm-code-has-no-exceptions:
    when: {component: hipify llvm-project rocmlir, format: rpm, language: cxx}
    match: -fexceptions
    drop: true
    reason: LLVM's CMake modules compile C++ with -fno-exceptions, which undoes it. Other C++ has exceptions by default.
    evidence: Without this, `audit` finds the flag undone in every compile of hipify 7.0.2.
  no-lto-with-static-llvm:
    when: {component: hipify kfdtest, language: c cxx link}
    match: -flto* -ffat-lto-objects
    drop: true
    prevents: lto
    reason: With LTO, gcc discards template functions that LLVM's static libraries need later in the link.
    evidence: hipify 6.0.2 does not link with it, on gcc 14 and LLVM 17.
  no-lto-in-static-libraries:
    when: {component: hipfort llvm-project, language: c cxx fortran asm link}
    match: -flto* -ffat-lto-objects
    drop: true
    prevents: lto
    reason: >-
      hipfort's static libraries must link with any compiler, and with LTO each of LLVM's statically linked tools
      takes tens of gigabytes.
    evidence: Fedora builds its ROCm compiler without LTO.

  dwarf-4-for-rhel8:
    when: {distro: rhel8, language: c cxx hip}
    add: -gdwarf-4
    scope: both
    reason: rpm 4.14's debugedit and the system's debugger predate DWARF 5.
    evidence: lab/stand-ins/rhel8/check-dwarf
  toolset-for-clang:
    when: {distro: rhel8, toolchain: hip, language: c cxx hip}
    add: --gcc-toolchain=/opt/rh/gcc-toolset-13/root/usr
    scope: both
    reason: The system's libstdc++ 8 is too old.
    evidence: RHEL 8's system compiler is gcc 8, which has no C++20.
  half-precision-for-rhel8:
    when: {distro: rhel8, component: rocfft, language: link}
    add: --rtlib=compiler-rt --unwindlib=libgcc
    reason: The system's libgcc has no conversions for half precision.
    evidence: Fedora's spec links it so for RHEL, where __truncsfhf2 is missing.
  comgr-signed-char:
    when: {component: comgr device-libs llvm-project, arch: aarch64, language: cxx}
    add: -fsigned-char
    reason: comgr embeds files as arrays of char with negative values, and char is unsigned on Arm.
    evidence: https://bugs.debian.org/1118511
  missing-cstdint:
    when: {component: amdsmi rocr-runtime, distro: fedora debian, language: cxx, compiler_version: 15..}
    add: --include=cstdint
    reason: &cstdint They use its types without including it, and from version 15 libstdc++'s other headers do not bring it.
    evidence: Fedora adds it to both at 7.2 and 7.14, and Debian to the runtime.
  missing-cstdint-in-old-llvm:
    when: {component: llvm-project, rocm: ..6.4, language: cxx, compiler_version: 15..}
    add: --include=cstdint
    reason: *cstdint
    evidence: https://gcc.gnu.org/gcc-15/porting_to.html
  missing-integer-headers:
    when: {component: stinkytofu hipblaslt hipsparselt, rocm: 7.14.., language: cxx}
    add: --include=cstdint --include=climits
    scope: both
    reason: StinkyTofu uses both without including them, and libstdc++ 15's other headers do not bring them.
    evidence: Fedora adds them at 7.14.
  missing-library-headers:
    when: {component: rccl, rocm: 7.14.., language: cxx}
    add: --include=iostream --include=map
    scope: both
    reason: It uses both without including them.
    evidence: Fedora adds them at 7.14.
  missing-profiler-headers:
    when: {component: rocprofiler-sdk, language: cxx}
    add: --include=array --include=cstdint --include=fstream
    reason: It and two of its submodules use these without including them.
    evidence: An ebuild for 7.2 adds them.

  own-prefix:
    when: {prefixed: true}
    options:
      CMAKE_SKIP_RPATH: "OFF"
      CMAKE_SKIP_INSTALL_RPATH: "OFF"
      CMAKE_INSTALL_RPATH: "@run_path@"
      CMAKE_INSTALL_RPATH_USE_LINK_PATH: "FALSE"
    prevents: rpath-check
    reason: >-
      Outside the loader's path, libraries are found relative to their users, as in AMD's own builds. No
      folder of the build machine gets into the run path.
    evidence: https://github.com/ROCm/rocm-systems/pull/864
  own-prefix-runpath:
    when: {prefixed: true, language: link}
    add: -Wl,--enable-new-dtags -Wl,--build-id=sha1
    reason: As in AMD's own builds, LD_LIBRARY_PATH wins over the run path, and each file has a build id.
    evidence: AMD's release scripts link so.
