# Only ever an extra archive.
kind: project
summary: Embedded SQL database
description: |
  The source of SQLite, for rocFFT on distros whose own is too old.
license: blessing
url: https://www.sqlite.org/2025/sqlite-autoconf-3500200.tar.gz
# Quoted from Homebrew's formula.
sha256: 84a616ffd31738e4590b65babb3a9e1ef9370f3638e36db220ee0e73f8ad2156
files:
  share/doc: null
