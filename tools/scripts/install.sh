#!/bin/sh
# install.sh install|uninstall DESTDIR PREFIX BUILD VERSION LIBS
set -eu
root=$2$3 prefix=$3 build=$4 version=$5
tools='db enumerate enumerate-mpi group judge macro play report solve survey'

if [ "$1" = uninstall ]; then
    for tool in $tools; do
        rm -f "$root/bin/pyramid-$tool" "$root/share/man/man1/pyramid-$tool.1" \
            "$root/share/bash-completion/completions/pyramid-$tool"
    done
    rm -f "$root/include/pyramid.h" "$root/lib/libpyramid.a" "$root/lib/pkgconfig/pyramid.pc"
    rm -rf "$root/share/pyramid" "$root/share/doc/pyramid"
    exit
fi

put() { # mode folder file...
    mode=$1 folder=$root/$2
    shift 2
    mkdir -p "$folder"
    install -m "$mode" "$@" "$folder"
}

umask 022
mkdir -p "$root/share/bash-completion/completions" "$root/share/man/man1" "$root/lib/pkgconfig"
for tool in $tools; do
    [ -e "$build/bin/pyramid-$tool" ] || continue
    put 755 bin "$build/bin/pyramid-$tool"
    install -m 644 tools/scripts/completion.bash "$root/share/bash-completion/completions/pyramid-$tool"
    help=$(${RUNNER:-} "$build/bin/pyramid-${tool%-mpi}" --help)
    echo "$help" | sed "1s/pyramid-[a-z]*/pyramid-$tool/" |
        awk -v tool="pyramid-$tool" -v version="$version" -f tools/scripts/manual.awk \
            >"$root/share/man/man1/pyramid-$tool.1"
done
put 644 include lib/pyramid.h
put 644 lib "$build/libpyramid.a"
put 644 share/pyramid/queries sql/queries/*.sql
put 644 share/doc/pyramid README.md
put 644 share/doc/pyramid/docs docs/*

# The library is static, so a program needs all that it depends on.
cat >"$root/lib/pkgconfig/pyramid.pc" <<END
prefix=$(echo "$prefix" | sed 's/ /\\ /g')

Name: pyramid
Description: Exact counts, layers and shortest solutions of permutation puzzles
Version: $version
Cflags: -I\${prefix}/include
Libs: -L\${prefix}/lib -lpyramid $6
END
