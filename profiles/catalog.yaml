# The newest release with a known hash for nearly every source.
default_rocm: 7.2.3
default_distros: fedora rhel8 nixos debian
