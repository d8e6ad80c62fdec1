//! Flags that several commands share.

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use jiff::civil::Date;
use waggle_core::sync::{ForceOptions, SyncOptions};
use waggle_types::error::{Code, Result};
use waggle_types::package::Kind;

use crate::error::CodeExt;

#[derive(Args)]
pub(super) struct DryRunFlags {
    /// Print the plan and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits
    #[arg(short, long)]
    pub yes: bool,
}

#[derive(Args)]
pub(super) struct KindFlag {
    /// Consider only packages of this type
    #[arg(long = "type", value_name = "TYPE", ignore_case = true, value_parser = create_kind_parser())]
    pub kind: Option<Kind>,
}

// The arguments of a subcommand of one kind, for a top-level command. clap would show a doc comment as its help.
#[derive(Args)]
pub(super) struct WithKind<T: Args> {
    #[command(flatten)]
    pub args: T,
    #[command(flatten)]
    pub kind_flag: KindFlag,
}

#[derive(Args)]
pub(super) struct SyncFlags {
    #[command(flatten)]
    dry_run_flags: DryRunFlags,
    /// Overwrite or remove a package that has local modifications, keeping a backup
    #[arg(long)]
    discard_edits: bool,
    /// Override HIGH findings, and record a waiver in the manifest
    #[arg(long)]
    force: bool,
    /// The reason to record in the waiver
    #[arg(long, value_name = "TEXT", requires = "force")]
    reason: Option<String>,
    /// The last date on which the waiver is valid, as YYYY-MM-DD
    #[arg(long, value_name = "DATE", requires = "force")]
    expires: Option<Date>,
    /// Trust the waivers and commands that others added to the project, and the permissions that an update adds
    #[arg(long)]
    trust: bool,
}

impl SyncFlags {
    pub(super) fn into_sync_options(self) -> Result<SyncOptions> {
        if let Some(date) = self.expires.filter(|date| *date < waggle_types::text::get_utc_date()) {
            return Err(Code::Usage.error(format!("`--expires {date}` is in the past")));
        }
        Ok(SyncOptions {
            dry_run: self.dry_run_flags.dry_run,
            force: self.force.then_some(ForceOptions { reason: self.reason, expires: self.expires }),
            trust: self.trust,
            discard_edits: self.discard_edits,
            locked: false,
        })
    }
}

/// Returns a parser that accepts the name of any of `variants`, and lists the names in help and completions.
pub(super) fn create_enum_parser<T: Copy + Send + Sync + 'static, const N: usize>(
    variants: [T; N],
    get_name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find_variant = move |input: String| {
        variants.into_iter().find(|variant| get_name(*variant).eq_ignore_ascii_case(&input)).ok_or("unknown")
    };
    PossibleValuesParser::new(variants.map(get_name)).try_map(find_variant)
}

/// Returns a parser for `--type`, which accepts the name or the noun of a kind.
pub(super) fn create_kind_parser() -> impl TypedValueParser<Value = Kind> {
    let names = Kind::ALL.map(|kind| PossibleValue::new(kind.as_str()).alias(kind.noun()));
    let matches_kind =
        |kind: &Kind, input: &str| [kind.as_str(), kind.noun()].iter().any(|name| name.eq_ignore_ascii_case(input));
    PossibleValuesParser::new(names)
        .try_map(move |input| Kind::ALL.into_iter().find(|kind| matches_kind(kind, &input)).ok_or("unknown"))
}
