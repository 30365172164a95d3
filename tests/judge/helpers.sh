# What the tests of pyramid-judge share.

small() { # command option...
    pyramid-judge "$1" --quiet --count 6 --max-depth 4 "${@:2}" >/dev/null 2>&1
}

status_of() { # command...
    local status=0
    "$@" >out 2>err || status=$?
    echo "$status"
}

# Builds tests/judge/contestant.c, which says what its arguments are.
build_contestant() {
    cc -std=c11 -O2 -o contestant "$ROOT/tests/judge/contestant.c"
}

# The verdicts and the measurements of a run must not depend on how busy the machine is.
AMPLE=(--run-limit 60 --memory-limit 4G)

longest_answer() { # file...
    awk '{ print length }' "$@" | sort -n | tail -n 1
}
