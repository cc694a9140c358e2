tag: therock-7.14
date: 2026-07-15
llvm: "23"
project_archives: true
