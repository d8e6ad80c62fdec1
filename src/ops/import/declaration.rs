//! A skill as another tool's lockfile or manifest declares it.

use waggle_types::error::Result;
use waggle_types::package::Digest;

/// A skill and its origin, as declared in another tool's manifest or lockfile.
pub(super) struct SkillDeclaration {
    /// The installed name. `None` selects every skill in the source.
    pub name: Option<String>,
    /// The skill's directory within the source.
    pub directory: Option<String>,
    /// The hash of the skill's files at install time, as computed by the `skills` tool.
    pub hash: Option<Digest>,
    pub origin: Result<SkillOrigin>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SkillOrigin {
    pub spec: String,
    pub reference: Option<String>,
    pub commit: Option<String>,
}
