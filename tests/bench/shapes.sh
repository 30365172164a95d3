# The parts of run.sh that time complete runs of each shape that the dense engine takes.

# The two builds take turns, and must find the same layers.
shape() { # rounds speed-target option...
    local rounds=$1 target=$2 ours ours_bytes times=() ratios=()
    shift 2
    echo "pyramid-enumerate $*"
    while ((rounds-- > 0)); do
        OUTPUT=$work/ours enumerate 1 "$@"
        times+=("$seconds")
        ours=$seconds
        ours_bytes=$bytes
        [[ -n ${EARLIER:-} ]] || continue
        PATH=$EARLIER:$PATH OUTPUT=$work/theirs enumerate 1 "$@"
        cmp "$work/ours" "$work/theirs"
        ratios+=("$(awk "BEGIN { print $seconds / $ours }")")
    done
    figure time "$(median "${times[@]}")" s
    figure '  for each class' "1e9 * $(median "${times[@]}") / $(sed -n 's/^classes *//p' "$work/ours")" ns
    figure memory "$ours_bytes / 1e9" GB
    has_earlier || return 0
    figure 'speed against the earlier build' "$(median "${ratios[@]}")" x '>=' "$target"
    figure 'memory against it' "$ours_bytes / $bytes" x
}

bench_shapes() {
    local edges='1 2 3 4 5 6 7 7 7 7 7 7 / 0 0 0 0 0 0 ? ? ? ? ? ?'
    shape 3 2 --no-table --repaint tip-exchange
    shape 5 2 --no-table --repaint '(1,10)'
    shape 1 10 --no-table --repaint scatter --goal fixed --solved aaaaabbbbbbaaabbbbbbabbbbbbbbbbbbbbb
    shape 1 3 --no-table --repaint '(1,3)' --solved aaaaaabbbbbaaaaaabbbaaaaaabbbbbbbbbb
    shape 1 8 --no-table --puzzle 3x3x3 --omit corner --solved "$edges"
    shape 5 8 --no-table --puzzle 2x2x2 --goal rotations
    shape 1 10 --no-table --repaint '(1,4)' --omit edge --solved aaaaabcccccaaabbbcccabbbbbcccccccccc
    shape 5 3 --no-table --puzzle quadrants:4x4:2 --solved aaaabbbbccccdddd
    shape 3 1.5 --no-table --puzzle pancake:12
    shape 3 1.5 --no-table --puzzle quadrants:4x3:2
    shape 3 4 --repaint '(1,10,36,34,11,2)'
    shape 3 1.3 --repaint '(1,10)'
}

# The corners of (1,4) are a cut of 24 stickers, with all their renamings.
bench_corners() {
    foretold --no-table --repaint '(1,4)' --omit edge --memory 20G
    figure 'time' "$seconds / 60" min '<=' 60
    echo "  layers $(sqlite3 "$PYRAMID_DB" "SELECT group_concat(classes, ' ') FROM depth_distribution")"
    [[ $(sqlite3 "$PYRAMID_DB" 'SELECT sum(classes) FROM depth_distribution') == "$CORNER_CLASSES" ]]
}
