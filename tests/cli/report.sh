# pyramid-report. tests/browser/ tries its page in a browser.

# Every picture is there, and every link leads to exactly one place.
check_links() { # folder
    local file
    (cd "$1" && ls $(grep -o 'plots/[^"]*' README.md) >/dev/null)
    for file in "$1"/{README.md,index.html}; do
        grep -o ' id="[^"]*' "$file" | cut -d '"' -f 2 | sort >anchors
        same "$(uniq -d anchors)" ''
        same "$(grep -o '\(href="\|](\)#[^")]*' "$file" | cut -d '#' -f 2 | sort -u | comm -23 - anchors)" ''
    done
}

test_a_report_has_the_stored_figures_and_marks() {
    enumerate --repaint edge-flip --hardest 3
    enumerate --repaint edge-swap --max-depth 4 --hardest 3
    enumerate --puzzle lx:5 --from solved
    pyramid-db estimate edge-swap --samples 10 --quiet >table
    pyramid-survey --family random:2 --shard 1/2 --max-depth 2 --quiet >table
    pyramid-report --quiet
    grep -qF '| [edge-flip](#run-edge-flip) | one edge flipped | 1,866,240 | 11 | 18 |' report/README.md
    grep -qF '| 893,864,677,761,055,000 |' report/README.md
    grep -q 'edge-swap: partial, counted to depth 4' report/index.html
    grep -q '\[edge-swap\].*≥[^|]*|  |  |$' report/README.md # no last layer, and no mean
    grep -q 'Estimates, not counts' report/README.md
    grep -q 'random:2 (partial)' report/README.md
    same "$(grep -o 'https\?:[^" ]*' report/index.html | sort -u)" 'http://www.w3.org/2000/svg'
    check_links report
}

test_runs_have_readable_names_and_equal_ones_are_shown_once() {
    pyramid-survey --family swaps --max-depth 3 --finish 2e6 --quiet >table
    enumerate --repaint identity --no-table --hardest 2
    pyramid-report --quiet
    check_links report
    same "$(cat report/{README.md,index.html} | matches -c 'p[0-9a-f]\{10\}')" 0
    same "$(grep -c '<summary>' report/README.md)" "$(sql "SELECT count(DISTINCT classes_exact || (SELECT group_concat(classes)
        FROM depth_distribution WHERE run = runs.run)) FROM runs")"
    grep -qF 'identity: complete, greatest depth 11 (and 1 more)' report/README.md
    grep -qF '[(1,2)](#run-identity)' report/README.md
    grep -qF 'known for 2 of the 36 kinds' report/README.md
    same "$(grep -c '^| <img .*repaint.svg.* | \[([0-9]*,[0-9]*)\]' report/README.md)" 36
    same "$(grep -c '<circle.* fill="#ffffff"' report/plots/survey-swaps.chart.svg)" \
        "$(sql 'SELECT 1 + count(DISTINCT classes_exact || diameter_at_least) FROM runs WHERE NOT complete')"
}

test_every_kind_of_a_large_survey_can_be_opened_on_the_page() {
    pyramid-survey --family random:45 --max-depth 2 --quiet >table
    pyramid-report --quiet
    check_links report
    same "$(grep -o data-steps= report/index.html | wc -l)" 45
}

test_chosen_runs_are_reported_alone() {
    enumerate --repaint '(1,10)' --max-depth 2
    enumerate --repaint shift --max-depth 2
    enumerate --repaint shift --max-depth 2 --name alias
    enumerate --puzzle pancake:5
    pyramid-survey --family symmetries --max-depth 1 --quiet >table
    pyramid-report --quiet --run '(10,1)' --run alias --run shift
    check_links report
    same "$(sed -n 's/.*<summary>\([^:]*\):.*/\1/p' report/README.md | xargs)" '(1,10) shift'
    pyramid-report --quiet --run pancake:5
    grep -qF 'needs at most 5 moves' report/README.md # A058986
    same "$(matches -c 'Magic Pyramid\|symmetries' report/README.md)" 0
    refuses 2 'no run' pyramid-report --run absent
}

test_the_same_results_give_the_same_bytes() {
    enumerate --repaint edge-flip --max-depth 5 --engine dense --hardest 4
    enumerate --repaint edge-flip --max-depth 5 --engine sparse --hardest 4 --threads 1 --db other.db
    pyramid-report --quiet --out a
    pyramid-report --quiet --out a
    pyramid-report --quiet --out b --db other.db
    diff -r a b
    refuses 2 'did not make' pyramid-report --out .
    refuses 4 'no database' pyramid-report --db absent.db
}

test_names_stay_text() {
    enumerate --max-depth 2 --name '../<b>"x"|*y*&'
    enumerate --max-depth 2 --repaint shift
    pyramid-report --quiet
    same "$(matches -rl '<b>' report)" ''
    grep -qF '| [../&#60;b&#62;&#34;x&#34;\|\*y\*&#38;](#run1) |' report/README.md
    same "$(find . -name '*.svg' | matches -vc '^./report/plots/[a-z0-9._-]*$')" 0
}

# Makes `old` and `new`, which are reports of a database before and after it has grown.
two_reports() {
    enumerate --repaint edge-flip --max-depth 2 --hardest 1
    pyramid-report --quiet --out old
    enumerate --repaint mirror --max-depth 2 --hardest 1
    pyramid-db remove edge-flip --quiet
    pyramid-report --quiet --out new
    mkdir old/notes new/notes
    echo mine | tee old/notes/mine >new/notes/mine
}

# Kills a report at each file in turn, and then runs it again.
kill_reports() { # folder-to-run-in out
    local point status
    cp -R old report
    (cd "$1" && faulty report --out "$2" --db "$OLDPWD/pyramid.db") 2>totals
    for ((point = 1; point <= $(sed -n 's/^FILE //p' totals); point++)); do
        rm -r report && cp -R old report
        status=0
        (cd "$1" && KILL_FILE=$point faulty report --out "$2" --db "$OLDPWD/pyramid.db") 2>err || status=$?
        same $status 137
        [[ $1 != . ]] || diff -r old report
        (cd "$1" && pyramid-report --quiet --out "$2" --db "$OLDPWD/pyramid.db")
        diff -r new report
    done
    same "$(ls -d report*)" report
}

test_a_folder_is_replaced_whole_or_not_at_all() {
    two_reports
    kill_reports . report
    rm -r report && cp -R old report
    refuses 4 'File too large' bash -c 'ulimit -f 4; pyramid-report'
    diff -r old report
}

test_the_working_folder_can_be_written_again_after_a_kill() {
    two_reports
    kill_reports report .
}

test_an_edit_to_blanks_or_line_ends_is_an_edit() {
    enumerate --max-depth 1
    pyramid-report --quiet
    sed $'s/$/\r/' report/README.md >edited && mv edited report/README.md
    refuses 2 'README.md has been edited' pyramid-report
}

test_a_read_only_folder_is_named_as_the_cause() {
    become_ordinary
    mkdir shelf
    enumerate --db shelf/pyramid.db --max-depth 1
    shelve pyramid-report
    chmod -R a+rX,a-w shelf
    refuses 4 'Permission denied' "${user[@]}" ${RUNNER:-} shelf/pyramid-report --db shelf/pyramid.db --out shelf/report
}
