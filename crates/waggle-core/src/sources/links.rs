//! Looks up, in a skill's source, the files outside the skill that it links to.

use waggle_types::package::Tree;
use waggle_types::package::links::{find_outside_links, join_paths};
use waggle_types::package::skill::SKILL_FILE;
use waggle_types::project::LockedSource;

use super::checkout::{OutsideLink, SourceCheckout, SourceLocator};
use super::source_fs::{self, ResolvedPath};

impl SourceCheckout<'_> {
    /// Returns the outside links of the skill at `path` whose targets exist in the source. Any other path in the
    /// skill's text is assumed to be an example.
    pub(super) fn resolve_outside_links(&self, path: &str, tree: &Tree) -> Vec<OutsideLink> {
        let exists = |link: &str| match &self.locator {
            SourceLocator::Directory { root, .. } => root.join(join_paths(path, link)).exists(),
            SourceLocator::Remote(_) => {
                matches!(
                    source_fs::resolve_path(&*self.source_fs, &join_paths(path, link)),
                    Ok(ResolvedPath::Inside(..))
                )
            }
        };
        // A catalog's archive has one skill, and its siblings are in other archives.
        let is_archive = matches!(self.locator, SourceLocator::Remote(LockedSource::Archive { .. }));
        let resolve_link = |target: &String| {
            let directories = target.match_indices('/').map(|(end, _)| &target[..end]).chain([target.as_str()]);
            let mut directories = directories.filter(|directory| !directory.ends_with(".."));
            let skill_directory = directories.find(|directory| {
                let skill_file = format!("{directory}/{SKILL_FILE}");
                exists(&skill_file) || (is_archive && *target == skill_file)
            });
            let skill_directory = skill_directory.map(str::to_owned);
            (skill_directory.is_some() || exists(target))
                .then(|| OutsideLink { target: target.clone(), skill_directory })
        };
        find_outside_links(tree).iter().filter_map(resolve_link).collect()
    }
}
