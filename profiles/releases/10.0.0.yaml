tag: therock-10.0
date: 2026-08-26
llvm: "23"
project_archives: true
