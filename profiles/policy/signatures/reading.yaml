# How any log is read.
#
# To add a signature, put it in a file under failures/, an example in tests/diagnose/known.yaml and any
# look-alike in unknown.yaml. `cargo test --test diagnose` tries each example in every log style.
#
#   kind, cause, fix, evidence  Required.
#   match        Regular expressions, any of which may match a line or a joined message. The first signature that
#                fits wins, and files are tried in the order of their names, so broad signatures come last.
#   near         A regular expression that must match within 12 lines of it.
#   unless       One that rules the signature out, if it matches within 12 lines of its first match.
#   role         `cause`, the default, ranks first. A `symptom` is dropped after an unknown error, and a suspected
#                one after any finding too. A `warning` is dropped beside an unknown error.
#   subject      What the group `it` names: cmake-package, pkg-config, header, library, loaded-library, program,
#                python-module or symbol. If no dependency has that name, the finding is only suspected.
#   only_known   The signature fits only if a dependency has that name (see profiles/provides.yaml).
#   dependency   The id of the dependency, where it is always the same.
#   lists_files  The group `it` is a path under the prefix, which the setting adds (true) or takes out (false).
#   cured_by     Names of edits, patches and options, which are shown if the component's plan has them. So are its
#                edits of the failing file, and its options that turn the subject off.
#   suspected, setting, by_default  Optional; as in the JSON of docs/diagnose.md.
#
# Patterns see every quote as '. An underscore is optional in the log; write \x5f for one that must be there.
# A group (?<it>...) fills {it} in cause, fix and setting. In setting, {need} is the dependency's `needs` line.
# A name such as %gfx% stands for one of the `terms` below. Only the first 100 lines of a log are matched, and
# each line with a marker, with the 4 lines before it and the 12 after it. In a log that is flooded with markers,
# the repeats of a message are passed over; docs/diagnose.md has the limits.

# Only the lines around one of these texts meet the patterns.
# They are searched for in the raw bytes, so none may span a quote, an underscore or a colour change.
# They decide the speed. Keep to 64, which the SIMD search takes, and to first four bytes that are rare in command lines.
markers:
  - "No space"
  - "FATAL:"
  - "InitElf"
  - "relocation "
  - "cannot find"
  - "nsecure R"
  - "not found"
  - " memory"
  - "y-search-path"
  - "forbidden"
  - "Status: s"
  - "utable-stack"
  - " loading "
  - "defined ref"
  - "plugin need"
  - "dwz: "
  - "Wrote: "
  - "FAILED"
  - "*** "
  - "recogni"
  - "defines-rpath"
  - "No such file"
  - " >> "
  - " upload"
  - "fatal:"
  - "ror:"
  - "resolve host"
  - "ERROR"
  - "segfault"
  - "Error"
  - "utable s"
  - "Killed"
  - "cannot open"
  - "Fail to "
  - "Failed to "
  - "hing provides"
  - "No match"
  - "Depends: "
  - "exists in debian"
  - "Reversed ("
  - "file to patch"
  - "rocsmith: "
  - "@INC"
  - "overwrite"
  - " conflicts "
  - "e Warning"
  - "incomplete, "
  - " failed"
  - "Cannot find"
  - "Executing("
  - "dh_auto_"
  - "e package "
  - "Running phase"
  - "Build files"
  - "==> "
  - ">>> "
  - ".drv'"
  - "Status: a"
  - "denied"
  - "/dev/kfd"
  - "multiple def"
  - "mismatch"

