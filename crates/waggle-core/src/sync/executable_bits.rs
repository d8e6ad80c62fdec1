//! Records executable bits in git's index. On a file system without them, that is the only way to commit them.

use waggle_sys as sys;
use waggle_types::text;

use super::SyncContext;
use crate::config::{ScopeKind, find_git_root};
use crate::git::WorkingTree;
use crate::installer::{Content, Plan};

/// Stages each file of the applied `plan` whose executable bit differs from the one in git's index.
pub(super) fn stage_executable_bits(sync: &SyncContext<'_>, plan: &Plan) {
    let scope = &sync.workspace.scope;
    let frontend = sync.context.frontend;
    if sys::supports_executable_bit() || scope.kind == ScopeKind::User || find_git_root(&scope.root).is_none() {
        return;
    }
    let working_tree = WorkingTree::open(&scope.root);
    let mut executable_paths = Vec::new();
    let mut non_executable_paths = Vec::new();
    for step in plan.steps.iter().filter(|step| !step.path.is_symlink()) {
        let Some(Content::Package(package) | Content::Symlink { package, .. }) = &step.content else { continue };
        for (path, file) in package.tree().files() {
            let path = path.to_path(&step.path);
            match (file.executable, working_tree.is_executable(&path)) {
                (true, false) => executable_paths.push(path),
                (false, true) => non_executable_paths.push(path),
                _ => {}
            }
        }
    }
    executable_paths.retain(|path| working_tree.find_ignore_rule(path).is_none());

    for (paths, sign) in
        [(executable_paths, '+'), (non_executable_paths, '-')].into_iter().filter(|(paths, _)| !paths.is_empty())
    {
        if working_tree.stage_files(&paths, sign == '+') {
            frontend.note(&format!(
                "staged {} in git, because this file system does not store executable bits",
                text::format_count(paths.len(), "file")
            ));
        } else {
            frontend.warn(&format!(
                "clones will not verify until you run `git add --chmod={sign}x {}`",
                Vec::from_iter(paths.iter().map(|path| text::quote_shell_argument(&scope.format_path(path)))).join(" ")
            ));
        }
    }
}
