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
    enumerate --engine sparse "${@:2}"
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
    same_as_alone 3 --puzzle quadrants --no-table
    same_as_alone 3 --puzzle 3x3x3 --max-depth 4 --hardest 10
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
    local options=(pyramid-enumerate-mpi --repaint shift --max-depth 8 --memory 24M) status=0
    mpirun -n 1 "${options[@]}" : -n 1 "${options[@]}" --scratch absent >out 2>err || status=$?
    same "$status" 4
    grep -q 'rank 1 failed' err
    same "$(sql 'SELECT depth_searched FROM runs')" "$(sed -n 's/^depth \([0-9]*\):.*/\1/p' err | tail -n 1)"
    ranks 3 --repaint shift --max-depth 8
    same "$(layers shift)" "$(reference_layers shift any 8)"
}

test_refusals_come_once() {
    refuses 2 'only the sparse engine' mpirun -n 2 pyramid-enumerate-mpi --engine dense
    same "$(grep -c 'only the sparse' err)" 1
    refuses 3 'memory' mpirun -n 2 pyramid-enumerate-mpi --repaint shift
}
