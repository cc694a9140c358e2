# Fedora ports it to half 2, where we package 1.12.
kind: hip
aliases: rocm-rpp
# No tag is known for 7.14 or 10.0, before it moved to the monorepo.
releases: ..7.2, 10.1..
summary: Image processing primitives for AMD processors
description: |
  The ROCm Performance Primitives resize, crop, filter and convert batches of
  images, on the CPU with OpenMP or on AMD GPUs.
license: MIT AND Apache-2.0
license_files: LICENSE
repository: ROCm/rpp
memory_per_job: 2000
targets_variable: AMDGPU_TARGETS
needs:
  half: public
  openmp: link
options:
  BACKEND: HIP
  # It would fall back to its CPU code.
  CMAKE_REQUIRE_FIND_PACKAGE_HIP: "ON"
  ROCM_PATH: "@rocm_path@"
  CMAKE_INSTALL_LIBDIR: "@libdir@"
libraries:
  rpp: "1"
files:
  include/rpp: devel
  # The tests and their data.
  share/rpp: drop
cases:
  - when: { distro: rhel8, base: self }
    unavailable: it needs OpenMP, which the compiler's recipe does not build
  - when: { arch: aarch64 }
    unavailable: its CPU code is written in x86 intrinsics
  - when: { rocm: ..6.0 }
    needs:
      boost: link
  - when: { rocm: ..6.4 }
    edits:
      keep-compiler:
        file: CMakeLists.txt
        find: set(CMAKE_CXX_COMPILER
        replace: set(UNUSED_CXX_COMPILER
        reason: The compiler is the distro's choice.
  - when: { rocm: 6.2.. }
    options:
      # It would link a prebuilt FFT library from the archive.
      RPP_AUDIO_SUPPORT: "OFF"
  - when: { rocm: 7.0.. }
    # Inferred: read at 6.4 and 7.1.
    targets_variable: GPU_TARGETS
    libraries:
      rpp: "2"
    files:
      lib/cmake/rpp: devel
  - when: { rocm: 10.1.. }
    libraries:
      rpp: "3"

  - when: { distro: fedora }
    package: rocm-rpp
  - when: { distro: fedora, prefixed: false }
    # clang adds its OpenMP folder to the run path, in a form with `..` that rpm refuses.
    needs:
      chrpath: build
    hooks:
      rpm.install/openmp: chrpath -r %{_libdir}/rocm/llvm/lib %{buildroot}%{_libdir}/librpp.so.*.*
  - when: { format: deb, rocm: 7.0.. }
    # Debian's librpp2 is for CPUs only, and these have the same files.
    takes_over:
      librpp2-hip: runtime
      librpp2-ocl: runtime
      librpp-hip-dev: devel
      librpp-ocl-dev: devel
  - when: { format: nix }
    hooks:
      # nixpkgs' rpp-cpu and rpp-hip pass this.
      nix.arguments/backend: useCPU ? false,
      nix.before_configure/backend: ${lib.optionalString useCPU "cmakeFlags+=(-DBACKEND=CPU)"}
