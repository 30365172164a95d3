# Completion for the pyramid tools. Commands and options come from each tool's --help.
_pyramid() {
    local word=${COMP_WORDS[COMP_CWORD]} choices='' command=()
    [[ $1 != *-@(db|judge|macro) || ${COMP_WORDS[1]} == -* ]] || command=("${COMP_WORDS[1]}")
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --repaint) choices=$(pyramid-enumerate --list | cut -d ' ' -f 1) ;;
    --run) choices=$(pyramid-db list 2>/dev/null | sed '1d; s/ .*//') ;;
    --goal) choices='any fixed rotations' ;;
    --metric) choices='forward quarter half' ;;
    --engine) choices='auto dense sparse' ;;
    --symmetry) choices='auto off' ;;
    --family) choices='swaps 3-cycles symmetries' ;;
    --export) choices='tws kpuzzle gap plain' ;;
    --dialect) choices='testlib kattis domjudge cms boj' ;;
    --format)
        case $1 in
        *judge) choices='kattis kattis-2025 domjudge cms polygon plain' ;;
        *draw) choices='text svg pdf' ;;
        *) choices='csv json latex oeis' ;;
        esac
        ;;
    --puzzle) choices='pyramid quadrants 2x2x2 3x3x3 pyraminx skewb m24' ;;
    *)
        if [[ $word == -* ]]; then
            choices=$("$1" "${command[@]}" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
        elif ((COMP_CWORD == 1)); then
            choices=$("$1" --help | sed -n '/^Options:/q; s/^  \([a-z][a-z]*\) .*/\1/p')
        fi
        ;;
    esac
    COMPREPLY=($(compgen -W "$choices" -- "$word"))
}

complete -o default -F _pyramid pyramid-{db,draw,enumerate,enumerate-mpi,group,judge,macro,play,report,solve,survey}
