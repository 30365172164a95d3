# pyramid-enumerate-mpi, on this machine's loopback and shared memory only.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 \
    OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_plm=isolated \
    OMPI_MCA_mpi_yield_when_idle=1

ranks() { # how-many option...
    mpirun -n "$1" pyramid-enumerate-mpi --quiet "${@:2}" >enumerated
}

same_as_alone() { # counts option...
    local count
    rm -f pyramid.db
    enumerate "${@:2}"
    results >expected
    for count in $1; do
        rm pyramid.db
        ranks "$count" "${@:2}"
        results | cmp - expected
    done
}

test_any_number_of_ranks_gives_the_same_run() {
    same_as_alone '1 2 3 5' --repaint shift --max-depth 7
    same "$(layers shift)" "$(reference_layers shift any 7)"
    same "$(pyramid-solve --repaint shift --state "$EXAMPLE" --stored-only)" 'u*W'
    pyramid-db verify >checked
    same_as_alone '2 5' --repaint scatter --max-depth 7 --no-table --memory 15M --threads 2
    same_as_alone 3 --puzzle quadrants --engine sparse --no-table
    same_as_alone 3 --puzzle 3x3x3 --max-depth 4 --hardest 10
}

test_ranks_share_restated_rules_and_several_goals() {
    same_as_alone 3 --puzzle 3x3x3 --omit corner --goal rotations --moves 'U,R F' --max-depth 4 --hardest 10 \
        --solved '1 1 1 1 5 6 7 8 1 1 1 1 / ? ? ? ? 0 0 0 0 ? ? ? ?'
    same_as_alone 2 --puzzle 2x2x2 --goal rotations --max-depth 4 --hardest 10
}

test_any_number_of_ranks_gives_the_same_reduced_run() {
    same_as_alone '2 3' --repaint '(1,26)' --name swap --max-depth 6 --hardest 50
    same "$(up_to_symmetry swap)" "$(reference_up_to_symmetry '--repaint (1,26)')"
    pyramid-db verify --all >checked
    rm pyramid.db
    ranks 3 --repaint '(1,26)' --name swap --max-depth 3 --hardest 50
    ranks 2 --run swap --max-depth 6 --hardest 50
    results | cmp - expected
    same_as_alone 2 --repaint '(1,26)' --max-depth 5 --symmetry off --no-table
    survives_interruptions 2 --repaint '(1,26)' --max-depth 9 --no-table --hardest 5
}

test_the_dense_engine_gives_the_same_run_on_any_number_of_ranks() {
    same_as_alone '2 3' --repaint tip-twist --no-table --threads 1
    same "$(layers tip-twist)" "$(reference_layers tip-twist any)"
    same_as_alone 2 --repaint tip-twist --no-table --threads 2 --memory 21M
    same_as_alone '1 2 5' --repaint edge-flip --engine dense --hardest 20
    pyramid-db verify >checked
    same_as_alone 3 --repaint tip-twist --max-depth 9 --engine dense --hardest 5 --samples 1 --memory 22M --threads 1
    same_as_alone 3 --puzzle pancake:8 --engine dense --hardest 20
    same_as_alone 3 --moves x --engine dense
}

# Each attempt has another number of ranks.
launch() { # attempt option...
    mpirun -n $((1 + ($1 + 1) % 3)) --mca odls_base_sigkill_timeout 0 \
        pyramid-enumerate-mpi "${@:2}" --threads 1 >out 2>err &
}

ranks_of() { # mpirun
    pgrep -P "$1" || true
}

interrupt() { # mpirun
    kill -KILL $(ranks_of "$1") 2>/dev/null || true
}

test_dense_runs_that_are_killed_at_random_carry_on_with_other_ranks() {
    survives_interruptions 5 --repaint tip-twist --no-table --hardest 5
    same "$(layers tip-twist)" "$(reference_layers tip-twist any)"
    survives_interruptions 3 --repaint tip-twist --max-depth 12 --engine dense --hardest 5 --samples 1
}

