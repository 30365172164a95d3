# The report's page in headless Chromium.

# Runs a script on report/index.html in a frame, and prints what it says. reader.js has its helpers.
read_page() { # script
    command -v chromium >/dev/null || skip 'chromium is not installed'
    cat >frame.html <<END
<iframe src="report/index.html" height="800" style="border: 0"></iframe><pre></pre>
<script src="file://$ROOT/tests/browser/reader.js"></script>
<script>onload = () => (async () => { $1 })().catch((fault) => say("fault", fault)).then(() => say("end"));</script>
END
    chromium --headless --no-sandbox --disable-gpu --disable-quic --no-first-run --disable-background-networking \
        --user-data-dir="$PWD/profile" --allow-file-access-from-files --virtual-time-budget=100000 \
        --dump-dom "file://$PWD/frame.html" 2>err | sed -n '/<pre>/,/<\/pre>/{s/.*<pre>//; /<\/pre>/d; p}' >seen
    same "$(grep '^fault\|^end' seen)" end
    sed '$d' seen
}

report_the_census() {
    pyramid-report --quiet --db "$ROOT/reports/census.db"
}

test_a_link_opens_a_run_whose_solution_can_be_clicked_through() {
    local first moves last colours returns
    report_the_census
    read_page 'await resize(390);
        all("li a").find((link) => link.textContent === "(1,10)").click();
        await settle();
        const run = all("details[open]")[0];
        say(run.id);
        for (const button of all("[data-steps]", run).slice(0, 2)) {
          button.click();
          say(...clickThrough(run));
        }' >said
    same "$(head -n 1 said) $(wc -l <said)" 'run_1-10 3'
    while read -r first moves last colours returns; do
        printf '%s\n%s\n' "$first" "10 $(seq -s ' ' 2 9) 1 $(seq -s ' ' 11 36)" >instance
        echo "$moves" >answer
        same "${#moves} $last $colours $returns" "26 $(play_out instance answer) 4 true"
        is_goal "$last"
    done < <(sed 1d said)
    same "$(sed 1d said | sort -u | wc -l)" 2
}

test_other_rules_are_stepped_through_in_their_own_moves() {
    local first moves last
    enumerate --puzzle quadrants --metric half --hardest 1
    enumerate --puzzle quadrants --from solved --hardest 1
    pyramid-report --quiet
    read_page 'for (const run of all("details")) { await open([run]); say(...clickThrough(run)); }' >said
    read -r first moves last _ < <(grep -v '^123456789' said)
    same "$(quadrant_board "$(sed 's/\(.\)2/\1\1/g' <<<"$moves")" "$first") $last" '123456789 123456789'
    read -r first moves last _ < <(grep '^123456789' said)
    same "$(quadrant_board "$moves") ${#moves}" "$last 11"
    same "$last" "$(sql "SELECT state FROM hardest WHERE direction = 'forward'")"
}

# The last width is tried again with tables that scroll, to show that a cut would be seen.
test_no_number_is_cut_off_at_any_width() {
    report_the_census
    read_page 'await open(all("details").filter((run, i) => !run.parentNode.matches("details") || i % 50 === 0));
        for (const width of [1300, 1050, 700, 390, 320]) {
          await resize(width);
          say(width, ...cutNumbers());
        }
        for (const table of all("table")) {
          table.className = "";
          table.style = "display: block; overflow-x: auto";
        }
        say(cutNumbers().length > 0);' >said
    same "$(xargs <said)" '1300 1050 700 390 320 true'
}

test_tables_sort_by_value() {
    enumerate --repaint edge-flip --hardest 1
    enumerate --repaint shift --max-depth 3
    enumerate --repaint tip-cross --max-depth 3
    enumerate --puzzle quadrants --hardest 1
    pyramid-report --quiet
    read_page 'for (const heading of ["reachable", "reachable", "share of all"]) {
          const head = all("th").find((cell) => cell.textContent.trim() === heading);
          head.click();
          say(...all("tbody tr", head.closest("table")).map((row) => row.cells[0].textContent));
        }' >said
    same "$(cat said)" "quadrants edge-flip tip-cross shift
shift tip-cross edge-flip quadrants
$(sql "SELECT depth FROM depth_distribution WHERE run = 'edge-flip' ORDER BY classes" | xargs)"
}
