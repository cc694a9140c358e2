# Not taken over: Fedora and Debian name libdrm_amdgpu on the link line, which 6.4.3 links without; Debian and Gentoo run
# one GPU's code on another; Gentoo's other changes are for libc++ and a shared libhsakmt.
kind: host
aliases: rocm-runtime hsa-rocr hsa-runtime rocr
summary: HSA runtime for AMD GPUs
description: |
  ROCR finds the GPUs, manages their memory and queues, and loads their code.
  HIP and OpenCL run on top of it.
license: NCSA
doc_files: README.md
repository: ROCm/ROCR-Runtime
needs:
  pkg-config: build
  xxd: build
  libdrm: link
  libelf: link
  # For the trap handlers and copy kernels that are built into the library.
  llvm-project: link
  llvm-devel: link
  device-libs: build
options:
  BUILD_SHARED_LIBS: "ON"
  LLVM_DIR: "@llvm_prefix@/lib/cmake/llvm"
  Clang_DIR: "@llvm_prefix@/lib/cmake/clang"
libraries:
  hsa-runtime64: "1"
files:
  include/hsa: devel
  lib/cmake/hsa-runtime64: devel
usage: { package: hsa-runtime64, target: "hsa-runtime64::hsa-runtime64", header: hsa/hsa.h }
cases:
  - when: { rocm: ..6.2 }
    cmake_dir: src
    needs:
      roct-thunk-interface: link
    options:
      INCLUDE_PATH_COMPATIBILITY: "OFF"
  - when: { rocm: 6.2.. }
    options:
      # It would be linked wherever it happens to be installed.
      CMAKE_DISABLE_FIND_PACKAGE_rocprofiler-register: "ON"
  # rocprofiler-sdk sees only the calls of a runtime that registers with it.
  - when: { distro: fedora debian, rocm: "7.2", prefixed: false }
    needs:
      rocprofiler-register: link
    options:
      CMAKE_DISABLE_FIND_PACKAGE_rocprofiler-register: null
      CMAKE_REQUIRE_FIND_PACKAGE_rocprofiler-register: "ON"
  - when: { rocm: 6.3.. }
    license: NCSA AND BSD-3-Clause AND MIT AND BSD-2-Clause
    license_files: LICENSE.txt libhsakmt/LICENSE.md
    replaces:
      roct-thunk-interface: It became the folder libhsakmt, and is linked in.
    needs:
      # Users of libhsakmt.a link both.
      libdrm: public
      numa: public
    files:
      include/hsakmt: devel
      lib/libhsakmt.a: devel
      lib/cmake/hsakmt: devel
      lib/pkgconfig/libhsakmt.pc: devel
  - when: { rocm: 6.4 }
    edits:
      fixed-width-integers:
        file: runtime/hsa-runtime/core/inc/amd_elf_image.hpp
        find: "#include <string>"
        replace: "#include <cstdint>"
        reason: Since libstdc++ 15 nothing here declares uint64_t; <sstream> still brings strings.
  - when: { rocm: 7.14.. }
    needs:
      simde: link
  - when: { rocm: 10.0.. }
    needs:
      zlib: link
      zstd: link

  - when: { distro: fedora }
    package: rocm-runtime
    cases:
      - when: { rocm: 7.1.. }
        takes_over:
          rocm-runtime-static: devel
  - when: { format: deb }
    devel_package: libhsa-runtime-dev
    needs:
      clang-runtime: build
  - when: { format: deb, rocm: 6.3..6.4 }
    # Debian's clang no longer knows gfx940 and gfx941, which were never sold.
    edits:
      trap-handlers:
        file: runtime/hsa-runtime/core/runtime/trap_handler/CMakeLists.txt
        find: gfx940;gfx941;
        replace: gfx942;gfx942;
        reason: &trap-handlers clang 21 knows neither gfx940 nor gfx941, and gfx942 runs the same code.
      copy-shaders:
        file: runtime/hsa-runtime/core/runtime/blit_shaders/CMakeLists.txt
        find: gfx940;
        replace: gfx942;
        reason: &copy-shaders clang 21 does not know gfx940, and gfx942 runs the same code.
      image-kernels:
        file: runtime/hsa-runtime/image/blit_src/CMakeLists.txt
        find: gfx940;gfx941;
        replace: ""
        reason: &image-kernels clang 21 knows neither gfx940 nor gfx941.
      image-kernel-gfx940:
        file: runtime/hsa-runtime/image/blit_kernel.cpp
        find: ocl_blit_object_gfx940
        replace: ocl_blit_object_gfx942
        reason: &image-kernel-gfx940 The kernel for gfx940 is no longer built.
      image-kernel-gfx941:
        file: runtime/hsa-runtime/image/blit_kernel.cpp
        find: ocl_blit_object_gfx941
        replace: ocl_blit_object_gfx942
        reason: &image-kernel-gfx941 The kernel for gfx941 is no longer built.
  # The same, before the source moved.
  - when: { format: deb, rocm: 6.1..6.2, llvm: 21.. }
    edits:
      trap-handlers:
        file: src/core/runtime/trap_handler/CMakeLists.txt
        find: gfx940;gfx941;
        replace: gfx942;gfx942;
        reason: *trap-handlers
      copy-shaders:
        file: src/core/runtime/blit_shaders/CMakeLists.txt
        find: gfx940;
        replace: gfx942;
        reason: *copy-shaders
      image-kernels:
        file: src/image/blit_src/CMakeLists.txt
        find: gfx940;gfx941;
        replace: ""
        reason: *image-kernels
      image-kernel-gfx940:
        file: src/image/blit_kernel.cpp
        find: ocl_blit_object_gfx940
        replace: ocl_blit_object_gfx942
        reason: *image-kernel-gfx940
      image-kernel-gfx941:
        file: src/image/blit_kernel.cpp
        find: ocl_blit_object_gfx941
        replace: ocl_blit_object_gfx942
        reason: *image-kernel-gfx941
