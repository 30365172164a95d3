# pyramid-report. tests/browser/ tries its page in a browser.

test_a_report_has_the_stored_figures_and_marks() {
    enumerate --repaint edge-flip --hardest 3
    enumerate --repaint edge-swap --max-depth 4 --hardest 3
    enumerate --puzzle lx:5 --from solved
    pyramid-db estimate edge-swap --samples 10 --quiet >table
    pyramid-survey --family random:2 --shard 1/2 --max-depth 2 --quiet >table
    pyramid-report --quiet
    grep -qF '| edge-flip | 1866240 | 11 | 18 |' report/README.md
    grep -q '21452752266265320000' report/index.html
    grep -q 'edge-swap: partial, counted to depth 4' report/index.html
    grep -q 'Estimates, not counts' report/README.md
    grep -q 'random:2 (partial)' report/README.md
    same "$(grep -o 'https\?:[^" ]*' report/index.html | sort -u)" 'http://www.w3.org/2000/svg'
    (cd report && ls $(grep -o 'plots/[^)]*' README.md) >/dev/null)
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
    same "$(grep -rl '<b>' report || true)" ''
    grep -qF '| ../&#60;b&#62;&#34;x&#34;\|\*y\*&#38; |' report/README.md
    same "$(find . -name '*.svg' | grep -vc '^./report/plots/[a-z0-9.-]*$' || true)" 0
}
