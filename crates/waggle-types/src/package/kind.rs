//! The kinds of package and their properties. Prefer a property to a comparison of kinds, which the compiler does not
//! flag when a kind is added.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Skill,
    Pack,
    Plugin,
    Mcp,
}

/// Where an installed package is stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    Directory(DirectoryFormat),
    /// An entry in each agent's config file.
    AgentConfig,
    /// Nowhere but the lockfile: the package only names other packages.
    Group,
}

/// Describes a kind whose packages are directories, in a source and once installed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DirectoryFormat {
    pub install_root: InstallRoot,
    /// The file that every installed package has, relative to its directory.
    pub main_file: &'static str,
    /// Whether a source may omit `main_file`, which normalization then creates.
    pub is_main_file_optional: bool,
    /// Whether a single Markdown file in a source is a package, of which it becomes the `main_file`.
    pub accepts_markdown_file: bool,
    /// Tells the user how a package is recognized in a source.
    pub description: &'static str,
}

/// The parent of a kind's install directories. No two kinds share one, because a path identifies its package.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InstallRoot {
    /// `.agents/skills`, which agents read directly.
    SharedSkills,
    /// The subdirectory of `.waggle` with this name.
    Managed(&'static str),
}

struct Properties {
    /// The name in specs, JSON and commands.
    name: &'static str,
    /// The name in a sentence.
    noun: &'static str,
    /// The table in the manifest and the lockfile.
    table: &'static str,
    storage: Storage,
    /// Whether a package can contain packages of other kinds, and declare dependencies.
    has_components: bool,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Skill, Self::Pack, Self::Plugin, Self::Mcp];
    /// The kind of a name that has no `KIND:` prefix.
    pub const DEFAULT: Self = Self::Skill;

    fn get_properties(self) -> Properties {
        match self {
            Self::Skill => Properties {
                name: "skill",
                noun: "skill",
                table: "skills",
                storage: Storage::Directory(DirectoryFormat {
                    install_root: InstallRoot::SharedSkills,
                    main_file: "SKILL.md",
                    is_main_file_optional: false,
                    accepts_markdown_file: true,
                    description: "a skill is a directory with a SKILL.md that has a `name` and a `description`",
                }),
                has_components: false,
            },
            Self::Pack => Properties {
                name: "pack",
                noun: "pack",
                table: "packs",
                storage: Storage::Group,

                has_components: false,
            },
            Self::Plugin => Properties {
                name: "plugin",
                noun: "plugin",
                table: "plugins",
                storage: Storage::Directory(DirectoryFormat {
                    install_root: InstallRoot::Managed("plugins"),
                    main_file: ".claude-plugin/plugin.json",
                    is_main_file_optional: true,
                    accepts_markdown_file: false,
                    description: "a plugin is a directory with a plugin.json, or one that a marketplace.json lists",
                }),
                has_components: true,
            },
            Self::Mcp => Properties {
                name: "mcp",
                noun: "server",
                table: "mcp",
                storage: Storage::AgentConfig,

                has_components: false,
            },
        }
    }

    /// Returns the kinds in order of preference, for a name that matches several. A group comes first, because it is
    /// often named after its main member.
    pub fn list_by_precedence() -> [Self; Self::ALL.len()] {
        let mut kinds = Self::ALL;
        kinds.sort_by_key(|kind| kind.get_precedence_key());
        kinds
    }

    /// Returns a key that sorts kinds in the order of `list_by_precedence`.
    pub fn get_precedence_key(self) -> impl Ord {
        (!self.is_group(), self)
    }

    /// Splits `plugin:name` into its kind and the rest.
    pub fn split_prefix(text: &str) -> (Option<Self>, &str) {
        let split = |kind: Self| Some((Some(kind), text.strip_prefix(kind.as_str())?.strip_prefix(':')?));
        Self::ALL.into_iter().find_map(split).unwrap_or((None, text))
    }

    pub fn as_str(self) -> &'static str {
        self.get_properties().name
    }

    /// Returns the word for a package of this kind in a sentence.
    pub fn noun(self) -> &'static str {
        self.get_properties().noun
    }

    /// Returns the table of the manifest and the lockfile that holds packages of this kind.
    pub fn table_name(self) -> &'static str {
        self.get_properties().table
    }

    pub fn storage(self) -> Storage {
        self.get_properties().storage
    }

    /// Returns `None` if packages of this kind have no directory, so that they are found only in the catalog.
    pub fn directory_format(self) -> Option<DirectoryFormat> {
        match self.storage() {
            Storage::Directory(format) => Some(format),
            Storage::AgentConfig | Storage::Group => None,
        }
    }

    pub fn install_root(self) -> Option<InstallRoot> {
        self.directory_format().map(|format| format.install_root)
    }

    /// Returns whether a package can contain packages of other kinds, and declare dependencies.
    pub fn has_components(self) -> bool {
        self.get_properties().has_components
    }

    pub fn has_directory(self) -> bool {
        self.directory_format().is_some()
    }

    pub fn is_config_entry(self) -> bool {
        self.storage() == Storage::AgentConfig
    }

    /// Returns whether a package, or one of its components, can be written to an agent's config file.
    pub fn may_have_config_entries(self) -> bool {
        self.is_config_entry() || self.has_components()
    }

    /// Returns whether users install it for its skills, so that a name or a report need not say which kind it is.
    pub fn is_skill_or_pack(self) -> bool {
        matches!(self, Self::Skill | Self::Pack)
    }

    /// Returns whether a package only names other packages.
    pub fn is_group(self) -> bool {
        self.storage() == Storage::Group
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::Kind;

    #[test]
    fn all_lists_every_variant_under_its_serialized_name() {
        let error = serde_json::from_str::<Kind>(r#""?""#).unwrap_err().to_string();
        let variant_names: Vec<_> = error.split('`').skip(3).step_by(2).collect();
        assert_eq!(variant_names, Kind::ALL.map(Kind::as_str));
    }

    #[test]
    fn no_two_kinds_share_a_directory() {
        for kind in Kind::ALL.into_iter().filter(|kind| kind.has_directory()) {
            assert_eq!(
                Kind::ALL.iter().filter(|other| other.install_root() == kind.install_root()).count(),
                1,
                "{kind}"
            );
        }
    }
}
