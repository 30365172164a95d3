# The ready questions, on runs whose answers follow from the published tables.

ask() {
    asked=$((asked + 1))
    ${2:-sql} <"$ROOT/sql/queries/$1.sql" | tr -s ' ' | sed 's/^ //; s/ $//' >answer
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
    ask bounds
    has 'shift 3 21'
    ask contest-sized
    has "identity $((24 * (933120 - 2457 - 32))) 0.997"
    ask group-sizes
    has 'mirror 7464960 7464960 8 1'
    ask same-tables
    has "identity mirror $(reference_layers identity any)"
    ask repaint-use
    has 'identity 11 0 32'
    has 'shift 3 3 1'
    ask up-to-symmetry
    grep -q '^identity 24 1 11 32 4 [0-9]*$' answer
    same "$(matches -c shift answer)" 0

    ask antipodes
    read -ra row < <(grep '^identity 11 ' answer)
    same "$(pyramid-solve --db none --state "${row[2]}" --count)" "${row[4]}"
    ask unique-solutions
    read -ra row < <(grep -m 1 '^identity ' answer)
    same "$(pyramid-solve --db none --state "${row[2]}" --all)" "${row[3]}"
    ask judge-inputs
    same "$(pyramid-solve --db none --batch answer | grep -c '^.\{9\}$')" 10
    same $asked "$(grep -L 'needs the extension' "$ROOT"/sql/queries/*.sql | wc -l | tr -d ' ')"
}

test_every_question_for_the_extension_has_the_right_answer() {
    local asked=0
    prepare_hosts
    enumerate
    enumerate --repaint edge-flip
    enumerate --repaint shift --max-depth 2
    ask solved-faces query
    has '0 4 1'
    has '1 1 8'
    same "$(awk '$1 == 9 && $2 > 0 { sum += $3 } END { print sum }' answer)" 230
    same "$(awk '$1 == 9 { sum += $3 } END { print sum }' answer)" 166276

    # With the rest at home, the six edges have their even permutations and their even flips.
    ask stage query
    has '0 1'
    same "$(awk 'NR > 2 { sum += $2 } END { print sum }' answer)" $((360 * 32))

    ask own-states query
    has "$SOLVED 0 1"
    grep -q '^[a-d]* 3 VUX 1$' answer
    has "$(swap_stickers $SOLVED 3 9) 0"
    ask several-repaints query
    has 'edge-flip (3,9) 1 *'
    has 'identity ()'
    same "$(matches -c shift answer)" 0
    same $asked "$(grep -l 'needs the extension' "$ROOT"/sql/queries/*.sql | wc -l | tr -d ' ')"
}

test_the_database_holds_each_question_as_its_file_has_it() {
    local file name
    enumerate --max-depth 3
    for file in "$ROOT"/sql/queries/*.sql; do
        name=$(basename "$file" .sql)
        same "$(sql "SELECT sql FROM questions WHERE name = '$name'")" "$(grep -v -e '^\.' -e '^-- ' "$file")"
        [[ $(sql "SELECT question FROM questions WHERE name = '$name'") == "$(sed -n '1s/^-- //p' "$file")"* ]]
    done
    sql "SELECT sql FROM questions WHERE name = 'branching'" | sql | grep -qx 'identity|2|48|6.0'
}

test_the_database_explains_every_column_table_and_named_repaint() {
    local name description
    enumerate --max-depth 1
    same "$(sql "SELECT v.name || '.' || c.name FROM sqlite_schema v, pragma_table_info(v.name) c
                 WHERE v.type = 'view' UNION SELECT name FROM sqlite_schema WHERE type = 'view' ORDER BY 1")" \
        "$(sql "SELECT topic FROM about JOIN sqlite_schema v ON topic = name OR topic GLOB name || '.*'
                WHERE v.type = 'view' AND length(text) > 5 ORDER BY 1")"
    same "$(sql "SELECT name FROM sqlite_schema, about WHERE type = 'table' AND name NOT GLOB 'sqlite_*'
                 AND topic = 'private tables' AND text NOT GLOB '* ' || name || '[ ,.]*'")" ''
    sql "SELECT text FROM about WHERE topic = 'partial runs'" | grep -q 'fraction.*hardest'
    same "$(sql "SELECT count(*) FROM about WHERE topic GLOB 'named re-paints.*'")" "$(pyramid-enumerate --list | wc -l | xargs)"
    while read -r name description; do
        enumerate --repaint "$name" --max-depth 1 --no-table
        same "$name $(sql "SELECT lower(text) IN (lower(told), lower(told || '. Cycles: ' || repaint_cycles))
                           FROM about, runs, (SELECT '${description//\'/\'\'}' AS told)
                           WHERE topic = 'named re-paints.$name' AND run = '$name'")" "$name 1"
    done < <(pyramid-enumerate --list)
}
