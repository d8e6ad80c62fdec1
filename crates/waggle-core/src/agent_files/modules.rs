//! Finds the local modules that a Python, JavaScript or TypeScript file imports.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use waggle_sys as sys;
use waggle_types::package::limits::MAX_PATH_DEPTH;

use super::locations::is_script;

const JAVASCRIPT_SUFFIXES: [&str; 7] = [".js", ".mjs", ".cjs", ".ts", ".mts", "/index.js", "/index.ts"];

/// Returns each path at which an import of `source` could be found. The first of `directories` is the file's own.
pub(super) fn list_imported_modules(source: &str, is_python: bool, directories: &[&Path]) -> Vec<PathBuf> {
    let names = if is_python { list_python_files(source) } else { list_javascript_files(source) };
    let directories = directories.iter().take(if is_python { usize::MAX } else { 1 });
    directories.flat_map(|directory| names.iter().map(|name| sys::normalize_path(&directory.join(name)))).collect()
}

fn list_javascript_files(source: &str) -> BTreeSet<String> {
    let is_import = |before: &str| {
        let keyword = before.trim_end_matches(|c: char| c == '(' || c.is_whitespace());
        ["from", "import", "require"].iter().any(|it| keyword.ends_with(it))
    };
    let mut files = BTreeSet::new();
    let parts = source.split(['"', '\'', '`']);
    for (_, specifier) in
        parts.clone().zip(parts.skip(1)).filter(|(before, it)| it.starts_with('.') && is_import(before))
    {
        if is_script(Path::new(specifier)) {
            // TypeScript imports `a.ts` as `a.js`.
            files.extend(specifier.strip_suffix("js").map(|stem| format!("{stem}ts")));
            files.insert(specifier.to_owned());
        } else {
            files.extend(JAVASCRIPT_SUFFIXES.map(|suffix| format!("{specifier}{suffix}")));
        }
    }
    files
}

fn list_python_files(source: &str) -> BTreeSet<String> {
    let mut files = BTreeSet::new();
    for statement in source.split(['\n', ';']) {
        let mut words = statement.split(|c: char| c.is_whitespace() || "(),".contains(c)).filter(|it| !it.is_empty());
        let package = match words.next() {
            Some("import") => "",
            Some("from") if let (Some(package), Some("import")) = (words.next(), words.next()) => package,
            _ => continue,
        };
        let absolute_package = package.trim_start_matches('.');
        let parents = "../".repeat((package.len() - absolute_package.len()).saturating_sub(1));
        // An imported name may be a submodule, and each package above a module is imported with it.
        for name in words.take_while(|word| !word.starts_with('#')).chain([""]) {
            let mut path = parents.clone();
            for part in
                absolute_package.split('.').chain(name.split('.')).filter(|it| !it.is_empty()).take(MAX_PATH_DEPTH)
            {
                files.extend([format!("{path}{part}.py"), format!("{path}{part}/__init__.py")]);
                path.extend([part, "/"]);
            }
        }
    }
    files
}
