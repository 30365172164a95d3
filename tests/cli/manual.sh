# The commands that the manual shows, and installing.

PINNED=$ROOT/tests/release-0.2.0
. "$PINNED/helpers.sh"
. "$ROOT/tests/support/examples.sh"

# The classes of a layer are listed in no particular order.
sort_listings() {
    awk '{ block += !/^[a-d]+$/ || !was_state; was_state = /^[a-d]+$/; print block "\t" $0 }' |
        sort -t $'\t' -k1,1n -k2 | cut -f2-
}

# Runs a group of examples, with those of version 0.2.0 that the manual no longer has, each in its
# place. The output, in `out`, may have gained lines and one key of JSON, but those that it had stay, in their order.
try_examples() { # group
    prepare_examples
    examples_of "$1" "$ROOT" >current
    [[ -s current ]]
    diff -U 9999 "$PINNED/examples/$1.sh" current >both || (($? == 1))
    [[ ! -s both ]] || sed '1,3d; s/^.//' both >current
    run_examples current >out
    [[ -z ${RUNNER:-} ]] || return 0
    lasting_lines <out | sed 's/, "diameter_at_most": null//' | sort_listings | diff <(sort_listings <"$PINNED/examples/$1.out") - >changes || (($? == 1))
    # The text of repaint-use was false, and a hunt may now find another record.
    same "$(matches '^<' changes | matches -vE '^< (repaint-use\||the record, |the greatest depth is at least 18|[a-d]{36}\|18\|18)')" ''
}

test_every_page_with_commands_is_tried() {
    local group
    for group in runs puzzles judge; do examples_of $group "$ROOT"; done | sort >tried
    examples_in "$ROOT/README.md" "$ROOT"/docs/*.md | sort | diff - tried
}

test_the_examples_of_runs_give_what_the_manual_says() {
    local readme extension
    try_examples runs
    [[ -z ${RUNNER:-} ]] || return 0
    grep -qE '^the record, [a-d]{36}, needs (18|19|20) moves' out
    readme=$(sed -n 's/.* \([0-9]*\) have the last face solved.*/\1/p' "$ROOT/README.md")
    extension=$(sed -n 's/.* \([0-9]*\) have a solved face.*/\1/p' "$ROOT/docs/extension.md")
    same "$(grep -x '[0-9][0-9][0-9]' out | xargs)" "$readme $extension"
}

test_the_examples_of_puzzles_give_what_the_manual_says() {
    try_examples puzzles
    sed -n '/^```text$/,/^```$/p' "$ROOT/docs/tutorial.md" | grep -v '^```' >promised
    [[ -s promised ]]
    same "$(matches -vxFf out promised)" ''
}

test_the_examples_of_the_judge_work() {
    try_examples judge
}

test_the_examples_in_help_work() {
    try_examples help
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
    COMP_WORDS=(pyramid-db hunt --sa) COMP_CWORD=2 && _pyramid pyramid-db
    same "${COMPREPLY[*]}" --samples
    grep -qF '.B \&\-\-samples N' "$prefix/share/man/man1/pyramid-db-hunt.1"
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

# There are 630 swaps of 36 triangles.
test_the_survey_example_builds_against_the_installed_library() {
    make -s -C "$ROOT" -o all install BUILD="$BUILD" PREFIX="$PWD/p"
    ${CC:-cc} ${CFLAGS:-} p/share/doc/pyramid/docs/survey.c $(PKG_CONFIG_PATH=p/lib/pkgconfig pkg-config --cflags --libs pyramid)
    ${RUNNER:-} ./a.out >out
    same "$(awk '/^kind/ { kinds++; members += $6 } /: verified$/ { runs++ } END { print kinds, members, runs }' out)" \
        '36 630 36'
    same "$(awk '/^kind/ { print $9 }' out)" "$(sqlite3 survey.db "SELECT d.classes FROM survey_results
        JOIN depth_distribution d USING (run) WHERE depth = 3 ORDER BY kind")"
}

test_the_tools_use_nothing_of_the_library_but_its_header_and_base() {
    local tool
    nm -g "$BUILD"/lib/base/*.o | awk 'NF == 3 { print $3 }' >allowed
    grep -o 'pyr_[a-z_]*(' "$ROOT/lib/pyramid.h" | tr -d '(' >>allowed
    nm -g "$BUILD/libpyramid.a" 2>err | awk 'NF == 3 { print $3 }' | grep -vxFf allowed >private
    grep -qx pyr_problem_close private
    for tool in "$BUILD"/bin/*; do
        same "$tool: $(nm "$tool" | awk '{ print $NF }' | matches -xFf private)" "$tool: "
    done
}

test_the_shared_library_exports_just_the_header() {
    command -v readelf >/dev/null || skip 'there is no readelf'
    readelf -d "$BUILD/lib/libpyramid.so.1" >dynamic
    grep -q 'soname: \[libpyramid.so.1\]' dynamic
    same "$(readelf -W --dyn-syms "$BUILD/lib/libpyramid.so.1" | awk '$5 == "GLOBAL" && $7 != "UND" && $8 !~ /^_/ { print $8 }' | sort)" \
        "$(sed -n '/^typedef/!s/^[a-z][a-z_ ]* \**\(pyr_[a-z_]*\)(.*/\1/p' "$ROOT/lib/pyramid.h" | sort)"
}

test_an_include_against_the_order_of_the_folders_is_refused() {
    cp -R "$ROOT/lib" "$ROOT/tools" .
    sh tools/scripts/includes.sh
    echo '#include "solve/solver.h"' | tee -a tools/solve/main.c >>lib/search/table/key.c
    refuses 1 'table may not include solve/solver.h' sh tools/scripts/includes.sh
    grep -q 'tools/solve may not include solve/solver.h' err
}

test_modules_that_include_each_other_are_refused() {
    cp -R "$ROOT/lib" "$ROOT/tools" .
    echo '#include "store/migrate.h"' >>lib/store/checksums.c
    refuses 1 store/migrate sh tools/scripts/includes.sh
}

test_the_tarball_holds_all_the_source() {
    make -s -C "$ROOT" dist BUILD="$PWD/build" TARBALL="$PWD/source.tar.gz"
    tar -xzf source.tar.gz
    diff -r "$ROOT/lib" pyramid-*/lib
    make -n -C pyramid-* install BUILD=build >commands
}
