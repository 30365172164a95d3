# The database among other programs.

# Starts a sqlite3 shell that runs some statements, and stays until `let_go`.
hold() { # statements
    mkfifo orders
    sqlite3 pyramid.db <orders >held &
    holder=$!
    exec 9>orders
    printf '.timeout 10000\n%s;\n.system echo ready >holding\n' "$1" >&9
    await $holder ready holding
}

let_go() {
    echo .quit >&9
    exec 9>&-
    wait $holder
    rm orders holding
}

test_a_waiting_writer_says_so_and_keeps_nobody_out() {
    enumerate --max-depth 2
    hold 'BEGIN; SELECT count(*) FROM runs'
    pyramid-enumerate --max-depth 3 >out 2>waiting &
    local writer=$!
    await $writer 'waiting up to 60 s' waiting
    same "$(layers identity)" '1 8 48'
    same "$(pyramid-solve --scramble xu --stored-only)" UX
    kill -0 $writer
    let_go
    wait $writer
    same "$(layers identity)" '1 8 48 288'
}

test_a_wait_for_a_lock_can_be_stopped() {
    local status=0
    enumerate --max-depth 2
    hold 'BEGIN EXCLUSIVE'
    pyramid-db list >out 2>waiting &
    local reader=$!
    await $reader waiting waiting
    kill -TERM $reader
    wait $reader || status=$?
    same $status 3
    refuses 3 'time limit' pyramid-solve --scramble xu --time-limit 0.2
    let_go
}

test_the_solver_answers_although_it_cannot_keep_the_position() {
    enumerate --max-depth 1
    hold 'BEGIN; SELECT count(*) FROM runs'
    pyramid-solve --db pyramid.db --scramble xu >answer 2>err
    same "$(cat answer)" UX
    grep -q 'not being kept' err
    let_go
}

test_the_last_tool_takes_the_file_out_of_write_ahead_mode() {
    enumerate --max-depth 2
    hold 'PRAGMA journal_mode = WAL; SELECT count(*) FROM runs'
    pyramid-enumerate --max-depth 3 >out 2>err
    grep -q 'stays in write-ahead mode' err
    let_go
    same "$(sql 'PRAGMA journal_mode')" wal
    pyramid-db list >out
    same "$(sql 'PRAGMA journal_mode')" delete
}

test_a_file_left_in_write_ahead_mode_is_read_in_a_read_only_folder() {
    become_ordinary
    mkdir shelf
    enumerate --db shelf/pyramid.db --max-depth 3
    sqlite3 shelf/pyramid.db 'PRAGMA journal_mode = WAL' >out
    shelve pyramid-solve
    chmod -R a+rX,a-w shelf
    cd shelf
    same "$("${user[@]}" ${RUNNER:-} ./pyramid-solve --scramble xu --stored-only)" UX
}

test_a_file_system_that_cannot_share_memory_will_do() {
    export NO_SHARED_MAPS=1
    faulty enumerate --repaint shift --max-depth 4 >out 2>err
    grep -q FIRED err
    faulty db verify >verified 2>err
    same "$(layers shift)" "$(reference_layers shift any 4)"
}

test_writers_take_turns_at_the_log() {
    command -v flock >/dev/null || skip 'there is no flock'
    enumerate --max-depth 2
    hold 'PRAGMA journal_mode = WAL; SELECT count(*) FROM runs'
    exec 8<pyramid.db-wal
    flock 8
    pyramid-enumerate --max-depth 3 >out 2>waiting 8<&- &
    local writer=$!
    await $writer 'waiting up to' waiting
    same "$(layers identity)" '1 8 48'
    flock -u 8
    wait $writer
    same "$(layers identity)" '1 8 48 288'
    let_go
}
