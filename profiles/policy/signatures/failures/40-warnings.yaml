# Warnings that stop a build.

warning-made-error:
  kind: warning-is-error
  match:
    - 'error: .*\[-Werror(=|, ?-W)(?<it>[\w+#-]+)=?\d?\]'
  cause: The compiler has a warning ({it}) that upstream's compiler did not give, and -Werror makes it fatal.
  fix: Add -Wno-error=NAME for that warning, or take -Werror out of the project's flags. Report the warning upstream.
  setting: &no-error |
    components:
      COMPONENT:
        flags:
          "-Wno-error={it}": both
  cured_by: &no-werror [keep-warnings, warnings-stay-warnings, BUILD_DEV]
  evidence: &warning-report https://github.com/gentoo/gentoo/pull/27145

unnamed-warning-made-error:
  kind: warning-is-error
  role: symptom
  match:
    - 'error: .*\[-Werror\]|(all|some) warnings being treated as errors|(?i:treating warnings as errors)|CMake Error \(dev\)'
  suspected: true
  cause: The build treats warnings as errors. If an error above this line is not marked -Werror, that one is the cause.
  fix: Take -Werror, or the linker's --fatal-warnings, out of the project's flags.
  cured_by: *no-werror
  evidence: *warning-report

warning-fatal-by-default:
  kind: warning-is-error
  role: symptom
  match:
    - '%at%.*\[-W(?<it>(missing-template-arg|enum-constexpr|c\+\+11-narrowing|incompatible-|int-conversion|implicit-int|return-mismatch|invalid-|register|narrowing|changes-meaning|non-pod|elaborated|dynamic-exception|reserved-user)[\w+-]*)\]'
  suspected: true
  cause: This compiler makes the warning {it} an error by default, and older ones accepted the code. It may also mean that a dependency has changed a type.
  fix: If the line is the project's own business, patch it, and until then add -Wno-error=NAME. If it uses a dependency's type, check that dependency's version.
  setting: *no-error
  evidence: *warning-report
