# The ready questions, on runs whose answers follow from the published tables.

ask() {
    asked=$((asked + 1))
    sqlite3 pyramid.db <"$ROOT/sql/queries/$1.sql" | tr -s ' ' | sed 's/ $//' >answer
}

has() {
    grep -qxF -- "$1" answer || fail "no line '$1' in: $(cat answer)"
}

test_every_question_has_the_right_answer() {
    local asked=0 row
    enumerate
    enumerate --name alias
    enumerate --repaint mirror --no-table
    enumerate --repaint shift --max-depth 3
    ask runs
    grep -q '^shift backward 3 partial 3 ' answer
    same "$(grep -c backward answer)" 3
    ask diameters
    has 'identity 11 32 933120'
    ask typical-depth
    has 'identity 7.7955 8 8'
    ask branching
    has 'identity 2 48 6.0'
    has 'shift 3 473 7.277'
    ask coverage
    has 'shift 3 548 893864677761055000 6.13e-16'
    ask contest-sized
    has "identity $((24 * (933120 - 2457 - 32))) 0.997"
    ask group-sizes
    has 'mirror 7464960 7464960 8 1'
    ask same-tables
    has "identity mirror $(reference_layers identity any)"
    ask repaint-use
    has 'identity 11 0 32'
    has 'shift 3 3 1'

    ask antipodes
    read -ra row < <(grep '^identity 11 ' answer)
    same "$(pyramid-solve --db none --state "${row[2]}" --count)" "${row[4]}"
    ask unique-solutions
    read -ra row < <(grep -m 1 '^identity ' answer)
    same "$(pyramid-solve --db none --state "${row[2]}" --all)" "${row[3]}"
    ask judge-inputs
    same "$(pyramid-solve --db none --batch answer | grep -c '^.\{9\}$')" 10
    same $asked "$(ls "$ROOT"/sql/queries/*.sql | wc -l | tr -d ' ')"
}
