# Work that would last for minutes or for ever ends when it is asked to.
#
# Without --foreground, timeout follows a signal with SIGCONT, which can hang LeakSanitizer at exit.

# Sends SIGTERM once the command is under way, and wants exit 3.
is_stopped() { # command...
    local status=0 pid
    timeout --foreground -s KILL 200 "$@" >/dev/null 2>err <&0 &
    pid=$!
    sleep 1
    kill -TERM $pid
    wait $pid || status=$?
    [[ $status == 3 ]] || fail "$*: exit $status: $(cat err)"
    grep -q 'stopped on request\|interrupted' err
}

test_a_list_of_solutions_heeds_the_time_limit() {
    local all=(pyramid-solve --puzzle swaps.txt --scramble 'A B C D E F G H I J K L' --all)
    disjoint_swaps 12 >swaps.txt
    enumerate --puzzle swaps.txt --hardest 1 --samples 0
    refuses 3 'the time limit of 0.2 s' bounded "${all[@]}" --time-limit 0.2
    is_stopped "${all[@]}"
}

test_each_tool_can_be_stopped() {
    enumerate --repaint scatter --max-depth 4
    is_stopped pyramid-group --random 1000000000000
    is_stopped pyramid-db estimate scatter --memory 50M
    is_stopped pyramid-db hunt scatter --memory 50M --time-limit 190
    is_stopped pyramid-db verify --samples 100000000
    is_stopped pyramid-macro show --repaint scatter --max-depth 40 --memory 50M '(x*uv*)20'
    is_stopped pyramid-survey --family random:100000 --max-depth 7
    is_stopped pyramid-judge worst --steps 100000000
    is_stopped pyramid-judge hack --run-limit 50 -- sleep 99
}

test_a_wait_for_input_can_be_stopped() {
    mkfifo silence
    exec 9<>silence
    is_stopped pyramid-solve <silence
    is_stopped pyramid-play <silence
}

test_a_deep_package_shows_progress_and_can_be_stopped() {
    enumerate --repaint twist-and-flip --hardest 20 --samples 0 --max-depth 14
    timeout --foreground -s KILL 200 pyramid-judge package --format plain --run twist-and-flip --out package >out 2>err &
    local pid=$! status=0
    await $pid '% .* s left' err
    kill -TERM $pid
    wait $pid || status=$?
    same $status 3
    [[ ! -e package ]]
}

# Signals a run once it has found a depth, which is its last. It may end before the signal comes.
stop_at_depth() { # depth option...
    local pid
    : >err
    pyramid-enumerate "${@:2}" >out 2>err &
    pid=$!
    await_depth $pid "$1"
    kill -TERM $pid 2>/dev/null || true
    wait $pid || (($? == 3))
}

# The positions of so many layers take far longer to solve than the layers do to find.
test_a_signal_after_the_last_layer_keeps_the_run() {
    wheels 7 9 10 11 >p.txt
    stop_at_depth 6929 --puzzle p.txt
    same "$(sql 'SELECT complete, diameter, table_depth FROM runs')" '1|6929|6929'
    pyramid-enumerate --puzzle p.txt >out 2>err
    same "$(matches -c '^depth [0-9]*:' err) $(sql 'SELECT count(*) - count(optimal_solutions) FROM instances')" '0 0'
}
