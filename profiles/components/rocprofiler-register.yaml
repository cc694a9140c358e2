# Fedora, Debian and nixpkgs mend its use of git, CPack and the system's fmt, as these edits and options do.
kind: host
releases: 6.1..
summary: Library that hands ROCm's API tables to profilers
description: |
  The HSA, HIP and ROCTx runtimes register their dispatch tables here, so that
  a profiler can intercept calls without environment variables.
license_files: LICENSE
doc_files: README.md
repository: ROCm/rocprofiler-register
needs:
  fmt: link
  glog: link
options:
  # Both are git submodules, which no archive holds.
  ROCPROFILER_REGISTER_BUILD_FMT: "OFF"
  ROCPROFILER_REGISTER_BUILD_GLOG: "OFF"
  # One folder finds fmt, and another links it.
  CMAKE_FIND_PACKAGE_TARGETS_GLOBAL: "ON"
test_option: ROCPROFILER_REGISTER_BUILD_TESTS
edits:
  keep-libdir:
    file: CMakeLists.txt
    find: set(CMAKE_INSTALL_LIBDIR "lib")
    replace: ""
    reason: The library belongs in the distro's library folder.
  no-cpack:
    file: CMakeLists.txt
    find: include(rocprofiler_register_config_packaging)
    replace: ""
    reason: It uses CPack's commands, which only the bundled glog would have loaded.
libraries:
  rocprofiler-register: "0"
files:
  include/rocprofiler-register: devel
  lib/cmake/rocprofiler-register: devel
  share/modulefiles: drop
  share/rocprofiler-register: drop
usage:
  package: rocprofiler-register
  target: "rocprofiler-register::rocprofiler-register"
  header: rocprofiler-register/rocprofiler-register.h
cases:
  - when: { rocm: 7.1.. }
    license_files: LICENSE.md

  - when: { format: rpm }
    # Fedora's and EPEL's glog are too old.
    license: MIT AND BSD-3-Clause
    archives:
      glog-source: The logging library, linked statically.
    virtual_packages:
      bundled(glog) = 0.7.1: runtime
    needs:
      glog: null
      git: build
    options:
      ROCPROFILER_REGISTER_BUILD_GLOG: "ON"
      GLOG_SOURCE_DIR: "@source:glog-source@"
    edits:
      glog-is-present:
        file: external/CMakeLists.txt
        find: RELATIVE_PATH glog
        replace: RELATIVE_PATH .
        reason: A folder with no CMakeLists.txt would be cloned.
      glog-from-archive:
        file: external/CMakeLists.txt
        find: add_subdirectory(glog EXCLUDE_FROM_ALL)
        replace: add_subdirectory(${GLOG_SOURCE_DIR} glog EXCLUDE_FROM_ALL)
        reason: glog comes from its own archive.
  - when: { format: deb }
    runtime_package: librocprofiler-register-0
    devel_package: librocprofiler-register-0-dev
