//! Lists the files of a project that may describe what it is built with.

use std::path::{Path, PathBuf};

use waggle_types::error::LogError;

/// The deepest level that is searched. `packages/group/name/package.json` is at level 4.
const MAX_DEPTH: usize = 4;
/// The directories whose manifests describe other people's code, or samples.
const SKIPPED_DIRECTORIES: &str = "node_modules vendor third_party third-party target dist build obj venv site-packages \
    example examples samples templates fixtures __fixtures__ testdata test tests __tests__ playground";
/// Flutter and React Native generate a native project in each of these.
const PLATFORM_DIRECTORIES: &str = "android ios linux macos windows";
const VISITED_HIDDEN_DIRECTORIES: &str = ".github .circleci .buildkite .devcontainer";

/// Returns the files below `root` that git does not ignore, the shallowest first.
pub fn list_project_files(root: &Path) -> Vec<PathBuf> {
    let is_visited = |entry: &ignore::DirEntry| {
        let is_listed_in = |names: &str| names.split(' ').any(|name| entry.file_name().eq_ignore_ascii_case(name));
        match entry.file_name().as_encoded_bytes().first() {
            _ if !entry.file_type().is_some_and(|file_type| file_type.is_dir()) => true,
            Some(b'.') => is_listed_in(VISITED_HIDDEN_DIRECTORIES),
            _ if is_listed_in(PLATFORM_DIRECTORIES) => {
                !["pubspec.yaml", "app.json"].iter().any(|it| entry.path().with_file_name(it).exists())
            }
            _ => !is_listed_in(SKIPPED_DIRECTORIES),
        }
    };
    let mut builder = ignore::WalkBuilder::new(root);
    builder.standard_filters(false).git_ignore(true).require_git(false).max_depth(Some(MAX_DEPTH));
    let entries =
        builder.filter_entry(is_visited).build().filter_map(|it| it.ok_or_log("cannot read a project directory"));
    let files = entries.filter(|entry| entry.file_type().is_some_and(|file_type| file_type.is_file()));
    let mut files: Vec<_> = files.map(|entry| (entry.depth(), entry.into_path().into_os_string())).collect();
    files.sort_unstable();
    files.into_iter().map(|(_, path)| path.into()).collect()
}
