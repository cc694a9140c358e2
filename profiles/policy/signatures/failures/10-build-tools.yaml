# A Python or a CMake of the wrong age.

python-too-old:
  kind: python-too-old
  match:
    - No module named '?dataclasses
    - 'SyntaxError: future feature annotations is not defined'
    - 'No module named ''?(tomllib|graphlib|zoneinfo|contextvars|importlib\.(metadata|resources))\b'
    - 'TypeError: (''(type|ABCMeta|_?GenericMeta)'' object is not subscriptable|unsupported operand type\(s\) for \|: ''(type|ABCMeta|Enum(Meta|Type)|_SpecialForm|(types\.)?\w*GenericAlias|dict'' and ''dict)'')'
    - 'TypeError: .*unexpected keyword argument ''(capture_output|dirs_exist_ok|missing_ok|kw_only|usedforsecurity|ignore_cleanup_errors|cancel_futures|exit_on_error)''|TypeError: __init__\(\) got an unexpected keyword argument ''text'''
    - "AttributeError: ('str' object has no attribute 'remove(pre|suf)fix'|module '(functools|shlex|argparse|math)' has no attribute '(cache|cached_property|join|BooleanOptionalAction|prod|lcm)'|'PosixPath' object has no attribute '(is_relative_to|with_stem|readlink)')"
    - "ImportError: cannot import name '(Literal|Protocol|TypedDict|Final|Annotated|TypeAlias|TypeGuard|ParamSpec|NotRequired|Self|get_args|get_origin|override|cache|cached_property|StrEnum|pairwise|batched|nullcontext|UTC)'( from '(typing|functools|enum|itertools|contextlib|datetime)'|$)"
    - 'rror.*Could NOT find Python\w*: Found unsuitable version .* is at least'
    - 'requires a different Python: [23]\.\d[\d.]* not in ''>=|(rror|ERROR).*Python (>= ?)?3\.\d+(\+| or (later|newer|higher|above))? (is )?required'
    - 'TypeError: (zip\(\) takes no keyword arguments|dataclass\(\) got an unexpected keyword argument ''slots'')'
    - "AttributeError: module '(typing|enum|itertools|contextlib|hashlib|datetime|time|subprocess)' has no attribute '(Literal|Protocol|TypedDict|Final|Self|StrEnum|pairwise|batched|nullcontext|chdir|file_digest|UTC|time_ns|run)'"
    - '(rror|ERROR).*(?i:requires? python ?(version )?(>= ?3\.\d|3\.\d[\d.]*(\+| or (later|newer|higher|above)))|python (version )?[\d. ]*is too old)'
  cause: A script of the build needs a newer Python than the one that ran it. The default python3 of RHEL 8 and SLES 15 is 3.6.
  fix: Install a newer Python and pass -DPython3_EXECUTABLE=PATH. For composable_kernel, which needs 3.8, pass -DCK_USE_ALTERNATIVE_PYTHON=PATH.
  setting: &other-python |
    components:
      COMPONENT:
        options:
          Python3_EXECUTABLE: PATH
  by_default: On RHEL 8, Python 3.8 or newer is required and handed to CMake.
  cured_by: [chosen-python]
  evidence: https://github.com/ROCm/composable_kernel/issues/1466

python-syntax-too-new:
  kind: python-too-old
  match:
    - 'SyntaxError: (invalid syntax|f-string)'
  near: '(\b(if|elif|while|and|or|not) |\()\w+ := |\smatch [\w.()]+:$|File ''<fstring>''|f-string(: unmatched ''[(\[]| expression part cannot include)|/python(2\.7|3\.[4-6])/'
  suspected: true
  cause: Python cannot parse a script of the build, which seems to use newer syntax. := needs 3.8, match needs 3.10, and nested quotes in an f-string need 3.12.
  fix: Install a newer Python and pass -DPython3_EXECUTABLE=PATH. Put it first on PATH too, for scripts that ask for python3 by name.
  setting: *other-python
  evidence: https://github.com/ROCm/Tensile/pull/2082

cmake-too-new:
  kind: cmake-version
  match:
    - Compatibility with CMake < 3\.5 has been removed
    - Policy CMP\d+ may not be set to OLD behavior
    - 'CMAKE_POLICY_VERSION_MINIMUM=3\.5 to try'
    - 'CMake Error.*(command should not be called; see CMP\d+|The LOCATION property may not be read from target)'
  cause: The project, or a dependency that it builds, relies on old behaviour that CMake 4 has removed.
  fix: Pass -DCMAKE_POLICY_VERSION_MINIMUM=3.5, and export it as an environment variable so that nested builds get it too. A policy that is set to OLD needs a patch or CMake 3.
  setting: |
    components:
      COMPONENT:
        env:
          CMAKE_POLICY_VERSION_MINIMUM: "3.5"
  cured_by: [cmake-4]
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
    - "cmake -E env: unknown option '--'"
    - Policy 'CMP\d+' is not known to this version of CMake
    - 'Unknown CMake command ''(block|cmake_path|target_link_options|add_link_options)'''
    - 'Could not find cmake module file: CMakeDetermineHIPCompiler'
    - 'CMake Error.* (does not recognize sub-command [A-Z\x5f]+|greater than this version of CMake)'
    - 'CMake Error.*could not find (load|requested) file: (FetchContent|Check(Linker|Compiler)Flag|CheckSourceCompiles)\b'
    - "Unknown CMake command '(cmake_language|add_compile_definitions|target_link_directories|include_guard|FetchContent_MakeAvailable|target_precompile_headers)'"
    - "CXX_STANDARD is set to invalid value '(17|20|23)'"
    - 'given arguments: ''\w+'' ''VERSION_(GREATER|LESS)_EQUAL'' ''[\d.]+'' Unknown arguments'
    - '(rror|ERROR).*(?i:requires? cmake (version )?(>= ?)?\d\.\d+|cmake (version )?(>= ?)?\d\.[\d.]+\+? (or (later|newer|above) )?(is )?required)'
    - 'specified unknown feature ''(cxx|hip)_std_(17|20|23)''|HIP_STANDARD is set to invalid value ''2\d'''
    - 'CMake Error: Unknown argument --(toolchain|preset|fresh|install-prefix)\b|CMake Error.*Unrecognized ''version'' field'
    - 'CMake Error.*;DOWNLOAD_EXTRACT_TIMESTAMP;|(rror|ERROR).*(?i:cmake (version )?[\d. ]*is too old)'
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
