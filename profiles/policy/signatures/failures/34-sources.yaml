# Patches that do not fit the source, and parts of the source that a tarball lacks.

edit-text-gone:
  kind: patch-does-not-apply
  match:
    - '(^|[^''])rocsmith: the text of the edit (?<it>[\w.-]+) is gone$'
  cause: The source no longer has the text that the edit {it} replaces.
  fix: If upstream has made that change itself, remove the edit. Delete your own from the project file, and turn a built-in one off with this setting. Otherwise correct its `find` or `file`.
  setting: |
    components:
      COMPONENT:
        edits:
          {it}: null
  evidence: &patch-report https://github.com/NixOS/nixpkgs/pull/427944

patch-already-applied:
  kind: patch-does-not-apply
  role: symptom
  match:
    - 'Reversed \(or previously applied\) patch detected|Patch \S+ can be reverse-applied'
    - 'The next patch would (create|delete) the file .*which (already exists|does not exist)'
  cause: The source already has the change that this patch makes.
  fix: Remove the patch, or those parts of it that upstream has taken.
  setting: &without-patch |
    components:
      COMPONENT:
        patches:
          FILE: null  # the patch that the log names above this line
  evidence: *patch-report

patch-rejected:
  kind: patch-does-not-apply
  role: symptom
  match:
    - 'Hunk #\d+ FAILED|\d+ out of \d+ hunks? FAILED|can''t find file to patch|No file to patch\. +Skipping'
    - 'patch: \*\*\*\* (malformed patch|Only garbage|Can''t open patch file|unexpected end)'
    - 'error: (patch failed: |\S+: patch does not apply|corrupt patch at line)|Patch (failed at \d|\S+ does not apply)'
    - 'the patch has fuzz which is not allowed|dpkg-source: error: LC_ALL=C patch '
    - '(^|[^''])rocsmith: the first patch of debian/patches/series does not apply$'
    - 'substitute(Stream)?\(\).*ERROR: (pattern .* doesn''t match anything|file .* does not exist)'
    - '%failed%.*(?i:failed to apply patch|couldn''t apply patch|can''t determine patch level|patch failed to apply)|patch -p\d +failed with'
  cause: A patch or substitution of the recipe does not fit this source. It was written for another release, or for paths that start at another folder.
  fix: Refresh it against this release's tarball, or remove it if upstream has the change. A patch from a monorepo has projects/NAME/ before each path.
  setting: *without-patch
  evidence: *patch-report

file-to-edit-gone:
  kind: patch-does-not-apply
  role: symptom
  match:
    - 'sed: can''t read (?<it>\S+): No such file'
  near: '%stopped%'
  suspected: true
  cause: The recipe edits {it}, which is not there. Upstream has moved it, or the command runs in another folder.
  fix: Look for the file in the tarball, and correct the path or remove the command.
  evidence: *patch-report

submodule-empty:
  kind: submodule-missing-from-tarball
  match:
    - 'CMake Error.*No download info given for ''(?<it>[A-Za-z\d]+)'
    - '\(add_subdirectory\).*The source directory \S*/(?<it>[^/\s]+)/? does not contain a CMakeLists\.txt'
    - '(add_subdirectory given source|Cannot find source file:|could not find (load|requested) file:) ''?(\S*/)?%vendored%/(?<it>[\w.-]+)'
    - '%failed%.* (?<it>[\w-]+) submodule (could not be found|is missing|was not found)'
    - '%failed%.*(git submodule (update|init)|(?i:submodules? .{0,40}(not (been )?(initiali[sz]ed|checked out|found|downloaded|cloned)|missing|empty)))'
    - '(fatal error: ''?|%cannot-find%)(\S*/)?%vendored%/(?<it>[\w.-]+)/\S+(: No such file|'' file not found|'', needed by)'
    - '%failed%.*(git-lfs\.github\.com/spec|(?i:(git.)?lfs pointer))'
    - '(ninja: error:|No rule to make target) ''\S*/(?<it>[\w.-]+)/CMakeLists\.txt'', needed by'
  suspected: true
  cause: The build needs a folder of the source that is empty or absent. GitHub's tarballs leave out git submodules and the content of Git LFS files.
  fix: See whether .gitmodules names the folder. If so, unpack that project's source into it, or turn off the option that uses it. If not, an earlier download failed, or the path is wrong.
  evidence: &submodule-report https://github.com/ROCm/rccl/issues/1877

sibling-folder-missing:
  kind: submodule-missing-from-tarball
  match:
    - 'add_subdirectory given source ''(?<it>[^'']*)'' which is not an existing directory'
    - 'CMake Error.*could not find (load|requested) file: (?<it>\S*/\.\./\.\./(shared|cmake)/\S+)'
    - 'CMake Error.*Cannot find source file: (?<it>\S+)'
  suspected: true
  cause: The build needs {it}, which is not in this source. It is a git submodule, or a folder of the monorepo that the project's own tarball lacks.
  fix: Look for the folder in upstream's repository. Add its source, build from the monorepo's tarball, or turn off the option that uses it.
  evidence: *submodule-report

version-from-git:
  kind: submodule-missing-from-tarball
  role: symptom
  match:
    - 'CMake Error.*\((list|string|project|math|message)\):.*(index: -?\d+ out of range|given empty list|needs at least \d arguments|VERSION ''[^'']*'' format invalid|cannot parse the expression|\b[Gg]it\b)'
    - 'CalledProcessError: Command .*\bgit\b.*(describe|rev-parse|submodule)|setuptools.scm was unable to detect version'
  near: 'not a git repository|No names found|CalledProcessError|setuptools.scm'
  suspected: true
  cause: The project asks git for its version or its submodules, and a tarball is no repository.
  fix: Read the line that the error names. Pass the version in the variable that it sets, or patch it in.
  evidence: https://github.com/ROCm/rocm_smi_lib/issues/178
