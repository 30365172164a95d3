# The whole default suite, and every wrong solution compiled and run against it.
. "$ROOT/tests/judge/helpers.sh"

test_the_default_suite_is_as_strong_as_it_says() {
    pyramid-judge package --format kattis --out p --quiet >said 2>err
    grep -q 'defeat 25 of 25' said
    same "$(cat p/data/*/*.in | paste - - | sort -u | wc -l)" 99
    same "$(cat p/data/*/*.desc | grep -c .)" 99
    same "$(awk '{ print length }' p/data/*/*.ans | sort -u | tr -d '\n')" 0123456789
    (($(cat p/data/*/*.ans | grep -c '^.\{9\}$') > 80))
    local test face name verdict tests
    for test in $(awk '$3 == 1 { print $1 }' p/tests.tsv); do
        play_out p/data/*/"$test.in" p/data/*/"$test.ans" >>goals
        cat p/data/*/"$test.ans" >>unique
    done
    same "$(sort -u goals | wc -l)" 24
    while read -r name; do is_goal "$name"; done <goals
    for face in x u v w; do
        same "$(awk '{ for (i = 1; i < 8; i++) print substr($0, i, 3) }' unique | grep -i "$face\*$face" | sort -u | wc -l)" 4
    done
    same "$(awk '{ for (i = 1; i < length; i++) print substr($0, i, 2) }' unique | sort -u | wc -l)" 65
    same "$(awk 'length == 9 { for (i = 1; i <= 9; i++) print i substr($0, i, 1) }' unique | sort -u | wc -l)" 81
    same "$(awk 'length == 9 { for (i = 1; i <= 3; i++) print "first" substr($0, i, 2) "\nlast" substr($0, 5 + i, 2) }' unique | sort -u | wc -l)" 130
    grep -qxF '*********' unique
    (($(cut -f 3 p/tests.tsv | sort -n | tail -n 1) > 30))

    build p/submissions/accepted/reference.c reference
    pyramid-judge stress p -- ./reference >table 2>err
    same "$(grep -c ' AC ' table)" 99
    while IFS=$'\t' read -r name verdict _ tests; do
        build "p/submissions/$verdict/$name.c" wrong
        mkdir "$name"
        [[ $verdict == wrong_answer ]] || tests=$(basename p/data/*/*-only-repaints.in .in)
        cp p/data/*/"${tests%% *}".* "$name"
        refuses 1 '1 of 1 tests failed' pyramid-judge stress "$name" --time-limit 1 -- ./wrong
        grep -qE " $([[ $verdict == wrong_answer ]] && echo WA || echo '[TM]LE') " out
    done < <(tail -n +2 p/defeats.tsv)

    awk 'NR > 1 && ($2 != 100 || $3 < ($1 == "hash" ? 90 : 95)) { exit 1 }' p/families.tsv
    build_contestant
    for name in omit fold pair cap bound; do
        defeats_at_least 19 20 -v family=$name
    done
    defeats_at_least 36 40 -v family=hash
}

# Runs random members of a family, as programs that share no code with the tool.
defeats_at_least() { # so-many out-of option...
    local member defeated=0
    set -f
    while read -r member; do
        pyramid-judge stress p --stop-early "${AMPLE[@]}" -- ./contestant $member >table 2>err || (($? == 1))
        defeated=$((defeated + $(matches -c ' WA ' table)))
    done < <(awk -v count="$2" "${@:3}" -f "$ROOT/tests/judge/members.awk")
    ((defeated >= $1)) || fail "only $defeated of $2 are defeated: ${*:3}"
}

test_hack_breaks_every_wrong_solution() {
    local source fault
    pyramid-judge package --format plain --out p --quiet >said 2>err
    for source in p/submissions/{wrong_answer,run_time_error,time_limit_exceeded}/*.c; do
        build "$source" wrong
        refuses 1 'the program fails' pyramid-judge hack --time-limit 200 -- ./wrong
    done
    build_contestant
    for fault in 'omit 6 11 22 26' 'omit 21 26 27 36' 'fold 33 34 35 36 1 2 3 4' 'hash 1000003 4294967296'; do
        refuses 1 'the program fails' pyramid-judge hack --time-limit 200 -- ./contestant table4 classes 'xuvwXUVW*' $fault
    done
    refuses 1 'the program fails' pyramid-judge hack --time-limit 200 -- ./contestant checked classes 'xuvwXUVW*' omit 6 11 22 26
    build p/submissions/accepted/reference.c reference
    pyramid-judge stress hacks -- ./reference >table 2>err
    grep -q 'all 30 tests accepted' err
    pyramid-judge hack --time-limit 20 --out none -- ./reference >said
}
