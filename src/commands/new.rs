use std::path::PathBuf;

use clap::Args;
use waggle_types::error::{Annotate, Code, Exit, Result};
use waggle_types::package::Kind;

use super::Invocation;
use super::flags::{DryRunFlags, create_kind_parser};
use crate::error::CodeExt;
use crate::ops::authoring::{self, CreatedPackage};
use crate::output::{Line, Render, TextBuffer, style};
use waggle_types::text;

#[derive(Args)]
pub(super) struct NewArgs {
    /// The package name: lowercase letters, digits and hyphens
    name: String,
    #[command(flatten)]
    flags: NewFlags,
}

#[derive(Args)]
pub(super) struct AnyKindNewArgs {
    /// The type, which defaults to skill, and the name: lowercase letters, digits and hyphens
    #[arg(value_name = "[TYPE] NAME", num_args = 1..=2, required = true)]
    words: Vec<String>,
    /// The type of the package, instead of TYPE
    #[arg(long = "type", value_name = "TYPE", ignore_case = true, hide_possible_values = true, value_parser = create_kind_parser())]
    kind: Option<Kind>,
    #[command(flatten)]
    flags: NewFlags,
}

#[derive(Args)]
struct NewFlags {
    /// A description of what the package does and when to use it
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// The parent directory of the package [default: .agents/skills for a skill, otherwise the current directory]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    #[command(flatten)]
    dry_run_flags: DryRunFlags,
}

impl AnyKindNewArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        let spec = self.words.join(":");
        let (kind, name) = Kind::split_prefix(&spec);
        let create_error = |message: String| {
            let kinds = text::join_with_commas(Kind::ALL.into_iter().filter(|kind| !kind.is_config_entry()));
            Code::Usage.error(message).with_hint(format!("run `waggle new TYPE NAME`, where TYPE is one of {kinds}"))
        };
        if let Some((unknown_kind, _)) = name.split_once(':') {
            return Err(create_error(format!("unknown type `{unknown_kind}`")));
        } else if self.words.len() == 1 && Kind::ALL.iter().any(|kind| kind.as_str() == spec) {
            return Err(create_error(format!("missing the name of the new {spec}")));
        } else if kind.zip(self.kind).is_some_and(|(kind, flag_kind)| kind != flag_kind) {
            return Err(create_error("`--type` contradicts the type before the name".to_owned()));
        }
        NewArgs { name: name.to_owned(), flags: self.flags }
            .run(invocation, kind.or(self.kind).unwrap_or(Kind::DEFAULT))
    }
}

impl NewArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>, kind: Kind) -> Result<Exit> {
        let Self { name, flags: NewFlags { description, dir, dry_run_flags } } = self;
        invocation.print_report(authoring::create_package(
            &invocation.context,
            kind,
            &name,
            description.as_deref(),
            dir.as_deref(),
            dry_run_flags.dry_run,
        ))
    }
}

impl Render for CreatedPackage {
    fn render(&self, output: &mut TextBuffer) {
        let path = if self.path.starts_with('.') { self.path.clone() } else { format!("./{}", self.path) };
        let file = &self.main_file;
        let next_step = self.next_step.replace("PATH", &path);
        output.write_line(format_args!(
            "{} {}/{file}",
            if self.dry_run { "Would create" } else { "Created" },
            self.path
        ));
        output.write_styled_line(Line::new(style::DIM, next_step));
    }

    fn is_suppressed_by_quiet(&self) -> bool {
        !self.dry_run
    }
}
