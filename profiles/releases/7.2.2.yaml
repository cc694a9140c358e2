tag: rocm-7.2.2
date: 2026-04-14
llvm: "22"
project_archives: true
