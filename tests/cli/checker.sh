# The checker and the validator, driven as each judge drives them.
. "$ROOT/tests/judge/helpers.sh"

# Prints what a checker makes of an output, in the words of that judge.
verdict() { # dialect output answer checker...
    printf "$2" >o
    printf "$3" >a
    mkdir -p feedback
    case $1 in
    testlib) status_of "${@:4}" in o a ;;
    kattis | domjudge) status_of "${@:4}" in a feedback/ <o ;;
    boj) status_of "${@:4}" in a o 1234 ;;
    cms) echo "$(status_of "${@:4}" in a o)$(cat out)" ;;
    esac
}

check_dialect() { # dialect accepted wrong leftover fault checker...
    local output
    printf '%s\n%s\n' "$EXAMPLE" "$SHIFT" >in
    for output in 'u*W' 'u*W\n' '\xef\xbb\xbfu*W \t\r\n\r\n'; do
        same "$1 $(verdict "$1" "$output" 'u*W\n' "${@:6}")" "$1 $2"
    done
    for output in '' 'u*w' 'u*ww' 'u *W' 'u*W\0' '\xff\xfeu\0' '\xefu*W' '3'; do
        same "$1 $output $(verdict "$1" "$output" 'u*W\n' "${@:6}")" "$1 $output $3"
    done
    same "$(verdict "$1" 'u*W\nx' 'u*W' "${@:6}")" "$4"
    same "$(verdict "$1" 'u*W' 'u*ww' "${@:6}")" "$5"
    same "$(verdict "$1" 'u*' 'u*ww' "${@:6}")" "$3"
    same "$(verdict "$1" 'u*W' 'u*w' "${@:6}")" "$5"
    printf '%s\n%s\n' "$SOLVED" "$SHIFT" >in
    same "$(verdict "$1" '' '\n' "${@:6}") $(verdict "$1" '\n' '' "${@:6}")" "$2 $2"
    same "$(verdict "$1" xX '\n' "${@:6}")" "$3"
}

test_the_checker_speaks_each_dialect() {
    small package --format plain --out p
    local dialect codes
    while read -r dialect codes; do
        build p/checker.c checker "c++ -x c++ -D${dialect^^}"
        check_dialect "$dialect" $codes ./checker
        check_dialect "$dialect" $codes pyramid-judge check --dialect "$dialect"
    done <<<'testlib 0 1 2 3
        kattis 42 43 43 3
        domjudge 42 43 43 3
        cms 01.0 00.0 00.0 3
        boj 0 1 1 3'
    pyramid-judge check --testset tests in a a report -appes 2>err
    grep -q '^ok' err
    grep -q 'outcome = "accepted"' report
    pyramid-judge check in a a capitals -APPES 2>err
    cmp report capitals
    pyramid-judge check --dialect cms in a a >out 2>err
    same "$(cat err)" translate:success
    refuses 3 'the dialect is' pyramid-judge check --dialect guess in a a
    refuses 3 'IN OUT ANS' pyramid-judge check in a
    for byte in x ' ' '\0'; do
        same "$(status_of pyramid-judge check --dialect kattis in a feedback/ < <(tr '\0' "$byte" </dev/zero || true))" 43
    done
    grep -q 'byte 1, which is 0x00' feedback/judgemessage.txt
}

test_the_validator_is_strict() {
    local text cause
    printf '%s\n%s\n' "$EXAMPLE" "$SHIFT" >in
    pyramid-judge validate --testset tests --group 1 <in
    same "$(status_of pyramid-judge validate --dialect=kattis in)" 42
    refuses 3 'no solution of at most 2' pyramid-judge validate --max-depth 2 in
    pyramid-judge validate --repaint shift in
    refuses 3 "not the problem's one re-paint" pyramid-judge validate --repaint mirror in
    while IFS='|' read -r text cause; do
        printf "$text" >bad
        refuses 43 "$cause" pyramid-judge validate --dialect kattis bad
    done <<END
|end of the file
$EXAMPLE\n$SHIFT|end of the file
$EXAMPLE\r\n$SHIFT\r\n|carriage return
\xef\xbb\xbf$EXAMPLE\n$SHIFT\n|byte-order mark
$EXAMPLE\n$SHIFT \n|line 2, column 99
$EXAMPLE\n$SHIFT\n\n|line 3
$EXAMPLE\n0$SHIFT\n|a number from 1 to 36
$EXAMPLE\n${SHIFT/ /  }\n|column 3
$EXAMPLE\n${SHIFT/2/3}\n|repeats
$EXAMPLE\n${SHIFT/2/99999999999}\n|above 36
${EXAMPLE/d/a}\n$SHIFT\n|colour a appears 10 times
${EXAMPLE^^}\n$SHIFT\n|a letter from a to d
$EXAMPLE\n$(seq -s ' ' 36)\n|no solution of at most 9
END
}
