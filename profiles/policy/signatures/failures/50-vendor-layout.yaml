# Paths that assume AMD's layout. A missing kernel or bitcode file says more, so those come earlier.

hip-runtime-elsewhere:
  kind: install-layout
  match:
    - cannot find HIP runtime
    - does not contain the HIP runtime CMake package|Failed to find ROCm root directory
    - 'Failed to find HIP root directory|rror.*Specify HIP_ROOT_DIR|Can''t locate hipvars\.pm|HSA_HEADER-NOTFOUND'
  suspected: true
  cause: Clang or CMake looks for HIP under one ROCm prefix, laid out as AMD's is, and it is not there.
  fix: If no include/hip/hip_runtime.h is on the machine, install HIP's development package. Otherwise name its prefix in ROCM_PATH, or with --rocm-path=DIR or --hip-path=DIR. For CMake's HIP language, pass -DCMAKE_HIP_COMPILER_ROCM_ROOT=DIR.
  setting: |
    components:
      COMPONENT:
        env:
          ROCM_PATH: DIR
  dependency: clr
  evidence: https://github.com/AdaptiveCpp/AdaptiveCpp/pull/394

version-file-elsewhere:
  kind: install-layout
  role: symptom
  match:
    - '/\.info/version'
    - '/\.hipVersion\b'
    - '\s\s/\S*/rocm_version\.h$|rocm_version\.h('' file not found|%is-missing%)|not found in \[.*rocm_version\.h'
    - '%cannot-find%\S*rocm_version\.h'
  near: 'failed to open for reading|cannot be read|No such file|(rror|ERROR).*(not found|does not exist|[Cc]annot open)'
  cause: The project reads ROCm's version from .info/version, .hipVersion or rocm_version.h under ROCM_PATH, files of AMD's layout that distros often leave out or move.
  fix: Install rocm-core and point ROCM_PATH at its prefix, or patch in the version.
  setting: |
    components:
      COMPONENT:
        needs:
          rocm-core: build
  dependency: rocm-core
  cured_by: [release-from-option]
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
    - '%cannot-find%\S*(/bin/(amdclang(\+\+)?|hipcc|hipconfig)|(llvm|rocm)[\w.-]*/bin/(clang(\+\+|-offload-bundler)?|llc|llvm-mc))\b'
    - '(/bin/(amdclang|hipcc)|(llvm|rocm)[\w.-]*/bin/clang)\S* is not a full path to an existing compiler'
    - 'Hip Clang Compiler not found|Unable to find the clang compiler path|Could not find compiler set in environment variable \w+: /\S*%rocm%'
    - '(?i:rocm)\S*/llvm/bin/(clang-[\w-]+|llvm-\w+|lld|ld\.lld|llc|opt)%is-missing%'
    - 'Can''t exec ''\S*/(clang(\+\+)?|hcc|llc)'': No such file or directory at \S*/hip(cc|config)'
    - 'Can''t open perl script ''\S*/hip(cc|config)\.pl''|/bin/hip(cc|config)\.(pl|bin)%is-missing%'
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
    - 'clangrt builtins lib could not be found|CLANGRT_BUILTINS-NOTFOUND|HIP_CLANG_INCLUDE_PATH-NOTFOUND'
    - '%cannot-find%\S*libclang_rt\.builtins'
    - '(cannot find|unable to find library) -lclang_rt\.builtins'
  suspected: true
  cause: HIP's CMake package or the link looks for clang's own files where AMD's layout has them, and this clang keeps them elsewhere, such as lib64, or they are not installed.
  fix: Run `clang --rtlib=compiler-rt -print-libgcc-file-name`. If that file is missing, install compiler-rt; otherwise pass it as -DCLANGRT_BUILTINS=FILE.
  setting: |
    components:
      COMPONENT:
        options:
          CLANGRT_BUILTINS: FILE
  evidence: https://github.com/ROCm/hipamd/issues/60

clang-headers-elsewhere:
  kind: install-layout
  match:
    - 'Unable to locate opencl-c\.h from the supplied Clang'
    - 'error: ''(__clang_hip_runtime_wrapper|opencl-c(-base)?)\.h'' file not found'
  suspected: true
  cause: Clang's own headers are not where the build expects them. AMD's layout has them in llvm/lib/clang, and distros put them elsewhere or in a package of their own.
  fix: See whether the folder that `clang -print-resource-dir` prints has an include folder. If not, install it; if so, patch the project to use it.
  evidence: https://github.com/ROCm/hipamd/issues/27

bazel-assumes-layout:
  kind: install-layout
  match:
    - 'Cannot find rocm (library|toolkit path)|(ERROR|Error): (HIP( Runtime)?|MIOpen|(roc|hip)\w+) version file .*not found'
  suspected: true
  cause: The Bazel rules of TensorFlow, JAX and XLA look for each ROCm file under one name and folder, those of the release that they were written for. It has moved, or is not installed.
  fix: Install the library and point ROCM_PATH at its prefix. If it is there under another name or folder, patch third_party/gpus/rocm_configure.bzl.
  evidence: https://github.com/tensorflow/tensorflow/issues/42975

bazel-lacks-headers:
  kind: install-layout
  match:
    - 'undeclared inclusion\(s\) in rule'
  near: '(^|\s)''/\S*rocm[\d.-]*/\S*include/\S+''$'
  suspected: true
  cause: Bazel allows only the system headers that its toolchain lists. The ROCm rules list folders by fixed paths and clang versions, and this installation's differ.
  fix: Add the folder that the log names to the include folders in third_party/gpus/rocm_configure.bzl, and give ROCM_PATH with no symbolic link in it.
  evidence: https://github.com/tensorflow/tensorflow/issues/61354

