//! Rebuilds the crate when a built-in package is added, which `include_dir!` does not detect.

fn main() {
    println!("cargo::rerun-if-changed=src/builtin");
}
