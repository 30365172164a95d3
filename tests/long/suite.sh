# The whole default suite, and every wrong solution compiled and run against it.

test_the_default_suite_is_as_strong_as_it_says() {
    pyramid-judge package --format kattis --out p --quiet >said 2>err
    grep -q 'defeat 25 of 25' said
    grep -q "No judge's verdict" err
    same "$(cat p/data/*/*.in | paste - - | sort -u | wc -l)" 60
    same "$(cat p/data/*/*.desc | grep -c .)" 60
    same "$(awk '{ print length }' p/data/*/*.ans | sort -u | tr -d '\n')" 0123456789
    (($(cat p/data/*/*.ans | grep -c '^.\{9\}$') > 40))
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
    grep -qxF '*********' unique
    (($(cut -f 3 p/tests.tsv | sort -n | tail -n 1) > 30))

    build p/submissions/accepted/reference.c reference
    pyramid-judge stress p -- ./reference >table 2>err
    same "$(grep -c ' AC ' table)" 60
    while IFS=$'\t' read -r name verdict _ tests; do
        build "p/submissions/$verdict/$name.c" wrong
        mkdir "$name"
        [[ $verdict == wrong_answer ]] || tests=$(basename p/data/*/*-only-repaints.in .in)
        cp p/data/*/"${tests%% *}".* "$name"
        refuses 1 '1 of 1 tests failed' pyramid-judge stress "$name" --time-limit 1 -- ./wrong
        grep -qE " $([[ $verdict == wrong_answer ]] && echo WA || echo '[TM]LE') " out
    done < <(tail -n +2 p/defeats.tsv)
}
