tag: rocm-7.0.1
date: 2025-09-17
llvm: "20"
