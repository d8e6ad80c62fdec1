//! The outputs that installing a package produces in addition to its install directory.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use waggle_types::package::plugin::{AutoCommand, SkillDerivation};
use waggle_types::text;

use crate::agents::Agent;
use crate::installer::ConfigEntry;

pub enum Output {
    /// A symlink in `directory` to the package's install directory.
    Symlink {
        directory: PathBuf,
    },
    /// A copy of one of the package's skills, in the shared skills directory.
    DerivedSkill(SkillDerivation),
    /// A symlink in `directory` to each derived skill.
    DerivedSkillSymlinks {
        directory: PathBuf,
    },
    ConfigEntry {
        agent: &'static Agent,
        entry: ConfigEntry,
    },
    /// A directory in which the package's servers keep their data.
    DataDirectory,
    /// A command that an agent will run automatically, which needs the user's trust.
    AutoCommand(AutoCommand),
    /// The package has components that only an agent which loads plugins natively can use.
    NativeOnlyComponents,
    /// A component that `agent` cannot use. `description` completes the sentence "AGENT cannot use".
    Unsupported {
        agent: &'static Agent,
        description: String,
    },
}

/// The outputs of one package, grouped by type. Install, verify, remove and the listings read only this.
#[derive(Default)]
pub struct InstallLayout {
    /// The directories that have a symlink to the package's install directory.
    pub link_directories: BTreeSet<PathBuf>,
    /// The skills that are copied out of the package.
    pub derived_skills: Vec<SkillDerivation>,
    /// The directories that have a symlink to each of `derived_skills`.
    pub skill_link_directories: BTreeSet<PathBuf>,
    pub config_entries: Vec<ConfigEntry>,
    /// The agents that receive one of `config_entries`.
    pub configured_agents: BTreeSet<&'static Agent>,
    pub needs_data_directory: bool,
    /// Whether the package has components that no agent finds in the shared skills directory.
    pub has_native_only_components: bool,
    pub auto_commands: Vec<AutoCommand>,
    /// The display names of the agents that cannot use a component, keyed by the description of that component.
    unsupported_components: BTreeMap<String, Vec<&'static str>>,
}

impl InstallLayout {
    pub(super) fn from_outputs(outputs: Vec<Output>) -> Self {
        let mut layout = Self::default();
        for output in outputs {
            match output {
                Output::Symlink { directory } => _ = layout.link_directories.insert(directory),
                Output::DerivedSkill(skill) => layout.derived_skills.push(skill),
                Output::DerivedSkillSymlinks { directory } => _ = layout.skill_link_directories.insert(directory),
                Output::ConfigEntry { agent, entry } => {
                    layout.configured_agents.insert(agent);
                    // Several agents can share one config file.
                    if !layout
                        .config_entries
                        .iter()
                        .any(|other| other.section == entry.section && other.name == entry.name)
                    {
                        layout.config_entries.push(entry);
                    }
                }
                Output::DataDirectory => layout.needs_data_directory = true,
                Output::AutoCommand(command) => layout.auto_commands.push(command),
                Output::NativeOnlyComponents => layout.has_native_only_components = true,
                Output::Unsupported { agent, description } => {
                    layout.unsupported_components.entry(description).or_default().push(agent.display_name)
                }
            }
        }
        layout
    }

    /// Returns a message for each component that some agent cannot use.
    pub fn describe_unsupported_components(&self) -> Vec<String> {
        self.unsupported_components
            .iter()
            .map(|(component, agents)| format!("{} cannot use {component}", text::join_with_commas(agents)))
            .collect()
    }
}