# Pieces that any pattern may use by name.
terms:
  '%at%': ':\d+(:\d+)?: (fatal )?error: '
  '%failed%': '(rror|ERROR|FATAL|Exception)'
  '%gfx%': 'gfx[1-9][\da-f]{2,3}'
  '%undefined%': "undefined (references? to( symbol)?|(hidden |protected )?symbol:?) ?'?\\**"
  # The GPU link runs lld under its bare name, and the host link runs ld.lld.
  '%gpu-lld%': '(^|[^.\w])lld: error: '
  '%gcc-refuses%': "unrecogni[sz]ed command[ -]line option '?"
  '%is-missing%': "'?:? (No such file|(command |was |is )?not found|does not exist|doesn't exist|cannot open shared)"
  '%cannot-find%': "([Nn]o such file or directory|No rule to make target|(?i:(could ?n[o']t|can(not| not|'t)|unable to|failed to) (find|open|exec(ute)?|stat|read|access))( [A-Za-z]+){0,4}):? '?"
  '%header-missing%': "('? file not found|: No such file)"
  '%library-file%': 'lib(?<it>[\w+-]+(\.\d+)?)\.(so(\.\d+)*|a\b)'
  '%undeclared-before%': "error: (use of undeclared identifier|unknown type name|call to undeclared function|implicit declaration of function|no (member|type|template) named|there are no arguments to) '"
  '%undeclared-after%': "' (was not declared|undeclared|does not name a|has not been declared|is not a member of)"
  '%interface-error%': '(no (member|type|template) named ''\w+'' in ''?[^t]|no (matching|viable|match for)|too (few|many) (template )?arguments|cannot (convert|initialize|bind)|(invalid|could not) conver|invalid (operands to|use of incomplete)|chosen constructor|call (to|of) .*(is ambiguous|deleted)|use of (deleted|overloaded)|cannot assign to|assignment of|incompatible (type|operand|pointer)|implicit instantiation|allocating an object of abstract|converting to|.*(has no member named|marked ''override''|is a private member|is private within|discards qualifiers))'
  '%libc-name%': '(mem(cpy|set|cmp|move)|str(n?cmp|n?cpy|len|dup|tok|str|to\w+|r?chr)|s?n?f?printf|getenv|malloc|free|abort|exit|assert|errno|u?sleep|getpid|close|access|unlink|readlink|sysconf|basename|dirname|gettimeofday|va\x5f(start|end)|size\x5ft)'
  '%other-cpu%': '(aarch64|arm(64|v\d\w*|hf|el)?|ppc64(le|el)?|powerpc(64(le)?)?|riscv64|s390x|loong(arch)?64|mips\w*|i[36]86)'
  '%prefix%': '(/?usr(/local)?|/?opt/[^/\s]+)/'
  '%vendored%': '(third.?party|3rd.?party|extern(als?)?|ext-src|submodules|vendor|deps)'
  '%project-error%': '(\(message\)|configure:? error|RuntimeError|(^|[\s\]])(ERROR|Error|FATAL)): '
  '%stopped%': 'CMake Error|FAILED: |\*\*\* .*Error \d|Bad exit status|ERROR: |error: (builder|Cannot build)'
  '%rocm%': '(?i:roc(m|r-|t-|blas|fft|prim|rand|solver|sparse|thrust|tracer|prof|wmma|alution|dbg|clr|decode|shmem|roller|jpeg)|hip(blas|fft|cub|rand|solver|sparse|cc|amd|rtc|ify|fort|tensor|dnn|file)|\b(hip|clr)[/-]|amd(smi|hip|gpu)|miopen|mlopen|\brpp/|aqlprofile|aotriton|migraphx|mivision|rccl|comgr|composable|tensile|therock|libhsa|hsa-r|rocal|rocgdb|rocpy|rocr\b|aomp|\b(rdc|hcc)[/-]|origami)'

lines:
  # Quoted text, such as a comment in a makefile or a traced command, progress, and what healthy builds print too.
  ignored:
    - 'fatal: (not a git repository|No names found|No tags can describe|no tag exactly|detected dubious)'
    - "No such file or directory: '/sys/class/kfd"
    - 'ERROR: pip''s dependency resolver does not'
    - 'ChildProcessError: \[Errno 10\]'
    - 'from LD_PRELOAD cannot be preloaded|Error \d+ \(ignored\)$'
    - '^\s*# '
    - '^\++ (echo|printf|sed|grep) '
    - '\[ *\d+(%|/\d+)\] (Building|Linking|Generating|Built)[^:]*$'

  # A line that says what went wrong.
  error:
    - '(^|[\s:\]])(fatal )?error: '
    - '\b[A-Z]\w*Error: '
    - '\bCMake (Deprecation )?Error\b'
    - '(^|\s)(LLVM ERROR|ERROR( \d+)?|fatal): |\bFATAL: '
    - '\bundefined reference to |: multiple definition of '
    - '\berror while loading shared libraries'
    - '\bld[\w.]*: cannot find '
    - '\*\*\* No rule to make target'
    - '^ +>> \d+ {2}'
    - '\bTensile::FATAL'
    - ':\d+: (\S+ )?(Fehler|erreur|erreur fatale|error fatal) ?:'

  # An error whose message is on the lines below it.
  heading:
    - '\bCMake (Deprecation )?Error\b.*:$'
    - 'CMake Error: The following variables are used|CMake Error: CMake was unable to find'

  # A line that only passes on the failure of something else. It is shown when there is nothing better.
  aftermath:
    - ': (command )?not found$'
    - 'error: Failed build dependencies'
    - 'error: ld returned \d+ exit status'
    - 'error: [\w -]+ command failed (with exit code|due to signal)'
    - '\b(CalledProcessError|ProcessError): '
    - 'CMake Error at \S*/CMakeTest\w+Compiler\.cmake'
    - 'error: (subprocess-exited-with-error|metadata-generation-failed|command ''\S+'' failed with exit)'
    - 'RuntimeError: Error (compiling objects for|building) extension'
    - 'lto-wrapper(: fatal error:| failed)'
    - "error: failed to execute:|error: build of '"
    - 'fatal error: too many errors emitted|error: (failed to (build|download sources|run)|packages failed to build|legacy-install-failure)'
    - 'CMake Error at \S+\.(o|obj)(\.\w+)?\.cmake:\d|CMake Error at \S*-stamp/\S*-(build|configure|install)\S*\.cmake'
    - 'ERROR: (Could not build wheels|Failed to build|Build did NOT complete)|RuntimeError: (Ninja|CMake|Build).* failed'

  # The same, where it also means that a build has failed, whatever is built later in the log.
  failure:
    - '\*\*\* .*(Error \d+|Stop\.|Killed|Terminated|Segmentation fault.*)$'
    - 'make(\[\d+\])?: \*\*\* \[.*\] \S+ \d+$'
    - '\bFAILED: |ninja: build stopped|Configuring incomplete, errors occurred|The following tests FAILED'
    - 'error: Bad exit status from |RPM build errors:|\bStatus: (attempted|failed|given-back)$|\bE: Build (failure|killed)'
    - '\b(dh_\w+|dpkg-buildpackage): error: .*(returned exit|failed with exit|Aborting due to)'
    - 'error: (builder for|Cannot build|\d+ dependencies of) '
    - 'ERROR: (A failure occurred in|Exception\(|Command failed)'
    - 'ERROR: (Failed building wheel|Command errored out|\S+ failed \(\w+ phase\))'
    - '^==> Error: |ERROR: \S+BUILD\S* .* failed'

  # A line that starts a message of its own, so it is not the rest of a wrapped error.
  remark:
    - '\b(warning|note|remark): |CMake (Deprecation )?Warning|Call Stack \(|In file included from|\d+ errors? generated'
    - '(^|\s)(-- |\d+ \| |>>> |g?make(\[\d+\])?: |ninja: )'

  # A package was built, so its unknown errors, warnings and symptoms did no harm.
  success:
    - '\bWrote: \S+\.(x86_64|aarch64|noarch)\.rpm$'
    - '\bdpkg-buildpackage: info: .*upload'
    - '\bStatus: successful$'

  # A line that names, in the group `it`, the package whose build it belongs to.
  package:
    - 'dpkg-(buildpackage|source): info: source package (?<it>\S+)'
    - '(building|builder for|Cannot build) ''/(nix|gnu)/store/\w+-(?<it>[\w+-]+?)(-\d[^/'']*)?\.drv'''
    - '(>>> Emerging \(.*\)|ERROR:) [a-z]+-[a-z]+/(?<it>[\w+-]+?)-\d\S*::'
    - '==> (Making package:|Installing) (?<it>[\w+-]+?)[ -]\d'
    - '^(?<it>[\w+-]+?)(-[\d.]+)?> .*(rror|Running phase)'
    - '^(\S+Z )?\[(?<it>[A-Za-z][\w+-]+)( configure| install)?\] .*(error: |CMake Error)'

  # A path that names it, for a log with none of those lines.
  folder:
    - '/BUILD/(?<it>[\w+-]+?)(-rocm)?-\d'
    - '(^|[\s/])(?<it>[A-Za-z][\w+-]*?)-rocm-\d+\.\d'
    - '/(projects|rocm-libraries|rocm-systems)/(?<it>%rocm%[\w-]*)/\S*(%at%|:\d+ \()'

