# nixpkgs also finds libcap with pkg-config, for a header that our recipe finds among its inputs.
kind: hip
aliases: rocm-rdc
summary: Monitoring of AMD GPUs in data centres
description: |
  The ROCm Data Center Tool collects telemetry and job statistics from GPUs,
  through a library, or through a daemon and its command-line client.
license: MIT AND NCSA
license_files: LICENSE.md
doc_files: README.md
repository: ROCm/rdc
languages: c cxx
targets_variable: GPU_TARGETS
needs:
  pkg-config: build
  clr: link
  amdsmi: link
  grpc: link
  libcap: link
  libdrm: link
  protobuf: link
options:
  ROCM_DIR: "@rocm_path@"
  CMAKE_INSTALL_LIBDIR: "@libdir@"
  BUILD_STANDALONE: "ON"
  # These modules need the validation suite and the profiler.
  BUILD_RVS: "OFF"
  BUILD_PROFILER: "OFF"
  # Our amdsmi has no support for CPUs.
  BUILD_ESMI: "OFF"
edits:
  any-grpc:
    file: CMakeLists.txt
    find: ${GRPC_DESIRED_VERSION}
    replace: ""
    reason: It asks for the one version that AMD bundles.
libraries:
  rdc: "1"
  rdc_bootstrap: "1"
  rdc_client: "1"
files:
  lib/rdc: runtime
  bin/rdc*: tools
  libexec/rdc: tools
  share/rdc/conf: tools
  include/rdc: devel
  lib/cmake/rdc: devel
  share/rdc/example: drop
cases:
  - when: { rocm: ..7.0 }
    unavailable: its files and options are known only from 7.1 on
  - when: { rocm: ..7.2 }
    edits:
      keep-flags:
        file: CMakeLists.txt
        find: set(CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS} -Wall
        replace: set(UNUSED_CXX_FLAGS "${CMAKE_CXX_FLAGS} -Wall
        reason: Set before project(), the variable makes CMake ignore CXXFLAGS, and so all hardening.

  - when: { distro: fedora debian }
    edits:
      find-protobuf:
        file: CMakeLists.txt
        find: protobuf HINTS ${GRPC_ROOT} CONFIG
        replace: Protobuf
        reason: The distro's protobuf has no CMake package.
  - when: { distro: fedora }
    package: rocm-rdc
    edits:
      grpc-header:
        file: server/src/rdc_api_service.cc
        find: grpcpp/impl/call_op_set.h
        replace: grpcpp/impl/codegen/call_op_set.h
        reason: The distro's gRPC has the header in its older place.
  - when: { format: deb }
    options:
      # A release build links with -s, which leaves no debug info.
      CMAKE_BUILD_TYPE: RelWithDebInfo
  - when: { distro: rhel8 }
    unavailable: it needs gRPC, which RHEL 8 does not have
  - when: { format: nix }
    edits:
      no-os-release:
        file: CMakeLists.txt
        find: file(STRINGS /etc/os-release LINUX_DISTRO LIMIT_COUNT 1 REGEX "NAME=")
        replace: set(LINUX_DISTRO unknown)
        reason: The sandbox has no such file.
