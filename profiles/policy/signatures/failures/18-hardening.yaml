# Warnings that a distro's hardening flags bring, and that -Werror makes fatal.

fortify-without-optimisation:
  kind: hardening-warning-is-error
  match:
    - 'error: .*_FORTIFY_SOURCE (requires|needs) (compiling with )?optimi[sz]'
  cause: _FORTIFY_SOURCE needs optimisation, but this file is compiled at -O0 under -Werror. Some projects append -O0 unless a build type variable of their own says Release.
  fix: Pass -DCMAKE_BUILD_TYPE=Release and, for rocminfo, -DROCRTST_BLD_TYPE=Release. In a build that is meant to be unoptimised, leave the define out.
  setting: |
    components:
      rocminfo:
        options:
          ROCRTST_BLD_TYPE: Release
  evidence: https://github.com/gentoo/gentoo/pull/27145

fortify-defined-twice:
  kind: hardening-warning-is-error
  match:
    - "error: '?_FORTIFY_SOURCE'? (macro )?redefined"
    - 'error: .*_FORTIFY_SOURCE (> ?2|=3).* (treated like|requires)'
  cause: The distro and the project set different levels of _FORTIFY_SOURCE, or one that this compiler lacks, and -Werror makes the warning fatal.
  fix: Remove the project's own define, or make the last one -Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3. Level 3 needs GCC 12 or clang 9, so use 2 with older ones.
  setting: |
    components:
      COMPONENT:
        patches:
          fortify.patch: Leave the fortify level to the distro
  evidence: https://github.com/gentoo/gentoo/pull/27145

format-checks-off:
  kind: hardening-warning-is-error
  match:
    - "error: '?-Wformat-security'? ignored without '?-Wformat"
  cause: The distro passes -Werror=format-security, and the project turns -Wformat off or drops -Wall.
  fix: Add -Wformat after the project's flags, or remove its -Wno-format.
  setting: |
    components:
      COMPONENT:
        flags:
          "-Wformat": both
  evidence: https://github.com/ROCm/roc-optiq/pull/1059

format-security:
  kind: hardening-warning-is-error
  match:
    - 'error: .*\[-Werror(=|,-W)format-security\]'
    - 'error: format (not a string literal and no format arguments|string is not a string literal \(potentially insecure)'
  cause: The source passes a variable as a format string, which the distro's -Werror=format-security forbids.
  fix: Patch the call to use "%s". Until then, add -Wno-error=format-security for this package.
  setting: |
    components:
      COMPONENT:
        patches:
          format.patch: Pass a literal format string
  evidence: https://github.com/ROCm/roc-optiq/pull/1059

fortify-adds-warnings:
  kind: hardening-warning-is-error
  match:
    - 'error: ignoring return value of ''([\w *]+ )?(p?read|p?write|system|fread|fgets|f?scanf|getcwd|chdir|f?chown|ftruncate|pipe|dup|realpath|readlink|symlink|v?asprintf|nice|lockf|sete?[ug]id)[''(].*-Werror=unused-result'
    - 'bits/(string_fortified|stdio2|string3|unistd)\.h%at%.*\[-Werror'
  suspected: true
  cause: With _FORTIFY_SOURCE, glibc's headers bring warnings about unused results and buffer sizes, and the project's -Werror makes them fatal.
  fix: Patch the call. Until then, add -Wno-error= with the warning that the line names, and keep _FORTIFY_SOURCE.
  setting: |
    components:
      COMPONENT:
        flags:
          "-Wno-error=WARNING": both
  evidence: https://github.com/gentoo/gentoo/pull/27145

hardening-flag-unused:
  kind: hardening-warning-is-error
  match:
    - "error: argument unused during compilation: '(-Xarch_host )?(?<it>-(specs=[\\w/.-]+|fstack-(clash-protection|protector[\\w-]*)|fcf-protection[\\w=]*|pie))'"
    - 'error: (?<it>-Wl,-z,?(relro|now|noexecstack)): ''linker'' input unused'
  cause: Clang has no use for {it} in this step and warns, which -Werror makes fatal.
  fix: Add -Wno-unused-command-line-argument, or put the flag between --start-no-unused-arguments and --end-no-unused-arguments.
  setting: |
    components:
      COMPONENT:
        flags:
          "-Wno-unused-command-line-argument": both
  evidence: https://github.com/lcpu-club/loongarch-packages/pull/466

hardening-warning-unknown:
  kind: hardening-warning-is-error
  match:
    - 'error: unknown warning option ''(?<it>-W(error=)?(trampolines|bidi-chars[\w=]*|hardened))'''
  cause: The hardening flags hold {it}, which only GCC knows. Clang warns, and -Werror makes that fatal.
  fix: Leave {it} out of clang's flags, or add -Wno-unknown-warning-option.
  setting: |
    components:
      COMPONENT:
        flags:
          "{it}": drop
  evidence: https://github.com/lcpu-club/loongarch-packages/pull/466
