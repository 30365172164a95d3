#!/bin/sh
# install.sh install|uninstall DESTDIR PREFIX BUILD VERSION LIBS SONAME
set -eu
root=$2$3 prefix=$3 build=$4 version=$5 libraries=$6 soname=$7
linker_name=$(echo "$soname" | sed 's/\.[0-9][0-9]*//')
tools='db draw enumerate enumerate-mpi group judge macro play report solve survey'

if [ "$1" = uninstall ]; then
    for tool in $tools; do
        rm -f "$root/bin/pyramid-$tool" "$root/share/man/man1/pyramid-$tool.1" \
            "$root/share/man/man1/pyramid-$tool"-*.1 \
            "$root/share/bash-completion/completions/pyramid-$tool"
    done
    rm -f "$root/include/pyramid.h" "$root/lib/libpyramid.a" "$root/lib/pkgconfig/pyramid.pc"
    rm -f "$root/lib/$soname" "$root/lib/$linker_name" "$root/lib/pyramid.so"
    rm -rf "$root/share/pyramid" "$root/share/doc/pyramid"
    exit
fi

put() { # mode folder file...
    mode=$1 folder=$root/$2
    shift 2
    mkdir -p "$folder"
    install -m "$mode" "$@" "$folder"
}

summary_of() {
    case $1 in
    db) echo 'list, query, verify, merge and export stored runs of permutation puzzles' ;;
    draw) echo 'draw positions, solutions and re-paints as text, SVG or PDF' ;;
    enumerate) echo "count a permutation puzzle's states layer by layer" ;;
    enumerate-mpi) echo "count a permutation puzzle's states on several machines" ;;
    group) echo "print the exact counts and the structure of a puzzle's group" ;;
    judge) echo 'make tests and packages for the Magic Pyramid contest problem' ;;
    macro) echo "find and explain sequences that move few of a puzzle's pieces" ;;
    play) echo 'turn a permutation puzzle by hand in the terminal' ;;
    report) echo 'write pages and plots from a database of puzzle runs' ;;
    solve) echo 'print shortest solutions of a permutation puzzle' ;;
    survey) echo 'enumerate a whole family of re-paints of the Magic Pyramid' ;;
    esac
}

write_page() { # name summary, with the help on standard input
    awk -v tool="$1" -v summary="$2" -v version="$version" -f tools/scripts/manual.awk \
        >"$root/share/man/man1/$1.1"
}

umask 022
mkdir -p "$root/share/bash-completion/completions" "$root/share/man/man1" "$root/lib/pkgconfig"
for tool in $tools; do
    [ -e "$build/bin/pyramid-$tool" ] || continue
    put 755 bin "$build/bin/pyramid-$tool"
    install -m 644 tools/scripts/completion.bash "$root/share/bash-completion/completions/pyramid-$tool"
    help=$(${RUNNER:-} "$build/bin/pyramid-${tool%-mpi}" --help)
    echo "$help" | sed "1s/pyramid-[a-z]*/pyramid-$tool/" | write_page "pyramid-$tool" "$(summary_of "$tool")"
    echo "$help" | grep -q '^Usage: [a-z-]* COMMAND' || continue
    for command in $(echo "$help" | sed -n '/^Options:/q; s/^  \([a-z][a-z]*\) .*/\1/p'); do
        help=$(${RUNNER:-} "$build/bin/pyramid-$tool" "$command" --help)
        echo "$help" | write_page "pyramid-$tool-$command" "$(echo "$help" | sed -n '2s/\.$//p')"
    done
done
put 644 include lib/pyramid.h
put 644 lib "$build/libpyramid.a"
put 755 lib "$build/lib/$soname" "$build/lib/pyramid.so"
ln -sf "$soname" "$root/lib/$linker_name"
put 644 share/pyramid/queries sql/queries/*.sql
put 644 share/doc/pyramid README.md CHANGELOG.md
put 644 share/doc/pyramid/docs docs/*
rm -rf "$root/share/doc/pyramid/reports"
${RUNNER:-} "$build/bin/pyramid-report" --quiet --db reports/census.db --out "$root/share/doc/pyramid/reports"
put 644 share/doc/pyramid/reports reports/census.db

# A program records where the shared library is, so that it runs under any prefix. It gets all the
# libraries, because it may link the static one, and because pyramid.h uses GMP.
cat >"$root/lib/pkgconfig/pyramid.pc" <<END
prefix=$(echo "$prefix" | sed 's/ /\\ /g')

Name: pyramid
Description: Exact counts, layers and shortest solutions of permutation puzzles
Version: $version
Cflags: -I\${prefix}/include
Libs: -L\${prefix}/lib -Wl,-rpath,\${prefix}/lib -lpyramid $libraries
END
