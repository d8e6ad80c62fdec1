//! The command-line interface. Each module defines a command's arguments, calls `ops`, and renders the report as text.

mod ability;
mod agents;
mod audit;
mod cache;
mod completions;
mod event_printer;
mod examples;
mod flags;
mod import;
mod install;
mod list;
mod marketplace;
mod mcp;
mod new;
mod pack;
mod plugin;
mod publish;
mod remove;
mod review;
mod run;
mod sarif;
mod scan;
mod search;
mod shared;
mod show;
mod skill;
mod sources;
mod status;
mod suggest;
mod sync_report;
mod tips;
mod update;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{ArgAction, Args, ColorChoice, CommandFactory, Parser, Subcommand};
use waggle_core::Context;
use waggle_types::error::{Annotate, Code, Exit, Result};

use self::flags::WithKind;
use crate::error::CodeExt;
use crate::output::{Render, Terminal, Verbosity, init_logging};

const EXAMPLES: &str = "\
Examples:
  waggle suggest                                 List the packages that fit this project
  waggle search fix flaky tests                  Search the catalog in your own words
  waggle show anthropics/skills --skill pdf      Read a skill and the gate's findings first
  waggle pack install research-workflow          Install three starter skills, offline
  waggle install anthropics/skills --skill pdf   Install one skill from GitHub
  waggle install --locked                        Install exactly what the lockfile records
  waggle status                                  Show the installed packages and any problems
  waggle audit verify                            Check the installed files against the lockfile";

/// Install, scan, lock and verify skills, plugins and MCP servers for AI coding agents
#[derive(Parser)]
#[command(name = "waggle", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(flatten)]
    global: GlobalArgs,
    #[command(subcommand)]
    command: Command,
}

#[derive(Args)]
#[command(next_help_heading = "Global options")]
struct GlobalArgs {
    /// Use the user scope instead of the project scope
    #[arg(short, long, global = true)]
    global: bool,
    /// Run as if started in DIR
    #[arg(short = 'C', value_name = "DIR", global = true)]
    directory: Option<PathBuf>,
    /// Disable network access; equivalent to setting WAGGLE_OFFLINE
    #[arg(long, global = true)]
    offline: bool,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
    /// Print only data, warnings and errors
    #[arg(short, long, global = true, overrides_with = "verbose")]
    quiet: bool,
    /// Print every row and log every step; -vv logs more
    #[arg(short, long, global = true, overrides_with = "quiet", action = ArgAction::Count)]
    verbose: u8,
    /// When to use color; setting NO_COLOR also disables it
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Suggest packages that fit this project, and skills that its dependencies ship
    Suggest(suggest::SuggestArgs),
    /// Search the catalog offline, or with no WORDS, browse it by category
    Search(search::SearchArgs),
    /// Show a package's metadata, files, findings and context cost, or its text, without installing it
    Show(WithKind<show::ShowArgs>),
    /// Install packages, or with no SPEC, restore the packages in the lockfile
    #[command(visible_alias = "add")]
    Install(WithKind<install::InstallArgs>),
    /// Remove packages of any kind
    #[command(visible_alias = "uninstall")]
    Remove(WithKind<remove::RemoveArgs>),
    /// List the installed packages of every kind
    #[command(visible_alias = "ls")]
    List(list::ListArgs),
    /// Enable packages of any kind
    Enable(WithKind<shared::ToggleArgs>),
    /// Disable packages of any kind, keeping their lockfile entries
    Disable(WithKind<shared::ToggleArgs>),
    /// Create a skill, a plugin or a pack from a template
    New(new::AnyKindNewArgs),
    /// Update packages to the newest versions that the manifest allows
    Update(update::UpdateArgs),
    /// List the packages that have updates, without writing anything
    Outdated(update::OutdatedArgs),
    /// Undo the last change, offline
    Rollback(update::RollbackArgs),
    /// Diagnose problems, and show the packages that agents have
    #[command(visible_alias = "doctor")]
    Status(status::StatusArgs),
    /// Import skills and MCP servers that were installed manually or by other tools
    Import(import::ImportArgs),
    /// Install, list, create and edit skills
    #[command(subcommand)]
    Skill(skill::SkillCommand),
    /// Install, list and create packs
    #[command(subcommand)]
    Pack(pack::PackCommand),
    /// Install, list and create plugins
    #[command(subcommand)]
    Plugin(plugin::PluginCommand),
    /// Install, list and check MCP servers
    #[command(subcommand)]
    Mcp(mcp::McpCommand),
    /// Search and sync the catalog, manage its sources, or publish an index
    #[command(subcommand)]
    Marketplace(marketplace::MarketplaceCommand),
    /// Verify installed files, scan packages and read the audit log
    #[command(subcommand)]
    Audit(audit::AuditCommand),
    /// Run a task with two participants until they reach consensus, or run a workflow
    Run(Box<run::RunArgs>),
    /// List and create abilities, the tool sets that can be granted to a run's participants
    #[command(subcommand)]
    Ability(ability::AbilityCommand),
    /// List the supported coding agents
    Agents,
    /// Show, check and clean the package cache
    Cache(cache::CacheArgs),
    /// Print a completion script for a shell
    Completions(completions::CompletionsArgs),
}

/// The context in which a command runs, and the terminal to which it prints.
struct Invocation<'a> {
    context: Context<'a>,
    terminal: &'a Terminal,
    /// The command line, starting with the program's name.
    args: &'a [OsString],
}

impl Invocation<'_> {
    fn print_report(&self, report: Result<impl Render>) -> Result<Exit> {
        self.terminal.print_report(&report?)
    }
}

pub fn build_command() -> clap::Command {
    Cli::command()
}

