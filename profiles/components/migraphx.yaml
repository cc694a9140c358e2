# Not taken over: Fedora builds it without hipBLASLt, and nixpkgs with the back ends for CPUs.
kind: hip-library
aliases: amdmigraphx
# It has tags of its own, and none is known for 7.14 or 10.0.
releases: ..7.2, 10.1
summary: Graph compiler for inference on AMD GPUs
description: |
  MIGraphX reads ONNX and TensorFlow models, optimises their graphs and runs
  them on AMD GPUs. This build has no Python module.
license_files: LICENSE
doc_files: README.md
repository: ROCm/AMDMIGraphX
languages: c cxx
memory_per_job: 2000
targets_variable: GPU_TARGETS
needs:
  pkg-config: build
  python: build
  half: link
  miopen: public
  msgpack-cxx: link
  nlohmann-json: link
  protobuf: link
  rocblas: public
  sqlite: link
  clr: public jit
min_versions:
  nlohmann-json: 3.8.0
test_option: BUILD_TESTING
options:
  MIGRAPHX_ENABLE_GPU: "ON"
  MIGRAPHX_ENABLE_MLIR: "OFF"
  MIGRAPHX_ENABLE_PYTHON: "OFF"
  # The C library finds the private ones through its run path.
  CMAKE_SKIP_INSTALL_RPATH: "OFF"
libraries:
  migraphx_c: "3"
files:
  lib/migraphx/lib: runtime
  lib/migraphx/include: devel
  bin/migraphx-*: tools
usage: { package: migraphx, target: "migraphx::c", header: migraphx/migraphx.h }
cases:
  - when: { rocm: ..6.0, format: deb rpm }
    unavailable: these releases need the Blaze library, for which no package is known
  - when: { rocm: ..6.0, format: nix }
    needs:
      blaze: link
  - when: { rocm: 6.0.. }
    options:
      # It needs a fork of Composable Kernel that cannot be linked beside MIOpen's.
      MIGRAPHX_USE_COMPOSABLEKERNEL: "OFF"
  - when: { rocm: 6.0..7.2 }
    needs:
      rocmlir: link
    options:
      MIGRAPHX_ENABLE_MLIR: "ON"
  - when: { rocm: 6.1.. }
    options:
      # The default embeds files with `ld -r`, which lld refuses and Fedora's ld crashes on.
      EMBED_USE: CArrays
  - when: { rocm: 6.3.. }
    needs:
      hipblas: link
      hipblaslt: public
      # hipBLASLt's CMake package looks for it, and Fedora's hipblaslt-devel does not bring it.
      hipblas-common: public
  - when: { rocm: "10.1" }
    tag: rocm-10.1
    tree_hash: sha256-NusXF2BrmLrAbImnBh4zGKrsBs2O8E6R0kMmPN5S858=
    edits:
      no-windows-resource:
        file: CMakeLists.txt
        find: find_package(ROCmCMakeBuildTools REQUIRED)
        replace: cmake_language(EVAL CODE "find_package(ROCmCMakeBuildTools REQUIRED)\nmacro(rocm_add_version_resource)\nendmacro()")
        reason: The release's rocm-cmake lacks this command, which only acts on Windows.

  - when: { distro: fedora, prefixed: false, rocm: 6.4.. }
    # Fedora's rocm-cmake installs private libraries with the public ones.
    options:
      CMAKE_SKIP_INSTALL_RPATH: "ON"
    files:
      lib/migraphx/lib: null
      lib/migraphx/include: null
      # The patterns leave out libmigraphx_c, which `libraries` lists.
      lib/libmigraphx.so.*: runtime
      lib/libmigraphx_??*.so.*: runtime
      lib/libmigraphx.so: devel
      lib/libmigraphx_??*.so: devel
  - when: { format: nix }
    needs:
      # msgpack's CMake package looks for it.
      boost: link
  - when: { format: deb }
    devel_package: migraphx-dev
    tools_package: migraphx
    takes_over:
      libmigraphx-c-dev: devel
  - when: { format: deb, prefixed: false }
    packages:
      libmigraphx-c3: { needs: migraphx-tools }
      migraphx-tools:
        summary: Private libraries of MIGraphX
        role: runtime
        files: lib/migraphx/lib
        # Debian has their links there.
        fields: { Replaces: "migraphx-dev (<< ${source:Version})" }
