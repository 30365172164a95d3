#!/usr/bin/env bash
# run.sh BUILD TEST...: runs cmocka programs, and the test_* functions of shell files.
# Each function runs in an empty folder of its own, with the tools on PATH, and stops at the first
# command that fails. ONLY=pattern runs just the shell tests whose names match, and JOBS says how
# many run at once.
set -u
ROOT=$(cd "$(dirname "$0")/.." && pwd)
BUILD=$(cd "$1" && pwd)
shift
export ROOT BUILD PATH="$BUILD/bin:$PATH"
unset PYRAMID_DB PYRAMID_KERNEL PYRAMID_MEMORY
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
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
started=0
: >"$work/tally"

# Each of these two adds a line `passed failed` to the tally.
run_program() {
    local log=$work/${1##*/}.log status bad
    CMOCKA_MESSAGE_OUTPUT=TAP ${RUNNER:-} "$1" >"$log" 2>&1
    status=$?
    bad=$(grep -c '^not ok' "$log")
    ((status == 0 || bad > 0)) || bad=1
    echo "$(grep -c '^ok' "$log") $bad" >>"$work/tally"
    ((bad == 0)) || printf 'FAILED %s\n%s\n' "$1" "$(grep -v '^ok' "$log")"
}

run_function() {
    local log=$work/$2.log
    mkdir "$work/$2"
    (cd "$work/$2" && exec bash -c '. "$ROOT/tests/support/shell.sh"; . "$0"; "$1"' "$1" "$2") \
        >"$log" 2>&1
    case $? in
    0) echo 1 0 ;;
    77) echo 0 0 && echo "skipped $2: $(tail -n 1 "$log")" >&3 ;;
    *) echo 0 1 && printf 'FAILED %s\n%s\n' "$2" "$(tail -n 20 "$log")" >&3 ;;
    esac 3>&1 >>"$work/tally"
    chmod -R u+w "$work/$2" && rm -rf "${work:?}/$2"
}

# Without job control, a command in the background would ignore the SIGINT that tests send.
start() {
    while (($(jobs -pr | wc -l) >= jobs)); do wait -n; done
    set -m
    "$@" </dev/null &
    set +m
    started=$((started + 1))
}

trap 'for job in $(jobs -p); do kill -- "-$job"; done; exit 130' INT TERM
for test in "$@"; do
    echo "$test"
    if [[ $test == *.sh ]]; then
        for name in $(sed -n 's/^\(test_[a-z0-9_]*\)().*/\1/p' "$test" | grep -e "${ONLY:-}"); do
            start run_function "$ROOT/$test" "$name"
        done
    elif [[ -z ${ONLY:-} ]]; then
        start run_program "$test"
    fi
done
wait

# A test that left no line has failed too.
awk -v started="$started" '{ passed += $1; failed += $2 } END {
    failed += started - NR
    printf "%d passed, %d failed\n", passed, failed
    exit failed > 0 || started == 0
}' "$work/tally"
