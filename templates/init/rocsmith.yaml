# `rocsmith schema` describes every key. The command line wins over this file.
schema: 1

# Written out, so that upgrading rocsmith never moves it.
rocm: @rocm@
distros: @distros@
# maintainer: Your Name <you@example.org>

# The components to write recipes for. The others only satisfy dependencies. Default: all.
# A set, such as pytorch or llama.cpp, brings all that it needs.
# manage: rocrand hiprand
# GPU targets, sets or products. Default: each distro's own list.
# targets: cdna rdna3 gfx1030

# arch: x86_64
# hardening: full
# prefix: /opt/mine
# suffix: mine
# base: vendor

# Your changes. A plain value replaces ours. In a map, your entry replaces ours of that name, and
# `null` removes it.
# components:
#   rocrand:
#     options: {BUILD_BENCHMARK: "OFF"}
#     patches: {fix-header.patch: Adds a missing include.}
#     hooks:
#       rpm.preamble: "Recommends:     rocminfo"
