#!/bin/sh
# Writes a release archive and its SHA-256, and prints the archive's path.
set -eu

usage() {
    cat <<'USAGE'
Usage: ./package.sh [--out DIR] [--target TRIPLE] [--binary FILE]

  --out DIR        Write there (default: target/dist)
  --target TRIPLE  Build for this system, which has to be able to run the result (default: this one)
  --binary FILE    Pack this binary instead of building one
USAGE
}

checkout=$(CDPATH='' cd -- "$(dirname "$0")" && pwd)
builds=${CARGO_TARGET_DIR:-$checkout/target}
out=$builds/dist target='' binary=''
while [ $# -gt 0 ]; do
    case $1:$# in
    -h:* | --help:*) usage; exit ;;
    *:1) usage >&2; exit 2 ;;
    --out:*) out=$2 ;;
    --target:*) target=$2 ;;
    --binary:*) binary=$2 ;;
    *) usage >&2; exit 2 ;;
    esac
    shift 2
done

system=${target:-$(rustc --print host-tuple)}
case $system in
*windows*) program=waggle.exe ;;
*) program=waggle ;;
esac

if [ -z "$binary" ]; then
    cargo build --release --locked --manifest-path "$checkout/Cargo.toml" --target-dir "$builds" ${target:+--target "$target"}
    binary=$builds/$target/release/$program
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
install -m 755 "$binary" "$scratch/$program"
version=$("$scratch/$program" --version)
name=waggle-${version#waggle }-$system

mkdir -p "$scratch/$name" "$out"
mv "$scratch/$program" "$scratch/$name"
(cd "$checkout" && cp -R install.sh man completions docs README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT "$scratch/$name")
# macOS would add a `._` file beside each, and GNU tar would take a drive letter for a host.
COPYFILE_DISABLE=1 tar -czf - -C "$scratch" "$name" >"$out/$name.tar.gz"
if command -v sha256sum >/dev/null; then hash=sha256sum; else hash='shasum -a 256'; fi
(cd "$out" && $hash "$name.tar.gz" >"$name.tar.gz.sha256")
printf '%s\n' "$out/$name.tar.gz"
