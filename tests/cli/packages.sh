# The packages that pyramid-judge writes.
. "$ROOT/tests/judge/helpers.sh"

test_each_package_works_by_its_judges_convention() {
    local format checker input
    for format in kattis kattis-2025 domjudge; do
        small package --format $format --out $format
        build "$(find $format -name checker.c)" checker
        build $format/input_validators/validator.c validator 'c++ -x c++'
        build $format/submissions/accepted/reference.c reference 'c++ -x c++'
        for input in $format/data/{sample,secret}/*.in; do
            same "$(status_of ./validator <"$input")" 42
            ./reference <"$input" >output
            same "$(status_of ./checker "$input" "${input%.in}.ans" ./ <output)" 42
        done
        same "$(matches -rl 'MISTAKE\|#include "' $format)" ''
    done
    grep -qx 'validation: custom' kattis/problem.yaml domjudge/problem.yaml
    grep -qx '  time_limit: 2' kattis-2025/problem.yaml
    ls kattis/problem_statement/{problem.en.tex,net.pdf,after.pdf} kattis-2025/statement/problem.en.tex \
        kattis-2025/output_validator/checker.c domjudge/{problem.html,domjudge-problem.ini} >/dev/null
    # Neither verifier takes an empty answer or a line of 98 characters in a sample.
    same "$(cat kattis-2025/data/sample/*.ans)" 'u*W'
    cmp kattis-2025/data/sample/01-sample.in{,.download}
    same "$(xargs <kattis-2025/data/sample/01-sample.in.statement)" "$(xargs <kattis-2025/data/sample/01-sample.in)"
    (($(longest_answer kattis-2025/data/sample/*.statement) <= 60))
    same "$(cd kattis-2025/data && grep -rl case_sensitive . | sort | xargs)" \
        './sample/test_group.yaml ./secret/test_group.yaml'
    same "$(head -qn 1 kattis{,-2025}/submissions/accepted/*.py | uniq)" '#!/usr/bin/env python3'
    [[ ! -e kattis/.timelimit ]]
    same "$(grep -c 'Time limit' kattis{,-2025}/*statement/problem.en.tex | cut -d : -f 2 | xargs)" '0 1'
}

test_a_folder_is_replaced_only_if_the_tool_made_it() {
    mkdir theirs
    echo mine >theirs/notes
    refuses 2 'did not make' pyramid-judge package --format plain --out theirs
    refuses 2 'not a folder' pyramid-judge gen --out theirs/notes
    same "$(ls theirs)" notes
    small package --format plain --out ours
    echo mine >ours/notes
    small gen --out ours --count 2
    same "$(ls ours/*.in | wc -l) $(cat ours/notes)" '2 mine'
    [[ ! -e ours/tests ]]
    echo x >>ours/01-sample.ans
    refuses 2 'has been edited' pyramid-judge gen --out ours
    refuses 2 '--format' pyramid-judge package --out new
    refuses 2 '--out' pyramid-judge gen
}

test_every_package_has_two_accepted_solutions_and_an_editorial() {
    local format
    for format in kattis cms polygon; do
        small package --format $format --out $format --max-depth 7 --count 8
        build $format/*/accepted/reference.c reference
        pyramid-judge stress $format "${AMPLE[@]}" -- ./reference >table 2>err
        grep -q 'all 8 tests accepted' err
        pyramid-judge stress $format "${AMPLE[@]}" -- /usr/bin/python3 $format/*/accepted/reference.py >table 2>err
        grep -q 'the bound is 7 moves' $format/editorial.md
    done
}

test_the_statement_draws_and_explains_its_sample() {
    small package --format plain --out p --subtasks 2:1,4:99
    local page=p/statement/problem.html steps
    # A net, two pictures of a turn, and the sample at four moments. Three of them have an arrow.
    same "$(grep -c '<polygon' $page) $(grep -c dasharray $page)" "$((7 * 36)) $((7 * 9))"
    same "$(grep -c '>[XUVW]</text>' $page) $(grep -c 'stroke-width="4"' $page)" '28 3'
    for steps in u 'u*' 'u*W'; do
        echo "$steps" >moves
        grep -qx "$(play_out p/tests/01.in moves)" $page
    done
    grep -qx 'u\*W' p/tests/01.ans
    grep -q 'Subtask 1 (1 point): .* at most 2 moves' $page
    same "$(matches -c 'In every test the re-paint' $page)" 0
}

test_the_statement_compiles_alone() {
    command -v pdflatex >/dev/null && command -v pdftotext >/dev/null || skip 'there is no pdflatex'
    small package --format kattis --out a --repaint scatter
    small package --format kattis --out b --repaint scatter
    cmp a/problem.pdf b/problem.pdf
    (cd b/problem_statement && pdflatex -halt-on-error problem.en.tex) >log
    same "$(matches -c Overfull log)" 0
    pdftotext a/problem.pdf text
    same "$(xargs <text | grep -oF "$(tail -n 1 a/data/sample/*.in)" | wc -l)" 2
}

test_a_package_says_what_it_could_not_build() {
    mkdir nothing
    local judge=$(command -v pyramid-judge)
    [[ -z ${RUNNER:-} ]] || skip 'the emulator is found by the path'
    PATH=$PWD/nothing "$judge" package --format cms --out p --count 2 --max-depth 3 --quiet >out 2>err
    grep -q 'warning: pdflatex is not installed' err
    grep -q 'warning: cc is not installed, so there is no check/checker' err
    [[ -e p/statement/statement.tex && ! -e p/statement/statement.pdf && ! -e p/check/checker ]]
}

test_a_fixed_repaint_is_in_the_statement_and_the_validator() {
    small package --format plain --out p --repaint mirror
    grep -A 2 'In every test the re-paint' p/statement/problem.html | grep -qx "$(tail -n 1 p/tests/01.in)"
    build p/validator.c validator
    ./validator <p/tests/06.in
    refuses 3 "not the problem's one re-paint" ./validator <<<"$EXAMPLE"$'\n'"$SHIFT"
    # Random instances keep to it too.
    pyramid-judge stress p --random 3 "${AMPLE[@]}" -- sh -c 'tee last | ./validator && pyramid-solve <last' >table 2>err
}

# Each group's settings must give its validator a bound that takes its own tests and no deeper one.
test_kattis_subtasks_are_groups_with_their_own_bounds() {
    local format group flags input
    for format in kattis kattis-2025; do
        small package --format $format --out $format --subtasks 1:20,3:30,4:55 --count 15
        build $format/input_validators/validator.c validator
        for group in 1:1 2:3 3:4; do
            flags=$(sed -n 's/^input_validator_[a-z]*: //p' $format/data/secret/subtask0${group%:*}/test*.yaml | tr -d '[]",')
            for input in $format/data/secret/*/*.in; do
                same "$(status_of ./validator $flags <"$input")" $(($(longest_answer "${input%.in}.ans") <= ${group#*:} ? 42 : 43))
            done
            same "$(longest_answer $format/data/secret/subtask0${group%:*}/*.ans)" "${group#*:}"
        done
    done
    same "$(grep -h accept_score kattis/data/secret/*/testdata.yaml | xargs)" 'accept_score: 20 accept_score: 30 accept_score: 55'
    grep -qx 'range: 0 105' kattis/data/testdata.yaml
    # It is wrong only at the bound, so it scores the first two subtasks.
    build kattis/submissions/partially_accepted/stops_short.c short
    pyramid-judge stress kattis/data/secret/subtask02 -- ./short >table 2>err
    refuses 1 'tests failed' pyramid-judge stress kattis/data/secret/subtask03 -- ./short
    pyramid-judge package --format domjudge --out d --subtasks 1:20,3:80 --count 5 --quiet >out 2>err
    grep -q 'gives no points' err
    same "$(ls d/data/secret/*.in | wc -l) $(matches -c Subtask d/problem.html)" '4 0'
}

test_cms_and_polygon_list_their_tests_and_points() {
    mkdir temporary
    TMPDIR=$PWD/temporary small package --format cms --out c --subtasks 2:40,4:60 --count 12
    same "$(ls -A temporary)" ''
    grep -qxF 'score_type_parameters: [[0, 1], [40, 2], [60, 9]]' c/task.yaml
    grep -qx 'n_input: 12' c/task.yaml
    same "$(longest_answer c/output/output[12].txt) $(longest_answer c/output/output{3..11}.txt)" '2 4'
    same "$(c/check/checker c/input/input11.txt c/output/output11.txt c/output/output11.txt 2>err)" 1.0
    small package --format polygon --out p --subtasks 2:40,4:60 --count 12
    same "$(/usr/bin/python3 -c "import os, xml.etree.ElementTree as E
root = E.parse('p/problem.xml').getroot()
tests = root.findall('judging/testset/tests/test')
print(root.findtext('.//test-count'), ''.join(test.get('group') for test in tests),
      [sum(int(test.get('points')) for test in tests if test.get('group') == name) for name in '012'],
      all(os.path.isfile('p/' + file.get('path')) for file in root.findall('.//*[@path]')))")" \
        '12 011222222222 [0, 40, 60] True'
    build p/files/validator.cpp validator c++
    ./validator --testset tests --group 2 <p/tests/12
    refuses 3 'at most 2 moves' ./validator --testset tests --group 1 <p/tests/12
}

unpack() { # zip folder
    /usr/bin/python3 -m zipfile -e "$1" "$2"
}

test_a_zip_has_the_layout_that_its_judge_imports() {
    local format root
    for format in kattis:kattis domjudge:. cms:cms polygon:.; do
        root=${format#*:} format=${format%:*}
        small package --format $format --out $format/ --zip
        unpack $format.zip unpacked-$format
        diff -r -x made-by-pyramid.txt $format unpacked-$format/$root
    done
    same "$(/usr/bin/python3 -c "import zipfile
print(oct(zipfile.ZipFile('cms.zip').getinfo('cms/check/checker').external_attr >> 16))")" 0o100755
    small gen --out suite.zip --zip
    cp suite.zip before.zip
    TZ=UTC-9 small gen --out suite --zip
    cmp suite.zip before.zip
    /usr/bin/python3 -c "import zipfile; zipfile.ZipFile('suite.zip', 'a').writestr('mine', 'x')"
    refuses 2 'has been edited' pyramid-judge gen --out suite --zip
    echo mine >theirs.zip
    refuses 2 'not made by this tool' pyramid-judge gen --out theirs --zip
    [[ ! -e theirs ]]
}
