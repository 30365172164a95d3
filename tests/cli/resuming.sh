# Runs without a table carry on from their checkpoint files.

TWIST=(--repaint tip-twist --no-table --hardest 5)
SHIFTED=(--repaint shift --max-depth 8 --no-table --hardest 5)
FLIP=(--repaint edge-flip --engine dense --no-table --hardest 5 --threads 1)

# Each attempt has its own threads and memory, and so its own partitions.
launch() { # attempt option...
    local memory=(1G 26M 20M)
    pyramid-enumerate "${@:2}" --threads $((1 + $1 % 2)) --memory "${memory[$1 % 3]}" >out 2>err &
}

interrupt() { # process
    kill -KILL "$1" 2>/dev/null || true
}

# Leaves the checkpoint of some middle depth, and sets `checkpoint` to its name. The process is
# killed as it is about to put the next one in its place.
leave_checkpoint() { # option...
    local status=0
    (KILL_FILE=$(($(file_of_checkpoint "$@") + 5)) faulty enumerate "$@" --checkpoint-every 1e-9) \
        >out 2>err || status=$?
    same $status 137
    checkpoint=$(ls pyramid.db-checkpoint-* | grep -v new)
}

# How many files a run opens or renames before its first checkpoint.
file_of_checkpoint() { # option...
    STILL_CLOCK=1 faulty enumerate "$@" --db other.db --max-depth 0 2>&1 >out | sed -n 's/^FILE //p'
    rm other.db
}

test_a_dense_run_that_is_killed_at_random_carries_on() {
    survives_interruptions 4 "${TWIST[@]}"
    same "$(layers tip-twist)" "$(reference_layers tip-twist any)"
}

test_a_sparse_run_that_is_killed_at_random_carries_on() {
    survives_interruptions 3 --puzzle quadrants --engine sparse --no-table --hardest 5
    survives_interruptions 2 "${SHIFTED[@]}"
    same "$(layers shift)" "$(reference_layers shift any 8)"
}

test_a_signal_saves_the_work_in_hand() {
    local signal pid status depth
    for signal in INT TERM; do
        rm -f pyramid.db*
        status=0
        set -m
        pyramid-enumerate --repaint stack-cross --no-table --threads 1 --checkpoint-every 1000 >out 2>err &
        pid=$!
        set +m
        await $pid '^depth 7:' err
        kill -$signal $pid
        wait $pid || status=$?
        same $status 3
        depth=$(sql 'SELECT depth_searched FROM runs')
        grep -q "^depth $depth:" err
        ! grep -q "^depth $((depth + 1)):" err || fail 'a finished layer was lost'
        pyramid-enumerate --repaint stack-cross --no-table --max-depth $((depth + 1)) >out 2>err
        grep -q "carrying on from .*pyramid.db-checkpoint-.*, at depth $depth" err
        same "$(layers stack-cross)" "$(reference_layers stack-cross any $((depth + 1)))"
    done
}

test_a_damaged_checkpoint_is_refused_by_name() {
    local engine offset
    for engine in dense sparse; do
        rm -f pyramid.db*
        leave_checkpoint "${FLIP[@]}" --engine $engine
        cp "$checkpoint" whole
        for offset in 0 30 70 $(points $(($(wc -c <whole) - 4096)) 6 | awk '{ print $1 + 4095 }'); do
            cp whole "$checkpoint"
            flip_byte "$checkpoint" "$offset"
            refuses 4 "/$checkpoint: " pyramid-enumerate "${FLIP[@]}" --engine $engine
        done
        head -c -8 whole >"$checkpoint"
        refuses 4 'not as long as' pyramid-enumerate "${FLIP[@]}" --engine $engine
        rm "$checkpoint"
        enumerate "${FLIP[@]}" --engine $engine
        same "$(layers edge-flip)" "$(reference_layers edge-flip any)"
    done
}

test_the_checkpoint_of_another_run_is_refused_by_name() {
    leave_checkpoint "${FLIP[@]}" --repaint edge-swap
    mv "$checkpoint" foreign
    leave_checkpoint "${FLIP[@]}"
    cp foreign "$checkpoint"
    refuses 4 "/$checkpoint: it belongs to another run" pyramid-enumerate "${FLIP[@]}"
    cmp foreign "$checkpoint"
}

test_a_checkpoint_goes_with_its_run() {
    mkdir elsewhere
    leave_checkpoint "${FLIP[@]}" --scratch elsewhere
    [[ -L $checkpoint && -n $(ls elsewhere) ]]
    pyramid-db remove edge-flip --quiet
    same "$(ls pyramid.db* | xargs) $(ls elsewhere)" 'pyramid.db '
    leave_checkpoint "${FLIP[@]}" --scratch elsewhere
    pyramid-enumerate "${FLIP[@]}" >out 2>err
    grep -q 'carrying on from .*/elsewhere/' err
    same "$(ls pyramid.db* | xargs) $(ls elsewhere)" 'pyramid.db '
}

test_a_shorter_job_leaves_the_checkpoint_of_a_longer_one() {
    leave_checkpoint "${FLIP[@]}"
    cp "$checkpoint" before
    enumerate "${FLIP[@]}" --max-depth 2
    cmp before "$checkpoint"
}

# The limit on the size of a file stands for a full disk.
test_a_checkpoint_survives_a_full_scratch_disk() {
    local short=(--repaint tip-swap --engine dense --max-depth 13 --no-table --hardest 5 --memory 50M --threads 2)
    leave_checkpoint "${short[@]}"
    refuses 4 'cannot write a scratch file in' \
        bash -c 'ulimit -f 4000; trap "" XFSZ; exec "$@"' - pyramid-enumerate "${short[@]}"
    pyramid-enumerate "${short[@]}" >out 2>err
    grep -q 'carrying on' err
    same "$(layers tip-swap)" "$(reference_layers tip-swap any 13)"
}

test_a_checkpoint_that_cannot_be_written_does_not_end_the_run() {
    bash -c 'ulimit -f 4000; trap "" XFSZ; exec "$@"' - \
        pyramid-enumerate "${TWIST[@]}" --checkpoint-every 1e-9 >out 2>err
    grep -q 'no checkpoint at depth .*File too large' err
    same "$(layers tip-twist)" "$(reference_layers tip-twist any)"
    same "$(ls pyramid.db* | xargs)" pyramid.db
}

# With room to spare, the rows of a cut also record their newest cells.
test_a_cut_carries_on_in_far_less_memory() {
    local job=(--repaint '(1,3)' --solved aaaaaabbbbbaaaaaabbbaaaaaabbbbbbbbbb --name it --no-table --max-depth 19 --hardest 5) pid
    enumerate "${job[@]}" --db whole.db
    : >err
    pyramid-enumerate "${job[@]}" --memory 1G --threads 1 >out 2>err &
    pid=$!
    await_depth $pid 14
    kill -TERM $pid
    wait $pid || (($? == 3))
    pyramid-enumerate "${job[@]}" --memory 45M --threads 2 >out 2>err
    grep -q 'carrying on' err
    same "$(results)" "$(PYRAMID_DB=whole.db results)"
}
