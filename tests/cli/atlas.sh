# The committed census, and the atlas. `make atlas` itself is in tests/long/.
CENSUS=$ROOT/reports/census.db

test_the_committed_atlas_is_the_report_of_the_committed_census() {
    pyramid-report --quiet --db "$CENSUS"
    diff -r -q -x census.db -x index.html report "$ROOT/reports" || fail 'run `make atlas`, and commit reports/'
}

test_the_census_has_all_that_the_manual_says() {
    export PYRAMID_DB=$CENSUS
    same "$(sql "SELECT survey, count(*), count(diameter), total(diameter IS NULL AND classes <= iif(survey = 'swaps', 3.5e11, 1e10))
                 FROM survey_results GROUP BY survey" | xargs)" '3-cycles|613|23|0.0 swaps|36|17|0.0 symmetries|5|5|0.0'
    same "$(sql 'SELECT count(*), sum(complete), sum(complete <> (classes <= 3.5e11)) FROM runs WHERE repaint_name NOT NULL')" '19|14|0'
    same "$(sql "SELECT count(*), sum(run IN (SELECT run FROM depth_records WHERE at_least = diameter_at_least)),
                        sum(run IN (SELECT run FROM depth_estimates)) FROM runs
                 WHERE NOT complete AND (repaint_name NOT NULL OR run IN (SELECT run FROM survey_results WHERE survey = 'swaps'))")" '23|23|23'
    same "$(sql "SELECT count(*) FROM runs WHERE has_table OR command NOT GLOB 'pyramid-*' OR command GLOB '*/*'
                 OR run NOT IN (SELECT run FROM hardest WHERE solution NOT NULL)")" 0
    (($(sql 'SELECT count(*) FROM worst_cases') > 0))
}

test_the_census_agrees_with_the_reference_layers() {
    local name wanted stored
    awk -F '\t' '$2 == "any" { print $1, $4 }' "$ROOT/tests/data/layers.tsv" >reference
    [[ -s reference ]]
    while read -r name wanted; do
        stored=$(PYRAMID_DB=$CENSUS layers "$name")
        [[ "$stored " == "$wanted "* ]] || fail "$name has the layers $stored"
    done <reference
}

test_the_program_in_the_manual_checks_the_census() {
    ln -s "$ROOT/reports" reports
    sed -n '/^```python$/,/^```$/p' "$ROOT/docs/checking.md" | grep -v '^```' >check.py
    same "$(/usr/bin/python3 check.py | uniq -c | xargs)" '9 26 moves solve it'
}
