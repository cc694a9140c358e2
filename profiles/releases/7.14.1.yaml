tag: therock-7.14.1
date: 2026-08-31
llvm: "23"
