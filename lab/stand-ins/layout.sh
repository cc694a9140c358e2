# shellcheck shell=bash
# Functions that rearrange a Debian chroot to look like another distro.

# link_llvm FOLDER: makes FOLDER the prefix of a ROCm LLVM, with AMD's names for the drivers.
link_llvm() {
    local llvm driver
    for llvm in /usr/lib/llvm-*; do
        [ -x "$llvm/bin/clang" ] || continue
        mkdir -p "$1/bin"
        ln -sf "$llvm"/bin/* "$1/bin"
        ln -sfn "$llvm/lib" "$1/lib"
        ln -sfn "$llvm/include" "$1/include"
        for driver in clang clang++; do ln -sf "$driver" "$1/bin/amd$driver"; done
    done
}

# link_device_libraries PREFIX: clang looks for them there when $ROCM_PATH names PREFIX.
link_device_libraries() {
    local folder
    for folder in /usr/lib/llvm-*/lib/clang/*/amdgcn; do
        [ ! -d "$folder" ] || ln -s "$folder" "$1/amdgcn"
    done
}

# move_packages PREFIX DEBIAN_PACKAGE...: CMake finds these packages under PREFIX and nowhere else.
move_packages() {
    local prefix=$1 file folder
    shift
    mkdir -p "$prefix"/{bin,lib}
    while read -r file; do
        folder=$prefix/lib/cmake/$(basename "$file" | sed -E 's/(-config|Config).*//')
        case $file in
        /usr/share/cmake-*) ;;
        /usr/lib/llvm-*/lib/cmake/AMDDeviceLibs/*onfig.cmake | /usr/lib/x86_64*/*onfig.cmake | /usr/share/*onfig.cmake)
            [ -e "$file.moved" ] || mv "$file" "$file.moved"
            mkdir -p "$folder"
            echo "include($file.moved)" >"$folder/${file##*/}"
            ;;
        */*-config-version.cmake | */*ConfigVersion.cmake)
            mkdir -p "$folder"
            echo "include($file)" >"$folder/${file##*/}"
            ;;
        /usr/bin/*) ln -sf "$file" "$prefix/bin" ;;
        /usr/lib/x86_64-linux-gnu/*/*) ;;
        /usr/lib/x86_64-linux-gnu/lib*) ln -sf "$file" "$prefix/lib" ;;
        esac
    done < <(dpkg --listfiles "$@")
    ln -sfn /usr/include "$prefix/include"
    ln -sfn /usr/share "$prefix/share"
}

# become ID VERSION: CMake and upstream's scripts choose lib64 and package formats by these files.
become() {
    rm -f /etc/debian_version /etc/os-release
    printf 'ID=%s\nVERSION_ID=%s\n' "$1" "$2" >/etc/os-release
    echo /usr/lib64 >/etc/ld.so.conf.d/lib64.conf
}
