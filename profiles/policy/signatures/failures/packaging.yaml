# The build machine, the install tree and the steps that follow the build.
version: 1
signatures:
  out-of-memory:
    kind: resource-exhaustion
    match:
      - 'unable to execute command: Killed'
      - Killed signal terminated program|terminated with signal 9\b|internal compiler error. Killed
      - 'LLVM ERROR: out of memory|(virtual )?memory exhausted|cc1\w*: out of memory|Out of memory: Kill'
      - '\*\*\* .*(Killed|Error 137)$|\d+ Killed +\S*(clang|hipcc|python|ld)'
      - 'Error: \[Errno 12\] Cannot allocate memory|\bMemoryError:|TerminatedWorkerError:'
      - 'FAILED: \[code=137\]|exit code:? 137\b|due to signal 9\b|died with <Signals\.SIGKILL'
    suspected: true
    cause: A job was killed or got no memory, which nearly always means that the parallel jobs used it all up. One HIP compile can take several gigabytes.
    fix: Lower -j, and export CMAKE_BUILD_PARALLEL_LEVEL so that nested builds obey it too. Fewer GPU targets also help. The kernel's log (dmesg) confirms the cause.
    setting: |
      components:
        COMPONENT:
          memory_per_job: 8000  # megabytes
    by_default: The number of jobs is limited by memory.
    evidence: https://github.com/ROCm/TheRock/issues/997

  disk-full:
    kind: resource-exhaustion
    match:
      - No space left on device|Disk quota exceeded
    cause: The build or temporary folder is full. Kernel generators write a great many files for each GPU target.
    fix: Give the build folder and TMPDIR more space, off any tmpfs, or build fewer targets.
    setting: |
      targets: gfx90a,gfx1100  # only the GPUs that you need
    evidence: https://github.com/NixOS/nixpkgs/issues/461330

  command-too-long:
    kind: resource-exhaustion
    match:
      - 'rror: .*Argument list too long'
    cause: A command line passed the kernel's limit. Tensile names thousands of objects in one link, by their whole paths.
    fix: Build in a folder with a short path, raise `ulimit -s`, or use a release whose Tensile writes a response file.
    evidence: https://github.com/ROCm/hipBLASLt/pull/2148

  download-failed:
    kind: network-during-build
    role: symptom
    match:
      - Could(n't| not) resolve (host|proxy)
      - "error: downloading '|Each download failed|Failed to clone repository|error: could not find git for clone"
      - CMake Error at \S*-stamp/(download-\S*|\S*-download-\w*)\.cmake|CMake Error at \S*-gitclone\.cmake
      - "fatal: unable to access 'http"
      - 'DOWNLOAD cannot compute hash on failed download'
      - 'Error: .*(Temporary failure in name resolution|Name or service not known|Network is unreachable)'
      - 'unable to resolve host address|Failed to connect to \S+ port'
      - 'error: RPC failed; curl|fatal: (early EOF|clone of ''http)|URLError: <urlopen error|status_string: ''(Timeout|Could|Failure|SSL)'
    cause: The build tries to download something and fails, as it always will in a package builder, which has no network. ROCm projects do so when a dependency, often rocm-cmake or googletest, is not installed.
    fix: Install what it tries to fetch as a build dependency, or turn off the tests that need it. For FetchContent, -DFETCHCONTENT_SOURCE_DIR_<NAME>=DIR supplies a local copy.
    setting: |
      components:
        COMPONENT:
          needs:
            DEPENDENCY: build
    evidence: https://github.com/spack/spack/issues/24377

  pip-offline:
    kind: network-during-build
    role: symptom
    match:
      - Retrying \(Retry\(.* after connection broken
    cause: The build fills a Python virtual environment with pip, and package builders have no network.
    fix: Install the Python modules as build dependencies, and patch the virtual environment out or let it see the system's packages.
    setting: |
      components:
        COMPONENT:
          needs:
            DEPENDENCY: build
          patches:
            no-pip.patch: Use the installed Python modules
    evidence: https://github.com/ROCm/hipBLASLt/issues/908

  rpath-refused:
    kind: rpath-check
    match:
      - 'ERROR +0\d+: file .* contains .*r(un)?path'
      - '\bE: .*(binary-or-shlib-defines-rpath|custom-library-search-path)'
      - 'RPATH of binary .* contains a forbidden reference'
    cause: The distro's check rejects a search path in an installed file. CMake copies link folders into it, and ROCm projects add their own.
    fix: Pass -DCMAKE_INSTALL_RPATH_USE_LINK_PATH=OFF, and under /usr also -DCMAKE_SKIP_INSTALL_RPATH=ON. Under /opt, use paths that begin with $ORIGIN.
    setting: |
      components:
        COMPONENT:
          options:
            CMAKE_INSTALL_RPATH_USE_LINK_PATH: "OFF"
    evidence: https://github.com/ROCm/rocm-systems/pull/864

  dwz-fails:
    kind: post-processing-breaks-binary
    match:
      - 'dh_dwz: error: dwz '
    cause: &dwz dwz cannot process these binaries. It does not understand the DWARF 5 that clang writes.
    fix: &dwz-fix Skip dwz, with an empty override_dh_dwz target in debian/rules or %global _find_debuginfo_dwz_opts %{nil} in a spec. Or compile with -gdwarf-4.
    setting: &dwarf4 |
      components:
        COMPONENT:
          flags:
            "-gdwarf-4": both
    evidence: https://github.com/ROCm/TheRock/issues/5076

  dwz-meets-dwarf5:
    kind: post-processing-breaks-binary
    role: warning
    match:
      - 'Unknown debugging section \.debug_'
      - 'dwz: .*Unknown DWARF DW_FORM'
    cause: *dwz
    fix: *dwz-fix
    setting: *dwarf4
    evidence: https://github.com/ROCm/TheRock/issues/3582

  code-object-stripped:
    kind: post-processing-breaks-binary
    match:
      - 'InitElf: failed: null sections'
    cause: A GPU code object was stripped during packaging and lost a table that the loader needs.
    fix: &no-strip Keep .hsaco and .co files from strip. In debian/rules, use dh_strip -X.hsaco -X.co; with Nix, stripExclude.
    evidence: https://github.com/ROCm/TheRock/pull/4590

  strip-fails:
    kind: post-processing-breaks-binary
    match:
      - '\bstrip: error: .*(\.bc\)?''?: .*not recognized as a valid object|goes past the end of the file)'
    cause: Packaging ran strip on a file that it cannot handle, such as an archive of GPU bitcode or a library that another tool has rewritten.
    fix: Keep that file from strip. In debian/rules, use dh_strip -XNAME; with Nix, stripExclude.
    evidence: https://github.com/ROCm/TheRock/pull/2100

  code-object-given-to-strip:
    kind: post-processing-breaks-binary
    role: warning
    match:
      - (strip|objcopy).* Unable to recognise the (format|architecture) of the input file .*\.(hsaco|co)\b
      - '(No build ID note found in|debugedit: ).*\.(hsaco|co)\b'
    cause: Packaging ran the host's strip or debug tools on a GPU code object, which they cannot handle.
    fix: *no-strip
    evidence: https://github.com/ROCm/TheRock/pull/4590

  hip-runtime-elsewhere:
    kind: install-layout
    match:
      - cannot find HIP runtime
      - does not contain the HIP runtime CMake package|Failed to find ROCm root directory
    cause: Clang or CMake looks for HIP under one ROCm prefix, laid out as AMD's is, and it is not there.
    fix: Install HIP's development package, and name its prefix in ROCM_PATH, or with --rocm-path=DIR or --hip-path=DIR. For CMake's HIP language, pass -DCMAKE_HIP_COMPILER_ROCM_ROOT=DIR.
    setting: |
      components:
        COMPONENT:
          env:
            ROCM_PATH: DIR
    evidence: https://github.com/AdaptiveCpp/AdaptiveCpp/pull/394

  version-file-elsewhere:
    kind: install-layout
    role: symptom
    match:
      - '/\.info/version'
    near: 'failed to open for reading|cannot be read|No such file'
    cause: The project reads ROCm's version from .info/version under ROCM_PATH, a file of AMD's layout that distros often leave out.
    fix: Install rocm-core and point ROCM_PATH at its prefix, or patch in the version.
    setting: |
      components:
        COMPONENT:
          needs:
            rocm-core: build
    evidence: https://github.com/ROCm/rocprofiler-systems/issues/122

  vendor-path-missing:
    kind: install-layout
    role: symptom
    match:
      - (Couldn't|Could not|Cannot|cannot) find .*'/opt/rocm[^/\s]*/+(hsa|hip|hcc|roc\w+|opencl)/
      - '(rror|No rule to make target):? .*/opt/rocm[^/\s]*/+(hsa|hip|roc\w+)/(include|lib|bin)\S*(: No such file|,? needed by| does not exist)'
    suspected: true
    cause: The build expects a component in a folder of its own under /opt/rocm, a layout that later releases and the distros do not have.
    fix: Point the project's own path variables, such as HSA_PATH and HIP_PATH, at the ROCm prefix itself, or patch the path.
    setting: |
      components:
        COMPONENT:
          env:
            HSA_PATH: DIR
            HIP_PATH: DIR
    evidence: https://github.com/oneapi-src/unified-runtime/issues/1227

  compiler-elsewhere:
    kind: install-layout
    role: symptom
    match:
      - '(/bin/(amdclang(\+\+)?|hipcc|hipconfig)|(llvm|rocm)[\w.-]*/bin/clang(\+\+)?): (not found|No such file)'
    suspected: true
    cause: The build runs the compiler from a fixed place under one ROCm prefix, as in AMD's layout, and it is not there.
    fix: Point ROCM_PATH at the prefix that holds the compiler and HIP_CLANG_PATH at the folder of clang++, or patch the fixed path.
    setting: |
      components:
        COMPONENT:
          env:
            HIP_CLANG_PATH: DIR
    evidence: https://github.com/icl-utk-edu/papi/issues/331

  clang-runtime-elsewhere:
    kind: install-layout
    match:
      - clangrt builtins lib not found
    cause: HIP's CMake package looks for clang's runtime only under lib, and this clang keeps it elsewhere, such as lib64, or it is not installed.
    fix: Install compiler-rt, and pass -DCLANGRT_BUILTINS=FILE with the path that `clang --rtlib=compiler-rt -print-libgcc-file-name` prints.
    setting: |
      components:
        COMPONENT:
          options:
            CLANGRT_BUILTINS: FILE
    evidence: https://github.com/ROCm/hipamd/issues/60

  package-points-nowhere:
    kind: install-layout
    role: symptom
    match:
      - '[Ii]mported target ''(hip|roc|hsa|amd|MIOpen|rccl|oam)[\w:-]*'' (includes non-existent path|references the file)'
    cause: &layout A ROCm CMake package names a path that does not exist. These packages assume AMD's single prefix, and join absolute CMAKE_INSTALL_<dir> values onto it.
    fix: &relative Build the package that is named with relative folders, such as -DCMAKE_INSTALL_LIBDIR=lib and -DCMAKE_INSTALL_INCLUDEDIR=include, with -DROCM_SYMLINK_LIBS=OFF and -DBUILD_FILE_REORG_BACKWARD_COMPATIBILITY=OFF. Install all of its files.
    setting: &relative-setting |
      components:
        COMPONENT:
          options:
            CMAKE_INSTALL_INCLUDEDIR: include
            ROCM_SYMLINK_LIBS: "OFF"
            BUILD_FILE_REORG_BACKWARD_COMPATIBILITY: "OFF"
    evidence: https://github.com/ROCm/hipamd/issues/55

  package-file-elsewhere:
    kind: install-layout
    match:
      - File or directory \S*(rocm|hip|ROC|HIP)\S* referenced by
      - referenced by variable (hip|HIP|roc|ROC)\w+ does not
      - '/nix/store/[^/\s]+//nix/store/.*(does not exist|No such file)'
      - '\s\S*/(hip|roc)[\w-]*-targets\.cmake$'
    near: CMake Error
    cause: *layout
    fix: *relative
    setting: *relative-setting
    evidence: https://github.com/ROCm/hip/issues/2787

  files-in-wrong-libdir:
    kind: install-layout
    match:
      - '\s/usr/(lib/lib|(hip|roc)\w*/(lib|include)/)\S*$'
      - 'File not found: \S*/usr/lib64/lib(hip|roc|amd|hsa)'
    near: Installed \(but unpackaged\) file|File not found
    suspected: true
    cause: The project installs into lib, or into a folder of its own, where the spec expects the distro's library folder.
    fix: Pass -DCMAKE_INSTALL_LIBDIR=lib64 and -DBUILD_FILE_REORG_BACKWARD_COMPATIBILITY=OFF, and patch any hard-coded lib to follow the former.
    setting: |
      components:
        COMPONENT:
          options:
            CMAKE_INSTALL_LIBDIR: lib64
    evidence: https://github.com/ROCm/hipamd/issues/43
