tag: rocm-6.2.2
date: 2024-09-27
llvm: "18"
