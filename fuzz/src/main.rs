//! Scans each input as a package of one file. The first byte selects the file's language. `fuzz/run` runs this target.

#![no_main]

use waggle_types::package::{File, Tree};

const FILE_NAMES: [&str; 10] = ["a.sh", "a.ps1", "a.py", "a.js", "a.ts", "a.tsx", "a.rb", "a.php", "a.go", "SKILL.md"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let [selector, content @ ..] = input
        && let Ok(path) = FILE_NAMES[usize::from(*selector) % FILE_NAMES.len()].parse()
        && let Ok(tree) = Tree::new([(path, File::new(content.to_vec(), false))].into())
    {
        waggle_gate::assess_tree(&tree);
    }
});