package-points-nowhere:
  kind: install-layout
  role: symptom
  match:
    - '[Ii]mported target ''\S+'' (includes non-existent path|references the file) ''(\S+//(nix|usr|opt|gnu)/|/usr/usr/|/opt/rocm[\d.-]*/(hip|hsa|roc\w+)/|/nix/store/\S*%rocm%)'
    - 'noBrokenSymlinks: the symlink \S*%rocm%|%rocm%\S*//nix/store/'
  suspected: true
  cause: &layout A ROCm CMake package names a path that does not exist. These packages assume AMD's single prefix, and join absolute CMAKE_INSTALL_<dir> values onto it.
  fix: &relative Look for the file elsewhere under the prefix. If it is nowhere, install the package that has it. Otherwise rebuild the named package with relative folders, such as -DCMAKE_INSTALL_LIBDIR=lib and -DCMAKE_INSTALL_INCLUDEDIR=include, with -DROCM_SYMLINK_LIBS=OFF and -DBUILD_FILE_REORG_BACKWARD_COMPATIBILITY=OFF.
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
    - 'referenced by variable (hip|HIP|roc|ROC)\w+(DIRS?|EXECUTABLE|PATH)\b'
    - '/nix/store/[^/\s]+//nix/store/.*(does not exist|No such file)'
    - '\s\S*/hip(-lang)?-targets\.cmake$'
  near: CMake Error
  suspected: true
  cause: *layout
  fix: *relative
  setting: *relative-setting
  evidence: https://github.com/ROCm/hip/issues/2787

library-path-fixed:
  kind: install-layout
  role: symptom
  match:
    - '(No rule to make target|ninja: error:) ''/usr/\S*lib(amdhip64|hsa-runtime64|hsakmt|amd_comgr|MIOpen|rccl|(roc|hip)(blas|fft|rand|solver|sparse|rtc))\.so[\d.]*'', needed by'
  suspected: true
  cause: The build names a ROCm library by a full path that does not exist. Projects often assume PREFIX/lib, where distros use lib64 or a multiarch folder.
  fix: Configure again in a fresh build folder. If the path stays, install the library's development package, or patch the project to link to its CMake target.
  evidence: https://github.com/ggml-org/llama.cpp/pull/7672

header-moved:
  kind: install-layout
  role: symptom
  match:
    - 'error: .*This file is deprecated\. Use (the header )?file from'
    - '(error: ''|: |^)(hsa|rccl|(roc|hip)(blas|fft|sparse|solver|rand))\.h('' file not found|: No such file)'
    - 'error: .*\.h has moved to \S*rocm'
    - '(error: ''|: )(hsa_ext_amd|(roc|hip)rand_kernel|hip/hcc_detail/\w+)\.h('' file not found|: No such file)'
  suspected: true
  cause: The source includes a ROCm header by its old name. Later releases and the distros have it only in a folder of its own under include, as in <rocblas/rocblas.h>.
  fix: Install the library's development package. Then include the header with its folder, or add that folder with -I.
  setting: |
    components:
      COMPONENT:
        flags:
          "-IDIR": both
  evidence: https://github.com/llnl/hiop/pull/702

opt-rocm-missing:
  kind: install-layout
  role: symptom
  match:
    - '%cannot-find%/opt/rocm'
    - '/opt/rocm[^\s:'',]*(%is-missing%|'', needed by .* missing)'
    - "(cannot (make|create) directory|[Pp]ermission denied|Read-only file system):? '/opt/rocm"
  suspected: true
  cause: The build uses a fixed path under /opt/rocm. ROCm is installed elsewhere here, or this release keeps the file in another place, or its package is not installed.
  fix: Set ROCM_PATH, in the environment and as -DROCM_PATH=DIR, to the real prefix, and pass -DCMAKE_INSTALL_PREFIX. If the path stays, patch it.
  setting: &rocm-path |
    components:
      COMPONENT:
        env:
          ROCM_PATH: DIR
  evidence: https://github.com/ROCm/rocm-examples/issues/217

rocm-prefix-unknown:
  kind: install-layout
  role: symptom
  match:
    - '(rror|ERROR|\*\*\*).*\b(ROCM_(PATH|HOME|ROOT)|HIP_PATH)\b[^.]{0,40}\S* (that |but |is |was )*(not (set|defined|found)|does not exist|must be (set|defined))'
    - '(rror|ERROR).*(?i:no rocm installation (was )?found|rocm (installation|root|directory) (was )?not found|(could not|unable to|failed to) (find|locate) (the |a )?rocm (installation|root|directory))'
    - '(rror|ERROR).*(?i:(could not|cannot|unable to) find|not found) .{0,120}/opt/rocm\S* or .{0,30}(ROCM|HIP)_PATH'
    - '%cannot-find%/\S*/cmake/(hip/)?FindHIP(\.cmake|/)'
  suspected: true
  cause: The project looks for ROCm only under /opt/rocm or the prefix that a variable names, and did not find it there.
  fix: Set ROCM_PATH, and any other variable that the message names, to ROCm's prefix. For a distro's packages that is /usr.
  setting: *rocm-path
  evidence: https://github.com/pytorch/pytorch/issues/149805
