# How any log is read. docs/diagnose.md describes the syntax of patterns.
version: 1

# Only a line that holds one of these texts, and the lines that follow it, meet the patterns.
# They are searched for in the raw bytes, so none may span a quote, an underscore or a colour change.
# They decide the speed: use none that a compiler's command line would hold, and at most 32, past which the search is slower.
markers:
  - "ror:"
  - " Error "
  - "ERROR"
  - "FATAL:"
  - "FAILED:"
  - "fatal:"
  - "*** "
  - "undefined ref"
  - "relocation"
  - "recogni"
  - "xecutable stack"
  - "table-stack"
  - "forbidden"
  - "defines-rpath"
  - "search-path"
  - "NoBinary"
  - "resolve host"
  - "Retrying"
  - "No space"
  - "Killed"
  - " memory"
  - "dwz: "
  - "InitElf"
  - "segfault"
  - "plugin need"
  - "LLVMgold"
  - "not found"
  - "cannot find"
  - "No such file"
  - "Wrote: "
  - "upload"
  - "Status: s"

# Quoted text, such as a comment in a makefile or a traced command, and what healthy builds print too.
ignored:
  - 'fatal: (not a git repository|No names found|No tags can describe|no tag exactly|detected dubious)'
  - "No such file or directory: '/sys/class/kfd"
  - 'ChildProcessError: \[Errno 10\]'
  - '^\s*# '
  - '^\++ (echo|printf|sed|grep) '

# A line that says what went wrong.
errors:
  - '(^|[\s:\]])(fatal )?error: '
  - '\b[A-Z]\w*Error: '
  - '\bCMake (Deprecation )?Error\b'
  - '(^|\s)(LLVM ERROR|ERROR( \d+)?|fatal): |\bFATAL: '
  - '\bundefined reference to '
  - '\berror while loading shared libraries'
  - '\bld[\w.]*: cannot find '
  - '\*\*\* No rule to make target'

# An error whose message is on the lines below it.
headings:
  - '\bCMake (Deprecation )?Error\b.*:$'
  - 'error: Installed \(but unpackaged\) file'

# A line that only passes on the failure of something else. It is shown when there is nothing better.
aftermath:
  - ': (command )?not found$'
  - '\*\*\* .*Error \d+$'
  - '\bFAILED: '
  - 'error: ld returned \d+ exit status'
  - 'error: [\w -]+ command failed (with exit code|due to signal)'
  - 'error: Bad exit status from '
  - '\b(dh_\w+|dpkg-buildpackage): error: .*(returned exit|failed with exit|Aborting due to)'
  - 'error: (builder for|Cannot build|\d+ dependencies of) '
  - 'ERROR: (A failure occurred in|Exception\(|Command failed)'
  - '\b(CalledProcessError|ProcessError): '

# A package was built, so the unknown errors, warnings and symptoms above this line did no harm.
successes:
  - '\bWrote: \S+\.(x86_64|aarch64|noarch)\.rpm$'
  - '\bdpkg-buildpackage: info: .*upload'
  - '\bStatus: successful$'
