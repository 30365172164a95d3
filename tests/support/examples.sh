# The commands that the manual and --help show. Those of a group run in order, in one folder.
# Commands that build, or that are slow, are in plain blocks of the manual, and are left out.

EXAMPLE_GROUPS=(runs puzzles judge help)

examples_in() { # page...
    sed -n '/^```sh$/,/^```$/p' "$@" | grep -v -e '^```' -e '^make '
}

examples_of() { # group tree
    local tool
    case $1 in
    runs) examples_in "$2/README.md" "$2"/docs/{enumerate,dense,symmetry,solve,group,bounds,survey,extension,database}.md ;;
    puzzles) examples_in "$2"/docs/{tutorial,draw,files}.md ;;
    judge) examples_in "$2/docs/judge.md" ;;
    help)
        for tool in enumerate solve group judge macro play draw survey report db; do
            "pyramid-$tool" --help | sed '1,/^Examples:/d'
        done
        ;;
    esac
}

run_examples() { # file
    printf '%s\n' dcccaaddccbbcbbaaddbbabaacbaaccbdddd "$(seq -s ' ' 2 36) 1" >instance.txt
    bash -e -o pipefail "$1" </dev/null
}
