# The commands that the manual shows, and installing.

# The pages run in order in one folder. Commands that build, or that are slow, are in plain blocks.
test_the_commands_in_the_manual_work() {
    local page
    prepare_examples
    for page in README.md docs/{enumerate,dense,symmetry,solve,orbits,group,tutorial,draw,files,survey,judge,extension,database}.md; do
        sed -n '/^```sh$/,/^```$/p' "$ROOT/$page" | grep -v -e '^```' -e '^make ' >commands
        [[ -s commands ]]
        bash -e -o pipefail commands >"out.${page##*/}" 2>err || fail "$page: $(tail -n 3 err)"
    done
    [[ -n ${RUNNER:-} ]] || grep -qx 230 out.extension.md
    sed -n '/^```text$/,/^```$/p' "$ROOT/docs/tutorial.md" | grep -v '^```' >promised
    [[ -s promised ]]
    same "$(matches -vxFf out.tutorial.md promised)" ''
}

test_the_examples_in_help_work() {
    local tool
    prepare_examples
    echo "$EXAMPLE $SHIFT" >instance.txt
    for tool in enumerate solve group judge macro play draw survey report db; do
        pyramid-$tool --help | sed '1,/^Examples:/d' >commands
        [[ -s commands ]]
        bash -e -o pipefail commands </dev/null >out 2>err || fail "$tool: $(tail -n 3 err)"
    done
}

test_an_installation_is_complete_and_stands_alone() {
    local prefix="$PWD/a stage/opt/p"
    make -s -C "$ROOT" -o all install BUILD="$BUILD" DESTDIR="$PWD/a stage" PREFIX=/opt/p
    same "$(${RUNNER:-} "$prefix/bin/pyramid-solve" --scramble xu)" UX
    [[ -f $prefix/share/pyramid/queries/runs.sql ]]
    grep -qF '.B \&\-\-max\-depth N' "$prefix/share/man/man1/pyramid-enumerate.1"
    same "$(grep -h -A 1 '^.SH NAME' "$prefix"/share/man/man1/* | sed -n 's/.* \\- //p' | sort | uniq -d)" ''
    . "$prefix/share/bash-completion/completions/pyramid-db"
    COMP_WORDS=(pyramid-db me) COMP_CWORD=1 && _pyramid pyramid-db
    same "${COMPREPLY[*]}" merge
    COMP_WORDS=(pyramid-solve --repaint sc) COMP_CWORD=2 && _pyramid pyramid-solve
    same "${COMPREPLY[*]}" scatter
    make -s -C "$ROOT" uninstall DESTDIR="$PWD/a stage" PREFIX=/opt/p
    same "$(find 'a stage' ! -type d)" ''
}

# Make hands its compiler and flags down, when they are not the usual ones.
test_the_example_builds_against_the_installed_library() {
    make -s -C "$ROOT" -o all install BUILD="$BUILD" PREFIX="$PWD/p"
    ${CC:-cc} ${CFLAGS:-} p/share/doc/pyramid/docs/example.c $(PKG_CONFIG_PATH=p/lib/pkgconfig pkg-config --cflags --libs pyramid)
    same "$(${RUNNER:-} ./a.out)" "21452752266265320000 colourings are reachable
$(reference_layers shift any 4 | cut -d ' ' -f 5) classes are at depth 4
u*W solves the example, whose stored depth is 3"
}

test_the_shared_library_exports_just_the_header() {
    command -v readelf >/dev/null || skip 'there is no readelf'
    readelf -d "$BUILD/libpyramid.so.0" >dynamic
    grep -q 'soname: \[libpyramid.so.0\]' dynamic
    same "$(readelf -W --dyn-syms "$BUILD/libpyramid.so.0" | awk '$5 == "GLOBAL" && $7 != "UND" && $8 !~ /^_/ { print $8 }' | sort)" \
        "$(sed -n '/^typedef/!s/^[a-z_]* \(pyr_[a-z_]*\)(.*/\1/p' "$ROOT/lib/pyramid.h" | sort)"
}

test_an_include_against_the_order_of_the_folders_is_refused() {
    cp -R "$ROOT/lib" lib
    sh "$ROOT/tools/scripts/includes.sh" lib
    echo '#include "solve/solver.h"' >>lib/table/key.c
    refuses 1 'table may not include solve/solver.h' sh "$ROOT/tools/scripts/includes.sh" lib
}

test_the_tarball_holds_all_the_source() {
    make -s -C "$ROOT" dist BUILD="$PWD/build" TARBALL="$PWD/source.tar.gz"
    tar -xzf source.tar.gz
    diff -r "$ROOT/lib" pyramid-*/lib
    make -n -C pyramid-* install BUILD=build >commands
}