/// Returns the command tree with examples attached, for generating the man pages.
pub fn build_manual_command() -> clap::Command {
    let mut command = build_command().disable_help_subcommand(true);
    command.build();
    examples::attach_examples(command, "waggle")
}

pub fn run(args: Vec<OsString>) -> Exit {
    // `complete` is not in the command tree, so that shell completion does not suggest it.
    if let [_, first_argument, separator, words @ ..] = &args[..]
        && (first_argument, separator) == (&"complete".into(), &"--".into())
    {
        let words: Vec<_> = words.iter().map(|word| word.to_string_lossy().into_owned()).collect();
        return completions::print_completions(&words, &Terminal::new(false, Verbosity::Quiet))
            .unwrap_or(Exit::Failure);
    }
    let Cli { global, command } = match Cli::try_parse_from(&args) {
        Ok(cli) => cli,
        Err(error) => return report_parse_error(error, &args),
    };
    match global.color {
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        ColorChoice::Auto => {}
    }
    let verbosity = match global {
        GlobalArgs { quiet: true, .. } => Verbosity::Quiet,
        GlobalArgs { verbose: 1.., .. } => Verbosity::Verbose,
        _ => Verbosity::Normal,
    };
    let terminal = Terminal::new(global.json, verbosity);
    dispatch_command(command, &global, &terminal, &args).unwrap_or_else(|error| terminal.report_failure(&error))
}

fn dispatch_command(command: Command, global: &GlobalArgs, terminal: &Terminal, args: &[OsString]) -> Result<Exit> {
    init_logging(global.verbose)?;
    let is_truthy = |value: OsString| {
        !["0", "false", "no", "off"].iter().any(|falsy_value| value.eq_ignore_ascii_case(falsy_value))
    };
    let offline = global.offline || waggle_sys::get_env_var("WAGGLE_OFFLINE").is_some_and(is_truthy);
    let create_invocation = || {
        Context::new(global.directory.as_deref(), global.global, offline, terminal)
            .inspect(|context| terminal.set_scope_kind(context.scope.kind))
            .map(|context| Invocation { context, terminal, args })
    };
    match command {
        Command::Suggest(args) => args.run(&create_invocation()?),
        Command::Search(args) => args.run(&create_invocation()?),
        Command::Show(WithKind { args, kind_flag }) => args.run(&create_invocation()?, kind_flag.kind),
        Command::Install(WithKind { args, kind_flag }) => args.run(&create_invocation()?, kind_flag.kind),
        Command::Remove(WithKind { args, kind_flag }) => args.run(&create_invocation()?, kind_flag.kind),
        Command::List(args) => args.run(&create_invocation()?),
        Command::Enable(WithKind { args, kind_flag }) => args.set_enabled(&create_invocation()?, kind_flag.kind, true),
        Command::Disable(WithKind { args, kind_flag }) => {
            args.set_enabled(&create_invocation()?, kind_flag.kind, false)
        }
        Command::New(args) => args.run(&create_invocation()?),
        Command::Update(args) => args.run(&create_invocation()?),
        Command::Outdated(args) => args.run(&create_invocation()?),
        Command::Rollback(args) => args.run(&create_invocation()?),
        Command::Status(args) => args.run(&create_invocation()?),
        Command::Import(args) => args.run(&create_invocation()?),
        Command::Skill(subcommand) => subcommand.run(&create_invocation()?),
        Command::Pack(subcommand) => subcommand.run(&create_invocation()?),
        Command::Plugin(subcommand) => subcommand.run(&create_invocation()?),
        Command::Mcp(subcommand) => subcommand.run(&create_invocation()?),
        Command::Marketplace(subcommand) => subcommand.run(&create_invocation()?),
        Command::Audit(subcommand) => subcommand.run(&create_invocation()?),
        Command::Run(args) => {
            let result = create_invocation().and_then(|invocation| args.run(&invocation));
            Ok(result.unwrap_or_else(|error| {
                terminal.report_failure_with_fields(serde_json::json!({"event": "error"}), &error)
            }))
        }
        Command::Ability(subcommand) => subcommand.run(&create_invocation()?),
        Command::Agents => agents::run(&create_invocation()?),
        Command::Cache(args) => args.run(&create_invocation()?),
        Command::Completions(args) => args.run(terminal),
    }
}

/// Prints `error`, which is the help text, the version or a usage error, and returns the exit status.
fn report_parse_error(mut error: clap::Error, args: &[OsString]) -> Exit {
    let is_usage_error = error.use_stderr() && error.kind() != ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand;
    let tip = if is_usage_error { tips::find_tip(&error, args) } else { None };
    if error.use_stderr() && args.iter().any(|arg| arg == "--json") {
        let error_text = error.to_string();
        let message = waggle_types::text::summarize(
            error_text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: "),
            1000,
        );
        let hint = tip.as_deref().unwrap_or("pass `--help` to see the usage");
        return Terminal::new(true, Verbosity::Normal).report_failure(&Code::Usage.error(message).with_hint(hint));
    }
    if let Some(tip) = &tip {
        tips::attach_tip(&mut error, tip);
    }
    let _ = error.print();
    if error.kind() == ErrorKind::DisplayHelp
        && let Some(path) = examples::parse_command_path(&error.to_string())
    {
        let _ = Terminal::new(false, Verbosity::Normal)
            .write_bytes(format!("\n{}\n", examples::format_examples(&path)).as_bytes());
    }
    if error.use_stderr() { Exit::Usage } else { Exit::Success }
}

/// Returns the serialized name of the enum variant `value`, or an empty string if it does not serialize to a string.
fn format_variant(value: impl serde::Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|value| value.as_str().map(str::to_owned)).unwrap_or_default()
}
