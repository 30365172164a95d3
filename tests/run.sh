#!/usr/bin/env bash
# run.sh BUILD TEST...: runs cmocka programs, and the test_* functions of shell files, and prints
# each test's time. Each function runs in an empty folder of its own, with the tools on PATH, and
# stops at the first command that fails. ONLY=pattern runs just the shell tests whose names match,
# and JOBS says how many run at once.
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
: >"$work/results"

# Prints a test's outcome and the time since `began`, and starts the clock for the next test.
record() { # outcome name
    local now=${EPOCHREALTIME/[.,]/}
    local tenths=$(((now - began + 50000) / 100000))
    printf '%-7s %4d.%d s  %s\n' "$1" $((tenths / 10)) $((tenths % 10)) "$2" | tee -a "$work/results"
    began=$now
}

run_program() { # name program
    local line
    CMOCKA_MESSAGE_OUTPUT=TAP ${RUNNER:-} "$2" 2>&1 | while IFS= read -r line; do
        case $line in
        'ok '*) record passed "$1: ${line#* - }" ;;
        'not ok '*) record FAILED "$1: ${line#* - }" ;;
        1..* | '# ok '* | '# not ok '*) ;;
        *) echo "$line" ;;
        esac
    done
    if ((PIPESTATUS[0] != 0)) && ! grep -q "^FAILED .* $1: " "$work/results"; then
        record FAILED "$1"
    fi
}

run_function() { # name file function
    local folder=$work/${2##*/}-$3
    mkdir "$folder"
    (cd "$folder" && exec bash -c '. "$ROOT/tests/support/shell.sh"; . "$0"; "$1"' "$2" "$3") \
        >"$folder.log" 2>&1
    local status=$?
    local marks=("$folder".failed*) # see FAILURES in shell.sh
    if [[ -e ${marks[0]} ]]; then
        cat "${marks[@]}" >>"$folder.log"
        status=1
    fi
    case $status in
    0) record passed "$1" ;;
    77) record skipped "$1 ($(tail -n 1 "$folder.log"))" ;;
    *) record FAILED "$1" && tail -n 40 "$folder.log" ;;
    esac
    chmod -R u+w "$folder" && rm -rf "$folder"
}

# Without job control, a command in the background would ignore the SIGINT that tests send.
start() { # runner name argument...
    while (($(jobs -pr | wc -l) >= jobs)); do wait -n; done
    echo "$2" >>"$work/started"
    began=${EPOCHREALTIME/[.,]/}
    set -m
    { "$@"; echo "$2" >>"$work/ended"; } </dev/null &
    set +m
}

trap 'for job in $(jobs -p); do kill -- "-$job"; done; exit 130' INT TERM
touch "$work/started" "$work/ended"
for test in "$@"; do
    if [[ $test == *.sh ]]; then
        for name in $(sed -n 's/^\(test_[a-z0-9_]*\)().*/\1/p' "$test" | grep -e "${ONLY:-}"); do
            start run_function "${test#tests/}: ${name#test_}" "$ROOT/$test" "$name"
        done
    elif [[ -z ${ONLY:-} ]]; then
        start run_program "unit/${test##*/}" "$test"
    fi
done
wait

# A test whose runner was killed has failed too.
grep -vxFf "$work/ended" "$work/started" | while IFS= read -r name; do record FAILED "$name"; done

awk '{ count[$1]++ }
    $1 == "FAILED" { failures = failures $0 "\n" }
    END {
        if (failures != "") printf "\nThese tests failed:\n%s", failures
        if (count["skipped"]) print count["skipped"], "skipped"
        printf "%d passed, %d failed\n", count["passed"], count["FAILED"]
        exit count["FAILED"] > 0 || NR == 0
    }' "$work/results"
