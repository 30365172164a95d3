#!/usr/bin/env bash
# run.sh BUILD TEST...: runs cmocka programs, and the test_* functions of shell files.
# Each function runs in an empty folder of its own, with the tools on PATH, and stops at the first
# command that fails. ONLY=pattern runs just the shell tests whose names match.
set -u
ROOT=$(cd "$(dirname "$0")/.." && pwd)
BUILD=$(cd "$1" && pwd)
shift
export ROOT BUILD PATH="$BUILD/bin:$PATH"
unset PYRAMID_DB PYRAMID_KERNEL
work=$(mktemp -d)
chmod a+rx "$work" # a test may act as another user
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
# RUNNER is an emulator for the programs in BUILD.
if [[ -n ${RUNNER:-} ]]; then
    mkdir "$work/bin"
    for tool in "$BUILD"/bin/*; do
        printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$RUNNER" "$tool" >"$work/bin/${tool##*/}"
    done
    chmod +x "$work"/bin/*
    PATH=$work/bin:$PATH
fi
passed=0 failed=0 skipped=0

run_program() {
    CMOCKA_MESSAGE_OUTPUT=TAP ${RUNNER:-} "$1" >"$work/log" 2>&1
    local status=$? bad
    bad=$(grep -c '^not ok' "$work/log")
    passed=$((passed + $(grep -c '^ok' "$work/log")))
    if ((status != 0 || bad > 0)); then
        failed=$((failed + (bad > 0 ? bad : 1)))
        echo "FAILED $1"
        grep -v '^ok' "$work/log"
    fi
}

run_function() {
    mkdir "$work/$2"
    (cd "$work/$2" && exec bash -c '. "$ROOT/tests/support/shell.sh"; . "$0"; "$1"' "$1" "$2") \
        </dev/null >"$work/log" 2>&1
    case $? in
    0) passed=$((passed + 1)) ;;
    77) skipped=$((skipped + 1)) && echo "skipped $2: $(tail -n 1 "$work/log")" ;;
    *) failed=$((failed + 1)) && echo "FAILED $2" && tail -n 20 "$work/log" ;;
    esac
    chmod -R u+w "$work/$2" && rm -rf "${work:?}/$2"
}

for test in "$@"; do
    echo "$test"
    if [[ $test == *.sh ]]; then
        for name in $(sed -n 's/^\(test_[a-z0-9_]*\)().*/\1/p' "$test" | grep -e "${ONLY:-}"); do
            run_function "$ROOT/$test" "$name"
        done
    elif [[ -z ${ONLY:-} ]]; then
        run_program "$test"
    fi
done

echo "$passed passed, $failed failed$( ((skipped > 0)) && echo ", $skipped skipped")"
((failed == 0))