# A line that shows which phase the build is in.
phases:
  prepare:
    - 'Executing\(%prep\)|Running phase: (unpack|patch)Phase|==> Starting prepare\(|>>> (Unpacking|Preparing) source|\(prepare phase\)'
    - 'dpkg-source: (info: applying|error: )|dpkg-checkbuilddeps: error|Failed build dependencies|rocsmith: the (text of the edit \S+ is gone|first patch .* does not apply)$'
  configure:
    - 'dh_auto_configure|Executing\(%conf\)|Running phase: configurePhase|>>> Configuring source|\(configure phase\)|configure: error'
    - 'CMake Error (at|in) (\S*CMakeLists\.txt|\S*([cC]make|Modules)[\w.-]*/\S+)|Configuring incomplete'
  build:
    - 'dh_auto_build|Executing\(%build\)|Running phase: buildPhase|>>> Compiling source|\(compile phase\)|==> Starting build\('
    - '-- Build files have been written'
  test:
    - 'dh_auto_test|Executing\(%check\)|Running phase: checkPhase|==> Starting check\(|The following tests FAILED'
  install:
    - 'dh_auto_install|Executing\(%install\)|Running phase: installPhase|>>> Install \S+ into|\(install phase\)|==> Starting package|CMake Error at \S*cmake_install'
  package:
    - 'Executing\(%(doc|license)\)|Running phase: fixupPhase|\bdh_(install|missing|strip|dwz|shlibdeps|makeshlibs)\w*: '
    - 'error: (Installed \(but unpackaged|(File|Directory) not found)'

# For a path under the prefix, the key, name and value that list it in rocsmith.yaml. The first pattern that fits counts,
# and an empty value needs no entry. The library folder is written `lib`.
file_entries:
  '^lib(64|/[\w-]+-gnu)?/lib(?<name>[^/]+?)\.so(\.(?<soname>\d+).*|\*)?$': [libraries, $name, $soname]
  '^(?<folder>include/[^/]+)': [files, $folder, devel]
  '^lib(64|/[\w-]+-gnu)?/(?<rest>(cmake|pkgconfig)/[^/]+|[^/]+\.a$)': [files, lib/$rest, devel]
  '^share/(?<rest>(cmake|pkgconfig)/[^/]+)': [files, share/$rest, devel]
  '^bin/.*': [files, $0, tools]
  '^lib(64|/[\w-]+-gnu)?/(?<rest>.*)': [files, lib/$rest, runtime]
  '.*': [files, $0, runtime]
