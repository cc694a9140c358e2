# A recipe's list of files against what the build installed.

files-in-wrong-libdir:
  kind: install-layout
  match:
    - '\s/usr/(lib/lib[^/\s]+|(hip|roc)\w*/(lib|include)/\S*)$'
  near: Installed \(but unpackaged\) file
  suspected: true
  cause: The project installs into lib, or into a folder of its own, where the spec expects the distro's library folder.
  fix: Pass -DCMAKE_INSTALL_LIBDIR=lib64 and -DBUILD_FILE_REORG_BACKWARD_COMPATIBILITY=OFF, and patch any hard-coded lib to follow the former.
  setting: |
    components:
      COMPONENT:
        options:
          CMAKE_INSTALL_LIBDIR: lib64
  cured_by: [keep-libdir, follow-libdir, library-folder]
  evidence: https://github.com/ROCm/hipamd/issues/43

files-not-listed:
  kind: file-list-mismatch
  lists_files: true
  match:
    - '\s%prefix%(?<it>\S+)$'
  near: 'Installed \(but unpackaged\) file'
  cause: &unlisted The build installs files that no package of the recipe lists.
  fix: &list-them Add them to %files or to a debian/*.install file. Remove those that you do not want in %install, or name them in debian/not-installed.
  evidence: &list-report https://github.com/ROCm/hipamd/issues/43

files-outside-prefix-not-listed:
  kind: file-list-mismatch
  role: warning
  match:
    - 'error: Installed \(but unpackaged\) file'
  cause: *unlisted
  fix: *list-them
  evidence: *list-report

files-left-in-debian-tmp:
  kind: file-list-mismatch
  role: symptom
  lists_files: true
  match:
    - 'dh_missing: (warning: |error: )?%prefix%(?<it>\S+) exists in debian/\S+ but is not installed'
    - 'dh_missing: (error: )?missing files, aborting'
  near: 'dh_missing: '
  cause: *unlisted
  fix: *list-them
  evidence: *list-report

listed-files-absent:
  kind: file-list-mismatch
  lists_files: false
  match:
    - '(error: |^\s+)(File|Directory) not found( by glob)?: \S*?/BUILDROOT(/[^/\s]+)??%prefix%(?<it>\S+)'
    - 'dh_install: (warning: )?(Cannot find \(any matches for\) ''|\S+ missing files: )%prefix%(?<it>[^''\s]+)'
    - 'error: (File|Directory) not found( by glob)?: /|dh_install\w*: (error: )?(missing files, aborting|Cannot find \(any matches for\))'
  cause: The recipe lists files that the build did not install. Upstream has renamed or dropped them, given a library a new soname, or an option left them out.
  fix: Look for each name in the log's "Installing:" lines. Where it is there in another form, correct the entry. Otherwise remove the entry, or turn on the option that builds it.
  evidence: *list-report

recipe-handles-absent-file:
  kind: file-list-mismatch
  role: symptom
  match:
    - '\b(rm|mv|cp|install|chmod|ln|rmdir): (cannot (stat|remove|access)|failed to (remove|access)) ''(?<it>[^'']+)'': No such file'
    - '!!! (do|new)\w+: (?<it>\S+) does not exist|failed to produce output path'
  near: 'Bad exit status from .*\(%(prep|install|doc|license)\)|A failure occurred in package|\(install phase\)|(?i:(install|fixup)Phase)|debian/rules.*(install|binary)|failed to produce output'
  suspected: true
  cause: The recipe moves, removes or installs a file that is not there. Upstream has renamed or dropped it, or an option left it out.
  fix: Look for the name in the source and in the log's "Installing:" lines, and correct or remove the command. For a licence or a document, correct `license_files` or `doc_files`.
  evidence: *list-report

file-in-two-packages:
  kind: file-conflict
  match:
    - 'trying to overwrite ''(?<it>[^'']+)'', which is also in package'
    - 'file (?<it>/\S+) (from install of \S+ conflicts with|conflicts between attempted installs)'
    - '\S+: (?<it>/\S+) exists in filesystem'
    - 'collision between ''(?<it>/nix/store/[^'']+)'' and'
  cause: Two packages have the file {it}.
  fix: Give it to one of them. If it has moved from one to the other, the new owner must take over the old one (Breaks and Replaces, or Conflicts or Obsoletes in a spec).
  evidence: https://github.com/ROCm/TheRock/issues/3545
