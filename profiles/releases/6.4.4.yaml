tag: rocm-6.4.4
date: 2025-09-24
llvm: "19"