# Runs of one shape on 1, 2 and 3 ranks, with and without a table, and then with kills.
check_shape() { # form rules...
    local job=("${@:2}" --engine dense --name it --hardest 5) wanted
    wanted=$("$BUILD/tests/mpi/naive" "${@:2}")
    same_as_alone '1 2 3' "${job[@]}" --samples 1
    same "$(layers it)" "$wanted"
    same "$(sql "SELECT descriptor ->> '$.layout.form' FROM run")" "$1"
    pyramid-db verify --all >checked
    survives_interruptions 2 "${job[@]}" --samples 1
    survives_interruptions 3 "${job[@]}" --no-table
    same "$(layers it)" "$wanted"
}

test_a_cut_with_renamings_agrees_with_the_naive_search() {
    check_shape cut --repaint '(1,4)' --omit edge --solved aacccbcccccbcccccccccccccccccccccccc
}

test_a_cut_with_a_one_way_move_agrees_with_the_naive_search() {
    check_shape cut --repaint scatter --goal fixed --solved aaaaabbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb
}

test_a_base_with_pieces_that_are_alike_agrees_with_the_naive_search() {
    check_shape based --puzzle 3x3x3 --omit corner --solved '1 2 3 4 5 5 5 5 5 5 5 5 / 0 0 0 0 ? ? ? ? ? ? ? ?'
}

test_rotated_goals_agree_with_the_naive_search() {
    check_shape product --puzzle 2x2x2 --goal rotations --solved '1 1 1 1 2 2 2 2 / 0 0 0 0 0 0 0 0'
}

test_the_whole_of_a_swap_of_tip_and_edge_is_planned_for_a_cluster() {
    local job=(--repaint '(1,3)' --no-table --dry-run --json --memory 64T)
    mpirun -n 2 pyramid-enumerate-mpi "${job[@]}" --threads 1 >real
    pyramid-enumerate "${job[@]}" --threads 1 --ranks 2 >planned
    same "$(json .memory_bytes <planned)" "$(json .memory_bytes <real)"
    pyramid-enumerate "${job[@]}" --ranks 512 --memory 512G >plan
    same "$(json .engine <plan)" dense
    (($(json .memory_bytes <plan) * 512 > 187008222937536 / 8))
    refuses 2 'is for --dry-run' pyramid-enumerate --ranks 2
}

test_sparse_runs_that_are_killed_at_random_carry_on_with_other_ranks() {
    survives_interruptions 3 --repaint shift --max-depth 8 --no-table --hardest 5
    same "$(layers shift)" "$(reference_layers shift any 8)"
    survives_interruptions 3 --puzzle pancake:9 --engine sparse --hardest 5 --samples 1
}

test_a_signal_to_any_rank_or_to_all_saves_the_run() {
    local options which pid status
    for options in '--repaint tip-swap --no-table' '--repaint shift --max-depth 10 --hardest 5'; do
        for which in 'tail -n 1' cat; do
            rm -f pyramid.db*
            : >err
            status=0
            launch 0 $options --checkpoint-every 1000
            pid=$!
            await $pid '^depth 7:' err
            kill -TERM $(ranks_of $pid | $which)
            wait $pid || status=$?
            same $status 3
            (($(sql 'SELECT depth_searched FROM runs') >= 7))
            same "$(ls pyramid.db* | grep -v checkpoint)" pyramid.db
            [[ $options != *--no-table ]] || ls pyramid.db-checkpoint-* >out
        done
    done
}

