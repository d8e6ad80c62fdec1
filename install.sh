#!/bin/sh
# Installs the binary, man pages and completions, from a checkout or a release archive. It edits no shell profile.
set -eu

usage() {
    cat <<'USAGE'
Usage: ./install.sh [--prefix DIR] [--archive PATH_OR_URL [--sha256 HEX] | --binary FILE | --uninstall]

  --prefix DIR           Install under DIR (default: ~/.local)
  --archive PATH_OR_URL  Install this release archive, after checking its SHA-256
  --sha256 HEX           The archive's SHA-256 (default: read from PATH_OR_URL.sha256)
  --binary FILE          Install this binary instead of building one
  --uninstall            Remove what was installed under the prefix; your skills and ~/.waggle stay
USAGE
}

fail() {
    printf 'error: %s\n' "$2" >&2
    exit "$1"
}

# By rename, so that a running waggle is never half overwritten.
place() {
    mkdir -p "$(dirname "$prefix/$3")"
    cp "$2" "$prefix/$3.new"
    chmod "$1" "$prefix/$3.new"
    mv -f "$prefix/$3.new" "$prefix/$3"
    printf '%s\n' "$3" >>"$receipt"
}

remove_installed() {
    [ -f "$receipt" ] || return 0
    while IFS= read -r file; do
        rm -f "$prefix/$file"
    done <"$receipt"
    rm -f "$receipt"
    rmdir "$(dirname "$receipt")" 2>/dev/null || true
}

build() {
    command -v cargo >/dev/null || fail 1 "cargo is not on PATH; install Rust 1.100 or newer"
    target=${CARGO_TARGET_DIR:-$checkout/target}
    cargo build --release --locked --manifest-path "$checkout/Cargo.toml" --target-dir "$target"
    binary=$target/release/$program
}

obtain() {
    case $1 in
    https://*) curl -fsSL --proto '=https' -o "$2" "$1" ;;
    # Nothing but the hash vouches for these bytes, so it cannot come the same way.
    http://*)
        [ -n "$expected" ] || fail 2 "an http:// address needs --sha256"
        curl -fsSL --proto '=http,https' -o "$2" "$1"
        ;;
    *) cp -- "$1" "$2" ;;
    esac
}

unpack() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    obtain "$archive" "$scratch/archive" || fail 1 "could not get $archive"
    if [ -z "$expected" ]; then
        obtain "$archive.sha256" "$scratch/sum" || fail 1 "could not get $archive.sha256; pass the hash as --sha256"
        expected=$(grep -Eo '[0-9A-Fa-f]{64}' "$scratch/sum" | head -n 1)
    fi
    expected=$(printf %s "$expected" | tr A-F a-f)
    if command -v sha256sum >/dev/null; then hash=sha256sum; else hash='shasum -a 256'; fi
    actual=$($hash <"$scratch/archive" | cut -c 1-64)
    [ "$actual" = "$expected" ] || fail 4 "the SHA-256 of $archive is $actual, not ${expected:-given}; nothing was installed"
    checkout=$scratch/files
    mkdir "$checkout"
    tar -xzf "$scratch/archive" -C "$checkout" --strip-components 1 || fail 1 "$archive is not a release archive"
    for file in "$program" man/waggle.1; do
        [ -f "$checkout/$file" ] || fail 1 "$archive is not a release archive: it has no $file"
    done
    "$checkout/$program" --version >/dev/null || fail 1 "the binary in $archive does not run on this system"
}

install_all() {
    [ -z "$archive" ] || unpack
    # An unpacked archive has the binary beside this script.
    if [ -z "$binary" ] && [ -f "$checkout/$program" ]; then binary=$checkout/$program; fi
    [ -n "$binary" ] || build
    [ -f "$binary" ] || fail 1 "$binary is not a file"
    # The binary stays until its replacement is renamed over it; it may even be the one to install.
    if [ -f "$receipt" ]; then
        grep -v '^bin/' "$receipt" >"$receipt.new" || true
        mv "$receipt.new" "$receipt"
    fi
    remove_installed
    mkdir -p "$(dirname "$receipt")"
    place 755 "$binary" "bin/$program"
    for page in "$checkout"/man/*.1; do
        place 644 "$page" "share/man/man1/${page##*/}"
    done
    place 644 "$checkout/completions/waggle.bash" share/bash-completion/completions/waggle
    place 644 "$checkout/completions/_waggle" share/zsh/site-functions/_waggle
    place 644 "$checkout/completions/waggle.fish" share/fish/vendor_completions.d/waggle.fish
    place 644 "$checkout/completions/waggle.elv" share/elvish/lib/waggle.elv
    place 644 "$checkout/completions/_waggle.ps1" share/waggle/_waggle.ps1
    printf 'Installed %s\n' "$prefix/bin/$program"
    case ":$PATH:" in
    *":$prefix/bin:"*) ;;
    *) printf 'Add %s to PATH to run it as "waggle".\n' "$prefix/bin" ;;
    esac
}

main() {
    prefix=$HOME/.local binary='' archive='' expected='' uninstall=''
    while [ $# -gt 0 ]; do
        case $1 in
        --prefix=*) prefix=${1#*=} ;;
        --binary=*) binary=${1#*=} ;;
        --archive=*) archive=${1#*=} ;;
        --sha256=*) expected=${1#*=} ;;
        --archive) [ $# -gt 1 ] || fail 2 "--archive needs a file or an address"; archive=$2; shift ;;
        --sha256) [ $# -gt 1 ] || fail 2 "--sha256 needs a hash"; expected=$2; shift ;;
        --prefix) [ $# -gt 1 ] || fail 2 "--prefix needs a folder"; prefix=$2; shift ;;
        --binary) [ $# -gt 1 ] || fail 2 "--binary needs a file"; binary=$2; shift ;;
        --uninstall) uninstall=yes ;;
        -h | --help) usage; return ;;
        *) usage >&2; fail 2 "unknown option $1" ;;
        esac
        shift
    done
    case $prefix in
    '') fail 2 "--prefix needs a folder" ;;
    \~ | \~/*) prefix=$HOME${prefix#\~} ;;
    esac
    [ -z "$archive" ] || [ -z "$binary" ] || fail 2 "give --archive or --binary, not both"
    [ -z "$expected" ] || [ -n "$archive" ] || fail 2 "--sha256 goes with --archive"
    case $(uname -s) in
    MINGW* | MSYS* | CYGWIN*) program=waggle.exe ;;
    *) program=waggle ;;
    esac
    checkout=$(CDPATH='' cd -- "$(dirname "$0")" && pwd)
    receipt=$prefix/share/waggle/installed-files
    if [ -z "$uninstall" ]; then
        install_all
    elif [ -f "$receipt" ]; then
        remove_installed
        printf 'Removed waggle from %s\n' "$prefix"
    else
        printf 'Nothing is installed under %s\n' "$prefix"
    fi
}

main "$@"
