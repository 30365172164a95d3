#!/bin/sh
# setup.sh [ci]: installs the packages that are missing, or names them where there is no apt.
# With `ci`, those of the further checks too.
set -eu
CC=${CC:-cc}
missing=''

need_program() { # program package
    command -v "$1" >/dev/null 2>&1 || missing="$missing $2"
}

need_library() { # header library package
    prefix=$(brew --prefix 2>/dev/null || echo /usr/local)
    printf '#include <%s>\n' setjmp.h stdarg.h stddef.h stdint.h "$1" |
        { cat && echo 'int main(void) { return 0; }'; } |
        $CC -I"$prefix/include" -L"$prefix/lib" -x c -o /dev/null - "-l$2" 2>/dev/null ||
        missing="$missing $3"
}

install() {
    [ -n "$missing" ] || return 0
    if ! command -v apt-get >/dev/null 2>&1; then
        echo "Please install these, as Debian names them:$missing" >&2
        echo "With Homebrew: brew install gmp sqlite xxhash jansson libcsv libzip cmocka pkg-config bash" >&2
        exit 1
    fi
    as_root=''
    if [ "$(id -u)" != 0 ]; then
        as_root=sudo
        command -v sudo >/dev/null 2>&1 || { echo "As root, run: apt-get install$missing" >&2 && exit 1; }
    fi
    echo "Installing:$missing"
    $as_root apt-get update -qq || echo 'Carrying on with the package lists at hand.' >&2
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
    missing=''
}

# The compiler comes first, since it is what looks for the libraries.
need_program "${CC%% *}" gcc
[ -n "$missing" ] && missing="$missing libc6-dev" || need_library stdio.h m libc6-dev
install

need_library gmp.h gmp libgmp-dev
need_library sqlite3.h sqlite3 libsqlite3-dev
need_library xxhash.h xxhash libxxhash-dev
need_library jansson.h jansson libjansson-dev
need_library csv.h csv libcsv-dev
need_library zip.h zip libzip-dev
need_library cmocka.h cmocka libcmocka-dev
need_program make make
need_program c++ g++ # the tests compile packages as C++ too
need_program sqlite3 sqlite3
need_program pkg-config pkg-config
need_program /usr/bin/python3 python3 # the tests need one that can load an extension
/usr/bin/python3 -c 'import yaml' 2>/dev/null || missing="$missing python3-yaml"
if [ "${1:-}" = ci ]; then
    need_program clang-format clang-format
    need_program clang-tidy clang-tidy
    need_program clang clang
    [ -n "$(find /usr/lib/llvm-* -name 'libclang_rt.fuzzer*' 2>/dev/null)" ] || missing="$missing libclang-rt-dev"
    need_program mpicc libopenmpi-dev
    need_program mpirun openmpi-bin
    need_program pgrep procps
    need_program chromium chromium
    need_program pdflatex texlive-latex-base
    need_program pdftotext poppler-utils
fi
install
