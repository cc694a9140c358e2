# What `rocsmith verify` offers for the source of 6.4.
schema: 1
components:
  rocrand:
    options:
      BUILD_HIPRAND: null
    languages: "cxx asm"
