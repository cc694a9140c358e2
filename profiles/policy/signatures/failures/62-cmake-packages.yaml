# An installed CMake package that cannot be used.

llvm-package-incomplete:
  kind: missing-dependency
  match:
    - 'imported target ''(LLVM|clang|lld|llvm|MLIR|Polly)[\w-]*'' references the file'
  suspected: true
  cause: LLVM's CMake package checks for every library and tool of LLVM, and the distro has split them among several packages.
  fix: Install the package that has the file which the message names. If none has it, the distro's LLVM package is at fault.
  dependency: llvm-devel
  evidence: &config-report https://github.com/ROCm/rocm-systems/pull/3808

package-names-absent-file:
  kind: cmake-config-broken
  role: symptom
  match:
    - '[Ii]mported target ''(?<it>[\w:.+-]+)'' (includes non-existent path|references the file)'
    - 'CMake Error.*could not find (load|requested) file: \S*/(?<it>[\w-]+[Tt]argets(-\w+)?\.cmake)'
    - 'CMake Error.*File or directory \S+ referenced by variable (?<it>\w+)'
    - 'CMake Error.*IMPORTED_(LOCATION|IMPLIB) not set for imported target ''(?<it>[\w:.+-]+)'
  suspected: true
  cause: The installed CMake package behind {it} names a path that does not exist.
  fix: >-
    Ask the package manager for that path. If a package has it, install that one, and make the development package depend on it.
    If it is a path of the machine that built the package, or of a part that was not built, the package's config file needs a patch.
  evidence: *config-report

package-needs-another:
  kind: cmake-config-broken
  subject: cmake-package
  match:
    - 'CMake Error at \S*CMakeFindDependencyMacro.*(not providing ''Find|file provided by '')(?<it>(?i:numa|libdrm|drm|libelf|libdw|zstd|zlib|fmt|msgpack|boost|sqlite|nlohmann|yaml|absl|grpc|protobuf|terminfo)[\w-]*)'
  suspected: true
  cause: An installed CMake package asks for a package {it} in turn, and there is no config file or Find module of that name.
  fix: Install its development package. If that has no CMake files, the first package, which the call stack names, must ship a Find module or stop asking for it.
  setting: &needs |
    components:
      COMPONENT:
        needs:
          {need}
  evidence: https://github.com/ROCm/rocm-systems/issues/10917

package-links-unknown-target:
  kind: cmake-config-broken
  role: symptom
  match:
    - 'The link interface of target ''[\w:.+-]+'' contains: (?<it>[\w:.+-]+) but the target was not found'
    - 'imported targets are referenced, but are missing: (?<it>[\w:.+-]+)'
  suspected: true
  cause: A package's exported target links to {it}, and its config file does not look for the package that defines that.
  fix: Call find_package for that package first. If that cures it, add a find_dependency to the config file.
  evidence: *config-report

library-path-of-another-machine:
  kind: cmake-config-broken
  role: symptom
  subject: library
  only_known: true
  match:
    - '(No rule to make target|ninja: error:) ''/\S*/%library-file%'', needed by'
  suspected: true
  cause: The link names lib{it} by a full path that does not exist. Such a path comes from a CMake package that was made on another machine, or from an old CMake cache.
  fix: Install its development package, and configure in a fresh build folder. If the path stays, search the installed CMake files for it and patch that one.
  setting: *needs
  evidence: *config-report
