use std::ffi::OsString;

use clap::Args;
use waggle_core::requirements::RequirementOptions;
use waggle_core::sources::PackageSelection;
use waggle_core::sync::SyncOptions;
use waggle_types::error::{Annotate, Code, Error, Exit, Result};
use waggle_types::package::{Kind, Name};
use waggle_types::{secrets, text};

use super::Invocation;
use super::flags::SyncFlags;
use crate::error::CodeExt;
use crate::ops::install::{InstallError, SourceListing};
use crate::ops::{install, search};
use crate::output::{Line, Render, TextBuffer, style};
use crate::pickers;

#[derive(Args)]
pub(super) struct InstallArgs {
    /// A catalog name, NAME@SOURCE, a path, owner/repo[/path][#ref], a git URL, an archive, npm:NAME or pypi:NAME
    #[arg(value_name = "SPEC")]
    specs: Vec<String>,
    /// Fail with exit 4 if the lockfile would change
    #[arg(long)]
    locked: bool,
    #[command(flatten)]
    flags: InstallFlags,
}

#[derive(Args)]
pub(super) struct KindInstallArgs {
    /// A catalog name, a path, owner/repo[/path][#ref], a git URL or an archive [default: select interactively]
    #[arg(value_name = "SPEC")]
    specs: Vec<String>,
    #[command(flatten)]
    flags: InstallFlags,
}

#[derive(Args)]
struct InstallFlags {
    /// Add this agent to the manifest [default for a first install: the detected agents]
    #[arg(short, long = "agent", value_name = "NAME", value_delimiter = ',')]
    agents: Vec<String>,
    /// Select this skill from the source, by name or path
    #[arg(short, long = "skill", value_name = "NAME", value_delimiter = ',')]
    skills: Vec<String>,
    /// Select this plugin from the source, by name or path
    #[arg(short, long = "plugin", value_name = "NAME", value_delimiter = ',', conflicts_with = "skills")]
    plugins: Vec<String>,
    /// Select every package in the source except this one
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    except: Vec<String>,
    /// Select every skill, or every plugin, in the source
    #[arg(long)]
    all: bool,
    /// Install the package under this name
    #[arg(long = "as", value_name = "NAME")]
    alias: Option<Name>,
    /// Look up the names in this catalog source, path or URL
    #[arg(long, value_name = "SOURCE")]
    from: Option<String>,
    /// List the packages in the source without installing them
    #[arg(short, long)]
    list: bool,
    #[command(flatten)]
    sync_flags: SyncFlags,
}

impl InstallArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>, kind: Option<Kind>) -> Result<Exit> {
        if kind.is_some() && self.specs.is_empty() && self.flags.from.is_none() {
            return Err(Code::Usage.error("`--type` requires a package to install"));
        }
        self.flags.run(invocation, self.specs, kind, self.locked, false)
    }
}

impl KindInstallArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>, kind: Option<Kind>) -> Result<Exit> {
        let should_prompt = self.specs.is_empty() && self.flags.from.is_none();
        self.flags.run(invocation, self.specs, kind, false, should_prompt)
    }
}

impl InstallFlags {
    fn run(
        self,
        invocation: &Invocation<'_>,
        specs: Vec<String>,
        kind: Option<Kind>,
        locked: bool,
        should_prompt: bool,
    ) -> Result<Exit> {
        let Self { agents, skills, plugins, except, all, alias, from, list, sync_flags } = self;
        if kind == Some(Kind::Skill) && !plugins.is_empty() {
            return Err(Code::Usage
                .error("`--plugin` cannot be used with `skill install`")
                .with_hint("use `waggle plugin install`"));
        }
        if kind == Some(Kind::Plugin) && !skills.is_empty() {
            return Err(Code::Usage
                .error("`--skill` has no effect on a plugin, which is installed with all its components")
                .with_hint("use `waggle skill install` for single skills, or `--plugin NAME` to select a plugin"));
        }
        let kind = kind.or((!plugins.is_empty()).then_some(Kind::Plugin));
        let selection = PackageSelection { names: [skills, plugins].concat(), except, all };
        let options =
            RequirementOptions { specs, kind, selection, agents, alias, from, ..RequirementOptions::default() };
        let sync_options = SyncOptions { locked, ..sync_flags.into_sync_options()? };
        if should_prompt {
            install_interactively(
                invocation,
                search::SearchOptions { kind, ..search::SearchOptions::default() },
                &options,
                &sync_options,
            )
        } else if list {
            invocation.print_report(install::list_source_packages(&invocation.context, &options))
        } else {
            let result = install::install_packages(&invocation.context, &options, &sync_options);
            invocation.print_report(result.map_err(|error| match error {
                InstallError::PartlyBlocked { error, names } => add_except_hint(error, &names, invocation.args),
                InstallError::Other(error) => error,
            }))
        }
    }
}

pub(super) fn install_and_report(
    invocation: &Invocation<'_>,
    options: &RequirementOptions,
    sync_options: &SyncOptions,
) -> Result<Exit> {
    invocation.print_report(
        install::install_packages(&invocation.context, options, sync_options).map_err(InstallError::into_error),
    )
}

/// Adds to `error` the command line `args` with `--except` for each of `names`.
fn add_except_hint(error: Error, names: &[String], args: &[OsString]) -> Error {
    let mut words: Vec<_> = args.iter().skip(1).map(|arg| secrets::redact_text(&arg.to_string_lossy())).collect();
    let position = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words.splice(position..position, ["--except".to_owned(), names.join(",")]);

    let command = Vec::from_iter(words.iter().map(|word| text::quote_shell_argument(word))).join(" ");
    let other_hint = error.hint().map_or_default(|hint| format!("; {hint}"));
    error.with_hint(format!("to install the other packages, run `waggle {command}`{other_hint}"))
}

/// Prompts the user to select among the catalog packages that match `filter`, and installs the selection.
pub(super) fn install_interactively(
    invocation: &Invocation<'_>,
    filter: search::SearchOptions,
    base_options: &RequirementOptions,
    sync_options: &SyncOptions,
) -> Result<Exit> {
    for options in pickers::pick_catalog_packages(&invocation.context, filter, base_options)? {
        install_and_report(invocation, &options, sync_options)?;
    }
    Ok(Exit::Success)
}

impl Render for SourceListing {
    fn render(&self, output: &mut TextBuffer) {
        let rows = self.0.values().flatten().map(|package| {
            vec![
                Line::new(style::BOLD, &package.name),
                Line::new(style::DIM, &package.path),
                Line::plain(text::summarize(&package.description, 200)),
            ]
        });
        output.write_table_with_headers(0, &["Name", "Path", "Description"], rows);
    }
}
