# Neither Fedora nor Debian has it. The submodules' commits are those of an ebuild for 7.2, and the installed files are
# inferred from upstream's CMake files at other commits and from paths in AMD's package of 7.2.4.
kind: host
releases: 6.2..
summary: Tracing and profiling of ROCm programs
description: |
  ROCprofiler-SDK traces API calls, kernels and copies, and collects hardware
  counters. rocprofv3 is its command-line tool.
repository: ROCm/rocprofiler-sdk
libraries:
  rocprofiler-sdk: "1"
cases:
  - when: { distro: fedora debian }
    unavailable: &submodules the commits of its git submodules are known only for 7.2 on Fedora and Debian unstable
  - when: { distro: rhel8, base: self }
    unavailable: *submodules
  - when: { distro: fedora debian, rocm: "7.2", arch: x86_64, prefixed: false }
    unavailable: null
    license: MIT AND Apache-2.0 AND BSD-3-Clause AND LGPL-2.1-only
    license_files: LICENSE.md
    doc_files: README.md
    memory_per_job: 4000
    archives:
      cereal-source: It writes JSON, and upstream needs this fork.
      elfio-source: It reads code objects.
      fmt-source: Upstream does not compile with fmt 11.
      glog-source: The logging library, linked statically.
      gotcha-source: It intercepts SQLite's calls, and upstream needs this fork.
      nlohmann-json-source: Upstream has no option for the system's.
      perfetto-source: It writes Perfetto's traces.
      ptl-source: The thread pool, for which upstream needs this fork.
      yaml-cpp-source: Upstream has no option for the system's.
    needs:
      git: build
      pkg-config: build
      python: build
      python-devel: build
      pybind11: build
      libatomic: link
      libdrm: link
      libdw: link
      libelf: link
      otf2: link
      sqlite: link
      aqlprofile: link run
      clr: public
      comgr: link
      device-libs: build
      rocm-core: link
      rocprofiler-register: link
      rocr-runtime: public
    patches:
      rocprofiler-sdk-submodules.patch: Take the git submodules from the further archives.
    options:
      CMAKE_PROJECT_TOP_LEVEL_INCLUDES: "@source@/external/archives.cmake"
      ARCHIVES: "@top@"
      ROCM_PATH: "@rocm_path@"
      ROCPROFILER_BUILD_GHC_FS: "OFF"
      ROCPROFILER_BUILD_PYBIND11: "OFF"
      ROCPROFILER_BUILD_SQLITE3: "OFF"
      ROCPROFILER_BUILD_FMT: "ON"
      ROCPROFILER_BUILD_GLOG: "ON"
      ROCPROFILER_BUILD_GOTCHA: "ON"
      # Some of the submodules ask for a version that CMake 4 refuses.
      CMAKE_POLICY_VERSION_MINIMUM: "3.5"
      # The tool's libraries find GOTCHA beside them.
      CMAKE_SKIP_RPATH: "OFF"
      CMAKE_SKIP_INSTALL_RPATH: "OFF"
    edits:
      keep-libdir:
        file: CMakeLists.txt
        find: set(CMAKE_INSTALL_LIBDIR "lib")
        replace: ""
        reason: The libraries belong in the distro's library folder.
      no-cpack:
        file: CMakeLists.txt
        find: include(rocprofiler_config_packaging)
        replace: ""
        reason: It describes AMD's own packages.
      system-otf2:
        file: external/CMakeLists.txt
        find: add_subdirectory(otf2)
        replace: cmake_language(EVAL CODE "find_package(PkgConfig REQUIRED)\npkg_check_modules(OTF2 REQUIRED IMPORTED_TARGET GLOBAL otf2)\nadd_library(otf2::otf2 ALIAS PkgConfig::OTF2)")
        reason: Upstream would download OTF2, and compile it with flags of its own.
    libraries:
      rocprofiler-sdk-rocpd: "1"
      rocprofiler-sdk-roctx: "1"
    files:
      bin/*: tools
      include/rocprofiler-sdk*: devel
      lib/cmake/rocprofiler-sdk*: devel
      lib/lib*attach.so*: runtime
      lib/rocprofiler-sdk: runtime
      share/rocprofiler-sdk*: runtime
      share/rocprofiler-sdk/samples: drop
      share/rocprofiler-sdk/tests: drop
      share/modulefiles: drop
      libexec/rocprofiler-sdk: drop
    cases:
      - when: { format: rpm }
        virtual_packages:
          bundled(cereal): runtime
          bundled(elfio): runtime
          bundled(fmt) = 10.2.1: runtime
          bundled(glog) = 0.7.1: runtime
          bundled(gotcha): runtime
          bundled(json) = 3.11.3: runtime
          bundled(perfetto): runtime
          bundled(ptl): runtime
          bundled(yaml-cpp): runtime
        packages:
          # The folders above are Python's.
          rocprofiler-sdk: { file_lines: ["%{_libdir}/python3*/site-packages/roc*"] }
      - when: { format: deb }
        files: { lib/python3*: tools }
        hooks:
          deb.rules/submodules: |
            execute_after_dh_auto_clean:
            	find projects/rocprofiler-sdk/external -maxdepth 1 -type l -delete
      - when: { distro: debian-13 }
        unavailable: *submodules
