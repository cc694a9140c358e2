# shellcheck shell=bash
# Functions that rearrange a Debian chroot to look like another distro.

# Where a build sees Debian's root folder.
debian=${debian:-}

# link_llvm FOLDER: makes FOLDER the prefix of a ROCm LLVM, with AMD's names for the drivers.
link_llvm() {
    local llvm driver programs
    for llvm in /usr/lib/llvm-*; do
        [ -x "$llvm/bin/clang" ] || continue
        mkdir -p "$1/bin"
        programs=("$llvm"/bin/*)
        ln -sf "${programs[@]/#/$debian}" "$1/bin"
        ln -sfn "$debian$llvm/lib" "$1/lib"
        ln -sfn "$debian$llvm/include" "$1/include"
        for driver in clang clang++; do ln -sf "$driver" "$1/bin/amd$driver"; done
    done
}

# link_device_libraries PREFIX: clang looks for them there when $ROCM_PATH names PREFIX.
link_device_libraries() {
    local folder
    for folder in /usr/lib/llvm-*/lib/clang/*/amdgcn; do
        [ ! -d "$folder" ] || ln -s "$debian$folder" "$1/amdgcn"
    done
}

# link_matches PATTERN FOLDER: links into FOLDER each path of the standard input that matches.
link_matches() {
    mkdir -p "$2"
    sed -n -E "s,^($1)\$,$debian&,p" | sort -u | xargs -r -d '\n' ln -sfn -t "$2"
}

# move_packages PREFIX DEBIAN_PACKAGE...: CMake finds these packages under PREFIX and nowhere else.
move_packages() {
    local prefix=$1 files file name lib=/usr/lib/x86_64-linux-gnu
    shift
    files=$(dpkg-query --listfiles "$@")
    link_matches '/usr/bin/[^/]+' "$prefix/bin" <<<"$files"
    link_matches "$lib/lib[^/]+" "$prefix/lib" <<<"$files"
    link_matches "($lib|/usr/share)/pkgconfig/[^/]+" "$prefix/lib/pkgconfig" <<<"$files"
    link_matches '/usr/include/(x86_64-linux-gnu/)?[^/]+' "$prefix/include" <<<"$files"
    link_matches '/usr/share/(hip|rocm[a-z]*)' "$prefix/share" <<<"$files"
    while read -r file; do
        name=${file##*/}
        name=${name%-config*}
        name=${name%Config*}
        # In another package's folder, it is a part of that package.
        [[ ${file,,} =~ /${name,,}[^/]*/(cmake/)?[^/]+$ ]] || continue
        mkdir -p "$prefix/lib/cmake/$name"
        case $file in
        *ersion.cmake) echo "include($debian$file)" ;;
        *) [ -e "$file.moved" ] || mv "$file" "$file.moved" && echo "include($debian$file.moved)" ;;
        esac >"$prefix/lib/cmake/$name/${file##*/}"
    done < <(grep -E '(-config|Config)(-version|Version)?\.cmake$' <<<"$files" |
        grep -v -E '^/usr/share/(cmake-|doc/)|/cmake/(llvm|clang|lld)/')
}

# link_find_hip LIBDIR: clr installs FindHIP.cmake and its helpers beside its CMake package.
link_find_hip() {
    find /usr/lib/x86_64-linux-gnu -path '*/cmake/hip/FindHIP*' -prune | link_matches '.+' "$1/cmake/hip"
}

# become ID VERSION: CMake and upstream's scripts choose lib64 and package formats by these files.
become() {
    rm -f /etc/debian_version /etc/os-release
    printf 'ID=%s\nVERSION_ID=%s\n' "$1" "$2" >/etc/os-release
    echo /usr/lib64 >/etc/ld.so.conf.d/lib64.conf
}
