# Two ROCm installations in one build.

system-headers-mixed-in:
  kind: second-rocm-picked-up
  role: symptom
  match:
    - '(^|[\s''])/usr/(local/)?include/(hip|hsa|roc|amd|miopen|rccl)\S*%at%'
  near: '/opt/rocm|(?i:therock)|/spack|\x5frocm\x5fsdk|/usr/local/include/(hip|hsa|roc|amd)'
  suspected: true
  cause: The error is in a header of a ROCm under /usr, while the build also uses a ROCm in another prefix.
  fix: &one-rocm Run the failed command with -H to see where each header comes from. If two prefixes appear, remove the other ROCm from the builder, or put the right one first in CMAKE_PREFIX_PATH, ROCM_PATH and PATH.
  evidence: &second-report https://github.com/ROCm/TheRock/issues/950

vendor-headers-mixed-in:
  kind: second-rocm-picked-up
  role: symptom
  match:
    - '(^|[\s''])/opt/rocm\S*/include/\S*%at%'
  near: '(^|[\s''I])/usr/include/(hip|hsa|roc)|(?i:therock)|/spack-stage|\x5frocm\x5fsdk|/nix/store|/BUILD/'
  suspected: true
  cause: The error is in a header under /opt/rocm, while the build also uses another ROCm.
  fix: *one-rocm
  evidence: *second-report

rocm-name-defined-twice:
  kind: second-rocm-picked-up
  role: symptom
  match:
    - '/include/(hip|hsa|roc|amd|miopen|rccl)\S*%at%(typedef )?(redefinition|redeclaration|conflicting|multiple definition)'
  near: '/include/(hip|hsa|roc|amd|miopen|rccl)\S*: note: (previous|originally)'
  suspected: true
  cause: Two ROCm headers define one name, so they probably come from two installations.
  fix: *one-rocm
  evidence: *second-report

libraries-of-two-releases:
  kind: second-rocm-picked-up
  role: symptom
  match:
    - '%rocm%\S*\.so[\d.]*: (error: )?undefined (reference to|symbol:) ''?(hsa|hip|amd\x5fcomgr|roc|rsmi)\w+'
    - 'undefined (reference|symbol).*\w(@+|, version )(ROCR|hip|amd_comgr|HSAKMT)_\d'
    - 'version ''(ROCR|hip|amd_comgr|HSAKMT)_[\d.]+'' not found'
    - 'imported target ''(hip|roc|hsa|amd)[\w:-]*'' because another target with the same name|CMake Error at \S*%rocm%.*Some \(but not all\) targets in this export set'
  near: '/usr/lib\S*/lib(hsa|amd|roc|hip)|may conflict|(?i:therock)|/spack|conda|site-packages|CMake Error'
  suspected: true
  cause: One ROCm library needs a symbol or a target of another, and the copy that was found is of a different release.
  fix: Run `ldd` on the library that the line names. If its ROCm libraries come from two prefixes, remove the other ROCm or put the right one first. If from one, update the older package.
  evidence: *second-report

sonames-of-two-releases:
  kind: second-rocm-picked-up
  role: warning
  match:
    - 'lib(amdhip64|hsa-runtime64|amd_comgr|roc\w+|hip\w+)\.so\S*, needed by \S+ may conflict with'
  suspected: true
  cause: The link brings in one ROCm library under two sonames.
  fix: Rebuild the library that needs the older soname, or remove the other ROCm from the builder.
  evidence: *second-report
