# What components of one kind share. A component states only what differs from its kind.
kinds:
  # Any CMake project of AMD's.
  project:
    license: MIT
    license_files: LICENSE.txt
    copyright: Advanced Micro Devices, Inc.
    toolchain: none
    needs:
      cmake: build
      ninja: build
    files:
      # Each format installs the licence in its own way.
      share/doc: drop

  # Built by the distro's gcc.
  host:
    kind: project
    toolchain: host
    languages: c cxx
    needs:
      gcc: build

  # Built by the HIP compiler, with no GPU code of its own.
  hip:
    kind: project
    toolchain: hip
    languages: cxx
    needs:
      gcc: build
      rocm-cmake: build
      llvm-project: build
      hipcc: build
      clr: public
      # HIP's CMake package looks for these three.
      device-libs: build
      comgr: link
      rocr-runtime: link

  # A library laid out by rocm-cmake that hands its work to another.
  hip-wrapper:
    kind: hip
    options:
      ROCM_SYMLINK_LIBS: "OFF"
    files:
      include/@id@: devel
      lib/cmake/@id@: devel
    cases:
      - when: { rocm: ..6.2 }
        options:
          BUILD_FILE_REORG_BACKWARD_COMPATIBILITY: "OFF"

  # Templates only: their users compile the GPU code.
  hip-headers:
    kind: hip-wrapper
    binaries: false
    needs:
      gtest: test
    cases:
      # A package for all CPUs cannot use a library folder that is named after one.
      - when: { format: rpm deb, prefixed: false }
        options:
          CMAKE_INSTALL_LIBDIR: share
        files:
          lib/cmake/@id@: null
          share/cmake/@id@: devel

  # A library with GPU code.
  hip-library:
    kind: hip-wrapper
    targets_variable: AMDGPU_TARGETS
    cases:
      - when: { rocm: 6.4.. }
        targets_variable: GPU_TARGETS
