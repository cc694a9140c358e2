# A dependency whose version is refused in so many words.

cmake-package-version:
  kind: dependency-version
  subject: cmake-package
  match:
    - 'CMake Error.*configuration file for package ''(?<it>[^'']+)'' that (is compatible|exactly matches)'
    - 'CMake Error.*Could NOT find (?<it>[\w+-]+): Found unsuitable version ''(0\.)?[1-9]'
  cause: The project asks for another version of {it} than the one that is installed.
  fix: &other-version Install a version that the message allows. If the installed one is known to work, patch the request.
  cured_by: [any-grpc, older-sqlite]
  evidence: &version-report https://github.com/ROCm/rocm-libraries/issues/9620

pkg-config-version:
  kind: dependency-version
  subject: pkg-config
  match:
    - '(Requested|Package dependency requirement) ''(?<it>[\w+.-]+) ?[<>=]+ ?[^'']+'' (but version of|could not be satisfied)'
    - 'Package ''(?<it>[\w+.-]+)'' has version ''[^'']+'', required version is'
  near: '%stopped%|configure: error'
  cause: The project asks pkg-config for another version of {it} than the one that is installed.
  fix: *other-version
  evidence: *version-report

package-version:
  kind: dependency-version
  role: symptom
  match:
    - '(nothing provides|No match for argument:|No matching package to install:) ''?(?<it>\S+ [<>=]+ [\w.:~+-]+)'
    - '\s(?<it>\S+ [<>=]+ [\w.:~+-]+) is needed by '
    - 'Depends:? (?<it>\S+ \([<>=]+ [^)]+\))(,? but \S+ is (to be )?installed| but it is not)'
    - '(?i:unmet build dependencies): (?<it>\S+ \([<>=]+ [^)]+\))$'
    - 'requires (?<it>[\w.-]+ ?[<>=!~]\S+), but you have'
    - 'Could not find a version that satisfies the requirement (?<it>\S+) .*\(from versions: \d'
  suspected: true
  cause: The package manager has no {it}.
  fix: Ask it which versions it has. If it has another, build the wanted one first or change the bound. If it has none, enable the repository that does.
  evidence: *version-report

version-refused-by-project:
  kind: dependency-version
  role: symptom
  match:
    - '(CMake Error|#error|%at%(''|static.assert)|configure: error|RuntimeError|ERROR:).*(?i:\btoo (old|new)\b|(unsupported|incompatible|wrong) (\w+ ){0,2}version|version .{0,40}(is required|not supported|mismatch|does not match)|version mismatch|requires? (at least )?[\w+-]+ (version )?(>= ?)?v?\d+\.\d|\d or (later|newer|higher|above|greater)|(older|newer|incompatible) version of|at least version)'
    - '(error: .*|#error .*)C\+\+ versions less than C\+\+\d+ are not supported|%at%.*requires (at least )?C\+\+\d\d'
  suspected: true
  cause: The project, or a header that it includes, refuses the version of something that it found.
  fix: Install the version that the message asks for. If that is installed already, another copy was found first. If it asks for a C++ standard, raise CMAKE_CXX_STANDARD.
  evidence: *version-report

rocm-cmake-lacks-command:
  kind: dependency-version
  role: symptom
  subject: symbol
  match:
    - 'Unknown CMake command ''(?<it>rocm\x5f\w+)'''
  suspected: true
  cause: "{it} is a command of rocm-cmake, which is older than this source or was not found."
  fix: Search rocm-cmake's modules for the command. If they lack it, install rocm-cmake of this source's release. If they have it, add their prefix to CMAKE_PREFIX_PATH.
  cured_by: [no-windows-resource]
  evidence: *version-report