test_only_the_first_rank_needs_the_files() {
    local options
    mkdir empty
    cp "$ROOT/tests/release/puzzles/one-way.txt" puzzle.txt
    echo "$SHIFT" >repaint.txt
    for options in '--puzzle puzzle.txt' '--repaint @repaint.txt --max-depth 4' '--run it --max-depth 5'; do
        [[ $options == --run* ]] || rm -f pyramid.db
        mpirun -n 1 pyramid-enumerate-mpi $options --name it : \
            -n 1 --wdir "$PWD/empty" pyramid-enumerate-mpi $options --name it >out 2>err
    done
    same "$(layers it)" "$(reference_layers shift any 5)"
    same "$(ls empty)" ''
}

test_a_run_resumes_with_another_number_of_ranks() {
    enumerate --repaint shift --max-depth 7 --db whole.db
    enumerate --repaint shift --max-depth 3
    ranks 3 --repaint shift --max-depth 5
    mpirun -n 2 pyramid-enumerate-mpi --repaint shift --max-depth 7 --memory 20M >out 2>err
    grep -q 'carrying on from the stored table, at depth 5' err
    same "$(results)" "$(PYRAMID_DB=whole.db results)"
}

test_a_rank_that_fails_ends_the_job_and_loses_one_layer() {
    local options=(pyramid-enumerate-mpi --repaint shift --max-depth 8 --memory 24M --checkpoint-every 1e-9) status=0
    mpirun -n 1 "${options[@]}" : -n 1 "${options[@]}" --scratch absent >out 2>err || status=$?
    same "$status" 4
    grep -q 'rank 1 failed' err
    same "$(sql 'SELECT depth_searched FROM runs')" "$(sed -n 's/^depth \([0-9]*\):.*/\1/p' err | tail -n 1)"
    ranks 3 --repaint shift --max-depth 8
    same "$(layers shift)" "$(reference_layers shift any 8)"
}

test_refusals_come_once() {
    refuses 2 'the engine is auto' mpirun -n 2 pyramid-enumerate-mpi --engine other
    same "$(grep -c 'the engine is auto' err)" 1
    refuses 3 'memory' mpirun -n 2 pyramid-enumerate-mpi --repaint shift
}

# Stand-ins for Slurm's commands: srun starts two ranks, and scancel signals them.
fake_slurm() {
    mkdir slurm node
    cat >slurm/srun <<'END'
#!/bin/bash
options=()
while [[ $1 == --* ]]; do options+=("$1") && shift; done
[[ $1 == pyramid-* ]] || exec "$@"
[[ ${options[*]} == *--mpi=pmix* ]] || { echo 'this cluster has no default PMI' >&2 && exit 1; }
echo $$ >"$SLURM_SUBMIT_DIR/step"
exec mpirun -n 2 "$@"
END
    printf '#!/bin/bash\nkill -TERM $(pgrep -P "$(cat "$SLURM_SUBMIT_DIR/step")")\n' >slurm/scancel
    printf '#!/bin/bash\necho "$*" >>"$SLURM_SUBMIT_DIR/queued"\n' >slurm/scontrol
    chmod +x slurm/*
    export PATH=$PWD/slurm:$PATH SLURM_SUBMIT_DIR=$PWD SLURM_JOB_ID=7 SLURM_CPUS_PER_TASK=1
}

test_the_slurm_script_survives_its_time_limit() {
    local pid status=0
    sed -n '/^```bash$/,/^```$/p' "$ROOT/docs/enumerate.md" | grep -v '^```' | sed "s|\${TMPDIR:-/tmp}|$PWD/node|" >job
    fake_slurm
    bash job --repaint tip-swap >out 2>err &
    pid=$!
    await $pid '^depth 9:' err
    kill -USR1 $pid
    wait $pid || status=$?
    same "$status $(cat queued) $(ls node)" '3 requeue 7 '
    bash job --repaint tip-swap >out 2>err
    grep -q 'carrying on' err
    same "$(PYRAMID_DB=kept/pyramid.db layers tip-swap)" "$(reference_layers tip-swap any)"
    same "$(ls kept) $(cat queued)" 'pyramid.db requeue 7'
}
