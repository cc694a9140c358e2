# Parts of the toolchain that are missing or do not suit each other.
version: 1
signatures:
  device-libs-of-another-llvm:
    kind: device-libs-not-found
    match:
      - '(amdgcn|ocml|ockl|oclc_)\S*\.bc.*(\(Producer: |Invalid (attri|record)|Unknown attri)'
    cause: The device libraries that clang found were built by another LLVM, whose bitcode it cannot read. Often a second ROCm, such as /opt/rocm, supplied the compiler.
    fix: Pass --rocm-device-lib-path=DIR, or set HIP_DEVICE_LIB_PATH, to the device libraries that belong to this clang.
    setting: &device-libs |
      components:
        COMPONENT:
          env:
            HIP_DEVICE_LIB_PATH: DIR
    evidence: https://github.com/ROCm/MIOpen/issues/99

  device-libs-missing:
    kind: device-libs-not-found
    match:
      - cannot find ROCm (installation|device library([.;,]|$| for gfx))
      - error:.* (no such file or directory|cannot open file|[Cc]ould not open).*[/'](hip|opencl|ocml|ockl|oclc_\w+)(\.amdgcn)?\.bc
      - (provided by|Could NOT find) '?AMDDeviceLibs
    cause: The device libraries (ocml.bc and others) are not installed, not where this clang looks, or too old for the GPU.
    fix: Install the device libraries that belong to this clang. Pass their amdgcn/bitcode folder as --rocm-device-lib-path=DIR or in HIP_DEVICE_LIB_PATH; CMake finds them through CMAKE_PREFIX_PATH.
    setting: *device-libs
    evidence: https://github.com/ROCm/ROCm-Device-Libs/issues/81

  noinline-macro:
    kind: hip-macro-clashes-with-stdlib
    match:
      - "error: use of undeclared identifier 'noinline'"
    cause: HIP's host_defines.h defines __noinline__ as a macro, and libstdc++ 12 and Boost use that word as an attribute name.
    fix: Use ROCm 5.3 or later, or the headers of GCC 11. Otherwise add -include memory, so that the standard header comes first.
    setting: |
      components:
        COMPONENT:
          flags:
            "-includememory": both
    evidence: https://github.com/ROCm/hip/issues/2678

  header-uses-libcxx-internals:
    kind: hip-macro-clashes-with-stdlib
    match:
      - 'amd_\w+\.h:\d+:\d+: error: .*''__numeric_type'''
    cause: A HIP header specialises a private template of libc++, which libc++ 19 no longer offers.
    fix: Build with -stdlib=libstdc++, or use a later ROCm release.
    setting: |
      components:
        COMPONENT:
          flags:
            "-stdlib=libstdc++": both
    evidence: https://github.com/ROCm/clr/issues/100

  macro-erases-stdlib-word:
    kind: hip-macro-clashes-with-stdlib
    match:
      - 'error: (expected|missing|macro|operator|too few|builtin feature check|type name does not)'
    near: '\[\[(__gnu__|gnu)::__noinline__\]\]|__has_attribute\(__noinline__\)|(from|of|for) macro ''(__noinline__|\x5f\x5flocal)'''
    cause: A HIP header defines __noinline__ or __local as a macro, and a standard header that is included later uses that word itself.
    fix: Have the standard header that fails come first, for example with -include format (libstdc++ 16) or -include ranges (libc++).
    setting: |
      components:
        COMPONENT:
          flags:
            "-includeformat": both
    evidence: https://github.com/ROCm/rocm-systems/issues/9897

  generated-assembly-refused:
    kind: tensile-misreads-toolchain
    match:
      - '(Cijk_|build_tmp/|/ops/[A-Z]_|[Tt]ensile\w*/|/assembly/)\S*\.s:\d+:\d+: error: '
      - '\b[A-Z]_\w+_gfx\w+\.s:\d+:\d+: error: '
      - '<instantiation>:\d+:\d+: error: .* this GPU'
    suspected: true
    cause: >-
      Tensile wrote assembly that the assembler rejects. It picks instructions by probing the assembler and parsing its version,
      and misjudges both when the assembler prints any warning, is not AMD's clang, or is not the one that builds the result.
    fix: >-
      Make $ROCM_PATH/llvm/bin/clang++ and TENSILE_ROCM_ASSEMBLER_PATH the unwrapped clang of this ROCm release.
      `clang++ -x assembler -target amdgcn-amdhsa -mcpu=gfx90a -c /dev/null` must succeed and print nothing.
      With a clang that is not AMD's, patch Tensile's version detection. Dropping targets does not cure failed probes.
    setting: &assembler |
      components:
        COMPONENT:
          env:
            ROCM_PATH: DIR
            TENSILE_ROCM_ASSEMBLER_PATH: DIR/llvm/bin/clang++
    by_default: &checks-assembler On NixOS, the recipe checks that the assembler is silent before the build starts.
    evidence: https://github.com/ROCm/hipBLASLt/issues/1571

  generator-rejects-toolchain:
    kind: tensile-misreads-toolchain
    match:
      - 'Error: .*((clang(\+\+)?|clang-offload-bundler|hipcc|hipconfig)''? (either not found or not|does not exist or is not) executable|is not a supported toolchain component)'
      - 'Tensile::FATAL: Cached asm caps differ from derived asm caps'
    cause: Tensile looks for its own compiler and assembler, by name and under ROCM_PATH, and did not find the ones that it expects.
    fix: Point ROCM_PATH at a tree whose bin and llvm/bin hold this release's clang, also under the name amdclang++, and set TENSILE_ROCM_ASSEMBLER_PATH to it.
    setting: *assembler
    by_default: *checks-assembler
    evidence: https://github.com/ROCm/rocm-libraries/issues/944

  cxx-library-missing:
    kind: host-stdlib-old-or-missing
    match:
      - "error: '(cmath|cstdlib|cstddef|cstdint|cstdio|cstring|cassert|climits|limits|algorithm|iostream|string|vector|memory|array|atomic|new|type_traits|utility|complex|chrono|functional|map|mutex|thread|tuple|sstream|fstream|stdexcept|numeric|random|cfloat|ctime|cinttypes|bits/c\\+\\+config\\.h)' file not found"
      - "error: '?Could not find standard C\\+\\+ header"
      - (cannot find|unable to find library) -lstdc\+\+($|[:\s])
    cause: Clang borrows the C++ library of the newest GCC installation that it sees, even when that one has no C++ headers or library.
    fix: Install the libstdc++ development package of the GCC that `clang++ -v` calls selected, such as libstdc++-12-dev, or choose another with --gcc-install-dir=DIR.
    setting: &other-gcc |
      components:
        COMPONENT:
          flags:
            "--gcc-install-dir=DIR": both
    evidence: https://github.com/ROCm/rocHPCG/issues/56

  cxx-library-old:
    kind: host-stdlib-old-or-missing
    match:
      - "error: '(?<it>filesystem|optional|variant|string_view|charconv|any|span|concepts|ranges|bit|numbers|compare|source_location|format|execution|memory_resource|version|expected|coroutine|barrier|latch|semaphore|stop_token|shared_mutex)' file not found"
      - 'fatal error: (?<it>filesystem|optional|variant|string_view|charconv|span|concepts|ranges|bit|numbers|source_location|format): No such file'
      - 'error: no member named ''(?<it>filesystem)'' in namespace ''std'''
      - 'error: ''(?<it>experimental/filesystem)'' file not found'
    cause: The compiler uses a system C++ library that lacks <{it}>, since it is too old or not installed, or -std names too old a standard.
    fix: Install a newer GCC, such as a gcc-toolset on RHEL, and point clang at it with --gcc-install-dir=DIR or --gcc-toolchain=DIR.
    setting: *other-gcc
    evidence: https://github.com/ROCm/MIOpen/issues/2687

  cxx-runtime-old:
    kind: host-stdlib-old-or-missing
    match:
      - version '(GLIBCXX|CXXABI)_[\d.]+' not found
      - undefined (reference|symbol).*@+(GLIBCXX|CXXABI)_\d
    cause: A library was built against a newer libstdc++ than the one that is linked or loaded here.
    fix: Build everything with one GCC's libstdc++ (--gcc-install-dir=DIR), and keep older copies, such as a Conda environment's, off the library path.
    setting: *other-gcc
    evidence: https://github.com/ROCm/MIOpen/issues/2687

  filesystem-library-missing:
    kind: host-stdlib-old-or-missing
    match:
      - "undefined (reference to|symbol:) '?std::(experimental::)?filesystem::"
    cause: GCC 8 keeps std::filesystem in a library of its own, as later ones do with std::experimental::filesystem.
    fix: Link with -lstdc++fs, after the objects, or use a newer GCC.
    setting: |
      components:
        COMPONENT:
          options:
            CMAKE_CXX_STANDARD_LIBRARIES: -lstdc++fs
    evidence: https://github.com/ROCm/rocm-examples/pull/290

  cstdint-no-longer-implied:
    kind: missing-include
    role: symptom
    match:
      - "amd_elf_image\\.hpp:\\d+:\\d+: error: .*'u?int\\d+_t'"
    cause: rocr-runtime's amd_elf_image.hpp relies on other headers to bring in <cstdint>, which a recent libstdc++ no longer does.
    fix: "Add #include <cstdint> to runtime/hsa-runtime/core/inc/amd_elf_image.hpp."
    setting: |
      components:
        rocr-runtime:
          edits:
            cstdint:
              file: runtime/hsa-runtime/core/inc/amd_elf_image.hpp
              find: "#include <string>"
              replace: "#include <cstdint>\n#include <string>"
              reason: libstdc++ no longer includes it by the way
    evidence: https://github.com/ROCm/ROCR-Runtime/issues/227

  python-too-old:
    kind: python-too-old
    match:
      - No module named '?dataclasses
      - 'SyntaxError: future feature annotations is not defined'
    cause: A code generator needs Python 3.7 or newer, and the build ran an older one. The default python3 of RHEL 8 and SLES 15 is 3.6.
    fix: Install Python 3.8 or newer and pass -DPython3_EXECUTABLE=PATH. For composable_kernel, pass -DCK_USE_ALTERNATIVE_PYTHON=PATH.
    setting: |
      components:
        COMPONENT:
          options:
            Python3_EXECUTABLE: PATH
    by_default: On RHEL 8, Python 3.8 or newer is required and handed to CMake.
    evidence: https://github.com/ROCm/composable_kernel/issues/1466

  cmake-too-new:
    kind: cmake-version
    match:
      - Compatibility with CMake < 3\.5 has been removed
      - Policy CMP\d+ may not be set to OLD behavior
    cause: The project, or a dependency that it builds, relies on old behaviour that CMake 4 has removed.
    fix: Pass -DCMAKE_POLICY_VERSION_MINIMUM=3.5, and export it as an environment variable so that nested builds get it too. A policy that is set to OLD needs a patch or CMake 3.
    setting: |
      components:
        COMPONENT:
          env:
            CMAKE_POLICY_VERSION_MINIMUM: "3.5"
    evidence: https://github.com/ROCm/AMDMIGraphX/pull/4903

  cmake-deprecation-is-error:
    kind: cmake-version
    match:
      - CMake Deprecation Error at .*\(cmake_(minimum_required|policy)\)
    cause: This CMake deprecates the old version or policy that the project asks for, and -Werror=dev or -Werror=deprecated makes that fatal.
    fix: Pass -Wno-error=deprecated to CMake, or raise the version in cmake_minimum_required.
    setting: |
      components:
        COMPONENT:
          patches:
            cmake-minimum.patch: Ask for a CMake version that is not deprecated
    evidence: https://github.com/ROCm/rocm-cmake/issues/238

  cmake-too-old:
    kind: cmake-version
    match:
      - CMake \d[\d.]+ or higher is required
      - Bad COMPATIBILITY value used for
      - Policy 'CMP\d+' is not known to this version of CMake
      - 'Unknown CMake command ''(block|cmake_path|target_link_options|add_link_options)'''
      - 'Could not find cmake module file: CMakeDetermineHIPCompiler'
    cause: The project needs a newer CMake than the one that ran.
    fix: Install a newer CMake and put it first on PATH, or build an older release of the component.
    setting: |
      components:
        COMPONENT:
          rocm: OLDER_RELEASE
    evidence: https://github.com/ROCm/rocm-cmake/issues/50

  cmake-loses-prefix:
    kind: cmake-version
    match:
      - "'/include'$"
    near: Imported target '(hip|roc|hsa|amd)[\w:-]*' includes non-existent path
    suspected: true
    cause: The prefix in a ROCm CMake package came out empty, leaving "/include". This appeared with CMake 3.29.1.
    fix: Use a CMake other than 3.29.1.
    evidence: https://github.com/NixOS/nixpkgs/issues/305641
