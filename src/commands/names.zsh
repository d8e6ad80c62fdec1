
_waggle() {
    local -a names=(${(f)"$(command waggle complete -- "${(@)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
    if (( $#names )); then compadd -a names; else _waggle_grammar "$@"; fi
}
