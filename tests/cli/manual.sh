# The commands that the manual shows, and installing.

test_the_commands_in_the_manual_work() {
    local page
    for page in README.md docs/enumerate.md docs/solve.md docs/database.md; do
        sed -n '/^```sh$/,/^```$/p' "$ROOT/$page" | grep -v -e '^```' -e '^make ' >commands
        [[ -s commands ]]
        bash -e -o pipefail commands >out 2>err || fail "$page: $(tail -n 3 err)"
    done
}

test_the_examples_in_help_work() {
    local tool
    echo "$EXAMPLE $SHIFT" >instance.txt
    for tool in enumerate solve db; do
        pyramid-$tool --help | sed '1,/^Examples:/d' >commands
        [[ -s commands ]]
        bash -e -o pipefail commands >out 2>err || fail "$tool: $(tail -n 3 err)"
    done
}

test_install_honours_prefix_and_destdir() {
    make -s -C "$ROOT" -o all install BUILD="$BUILD" DESTDIR="$PWD/a stage" PREFIX=/opt/p
    same "$("a stage/opt/p/bin/pyramid-solve" --scramble xu)" UX
    [[ -f 'a stage/opt/p/share/pyramid/queries/runs.sql' ]]
    make -s -C "$ROOT" uninstall DESTDIR="$PWD/a stage" PREFIX=/opt/p
    same "$(find 'a stage' -type f)" ''
}
