//! Derives the rule set's ID from its sources, so that a change to them invalidates every cached scan result.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

/// The paths outside this crate are absent in a published crate, where the version identifies them.
const INPUTS: [&str; 3] = ["src", "../waggle-types/src", "../../Cargo.lock"];

fn main() -> std::io::Result<()> {
    let mut hasher = DefaultHasher::new();
    env!("CARGO_PKG_VERSION").hash(&mut hasher);
    let mut pending: Vec<_> = INPUTS.into_iter().map(PathBuf::from).filter(|path| path.exists()).collect();
    for input in &pending {
        println!("cargo::rerun-if-changed={}", input.display());
    }
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            for entry in path.read_dir()? {
                pending.push(entry?.path());
            }
            pending.sort();
        } else {
            std::fs::read(path)?.hash(&mut hasher);
        }
    }
    println!("cargo::rustc-env=WAGGLE_RULE_SET={:016x}", hasher.finish());
    Ok(())
}
