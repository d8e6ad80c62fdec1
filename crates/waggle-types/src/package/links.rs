//! Finds the relative paths by which a skill's Markdown refers to files outside the skill.

use std::collections::BTreeSet;

use super::Tree;

const MAX_LINKS: usize = 200;

/// Returns each path relative to the skill's directory, so every result starts with `../`.
pub fn find_outside_links(tree: &Tree) -> BTreeSet<String> {
    let mut links = BTreeSet::new();
    for (path, file) in tree.files().iter().filter(|(path, _)| path.as_str().to_ascii_lowercase().ends_with(".md")) {
        let bytes = file.bytes();
        let is_path_byte = |byte: &u8| byte.is_ascii_alphanumeric() || b"./-_%".contains(byte) || !byte.is_ascii();
        for start in memchr::memmem::find_iter(bytes, b"../") {
            // `${CLAUDE_SKILL_DIR}/../x` is relative to the skill's directory. Any other path is relative to the file
            // that contains it.
            let is_relative_to_skill = bytes[..start].ends_with(b"SKILL_DIR}/");
            let preceding_bytes = bytes[..start].trim_suffix(b"(./");
            if (!is_relative_to_skill
                && preceding_bytes.len() == start
                && preceding_bytes.last().is_some_and(is_path_byte))
                || links.len() >= MAX_LINKS
            {
                continue;
            }
            let length = bytes[start..].iter().take_while(|byte| is_path_byte(byte)).count();
            let target = percent_encoding::percent_decode(&bytes[start..start + length]).decode_utf8_lossy();
            let directory = path.parents().last().filter(|_| !is_relative_to_skill).unwrap_or_default();
            let link = join_paths(directory, target.trim_end_matches('.'));
            if link.starts_with("../") && !link.ends_with("..") {
                links.insert(link);
            }
        }
    }
    links
}

/// Joins two relative paths and resolves `.` and `..` lexically. A `..` that leaves `directory` is kept.
pub fn join_paths(directory: &str, path: &str) -> String {
    let mut components = Vec::new();
    for component in directory.split('/').chain(path.split('/')) {
        match component {
            "" | "." => {}
            ".." if components.last().is_some_and(|last| *last != "..") => {
                components.pop();
            }
            _ => components.push(component),
        }
    }
    components.join("/")
}
