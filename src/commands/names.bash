
_waggle_with_names() {
    local -a words names
    local name line=${COMP_LINE:0:COMP_POINT}
    # Split at spaces only, as bash also splits at `=` and `:`.
    read -ra words <<<"$line"
    [[ $line == *[[:space:]] ]] && words+=("")
    local last=${words[${#words[@]} - 1]}
    while IFS= read -r name; do
        names+=("${name#"${last%"$2"}"}")
    done < <(command waggle complete -- "${words[@]:1}" 2>/dev/null)
    if ((${#names[@]})); then COMPREPLY=("${names[@]}"); else _waggle "$@"; fi
}
complete -F _waggle_with_names -o bashdefault -o default waggle
