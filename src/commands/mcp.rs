use std::time::Duration;

use clap::{Args, Subcommand};
use waggle_core::inventory::servers;
use waggle_core::inventory::servers::{ListedServer, ServerDetails, ServerList};
use waggle_core::requirements::RequirementOptions;
use waggle_runtime::servers::check;
use waggle_runtime::servers::check::{CheckedServer, ServerCheckReport};
use waggle_types::error::{Annotate, Code, Exit, Result};
use waggle_types::package::server::manifest::{DistributionKind, ServerSetup};
use waggle_types::package::server::{RawServerEntry, Transport, cli_args};
use waggle_types::package::{Kind, Name, Server, Severity};
use waggle_types::text;

use super::flags::{SyncFlags, create_enum_parser};
use super::shared::{ToggleArgs, format_trusted_state_cell};
use super::show::ShowArgs;
use super::{Invocation, format_variant, remove, scan};
use crate::error::CodeExt;
use crate::ops::{install, search};
use crate::output::{Line, Render, TextBuffer, style};

#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum McpCommand {
    /// Install servers from the catalog or the MCP Registry
    Install(McpInstallArgs),
    /// Add a server by its command or its URL
    Add(McpAddArgs),
    /// Remove servers from the manifest and from every agent's config
    #[command(visible_alias = "uninstall")]
    Remove(remove::RemoveArgs),
    /// List the installed servers, without starting any
    List,
    /// Show a server's entry, the config files that contain it, and its scan result
    Show(ShowArgs),
    /// Restore disabled servers to agents' config files
    Enable(ToggleArgs),
    /// Remove servers from agents' config files, keeping their lockfile entries
    Disable(ToggleArgs),
    /// Start or connect to servers, and report their health and tools
    Check(McpCheckArgs),
}

#[derive(Args)]
struct ServerFlags {
    /// Pass this environment variable to the server; VAR=VALUE sets a value that is not a secret
    #[arg(short, long, value_name = "VAR")]
    env: Vec<String>,
    /// Add this agent to the manifest [default for a first install: the detected agents]
    #[arg(short, long = "agent", value_name = "NAME", value_delimiter = ',')]
    agents: Vec<String>,
    #[command(flatten)]
    sync_flags: SyncFlags,
}

#[derive(Args)]
pub(super) struct McpInstallArgs {
    /// A name in the catalog, such as notes or com.example/notes@1 [default: select interactively]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Set one of the server's inputs; for a secret, pass a variable reference such as '${TOKEN}'
    #[arg(short, long = "input", value_name = "NAME=VALUE")]
    inputs: Vec<String>,
    /// The distribution to install [default: the first of the possible values that the server provides]
    #[arg(long, value_name = "FORM", value_parser = create_enum_parser(DistributionKind::ALL, DistributionKind::as_str))]
    via: Option<DistributionKind>,
    /// Install the server under this name
    #[arg(long = "as", value_name = "NAME")]
    alias: Option<Name>,
    /// Look up the name in this catalog source
    #[arg(long, value_name = "SOURCE")]
    from: Option<String>,
    #[command(flatten)]
    server_flags: ServerFlags,
    /// Additional arguments for the server
    #[arg(last = true)]
    args: Vec<String>,
}

#[derive(Args)]
pub(super) struct McpAddArgs {
    /// The name of the server in agents' config files
    name: Name,
    /// The URL of a remote server
    #[arg(long, conflicts_with_all = ["command", "env"])]
    url: Option<String>,
    /// Send this HTTP header; for a secret, use a variable reference such as ${TOKEN}
    #[arg(short = 'H', long = "header", value_name = "NAME: VALUE", requires = "url")]
    headers: Vec<String>,
    /// Use the legacy SSE transport for the remote server
    #[arg(long, requires = "url")]
    sse: bool,
    #[command(flatten)]
    server_flags: ServerFlags,
    /// The server's executable and its arguments
    #[arg(last = true, required_unless_present = "url")]
    command: Vec<String>,
}

#[derive(Args)]
pub(super) struct McpCheckArgs {
    /// The servers to check [default: all that are enabled]
    #[arg(value_name = "NAME")]
    names: Vec<Name>,
    /// Record the servers' tools in the lockfile, so that a later change fails with exit 4
    #[arg(long)]
    pin: bool,
    /// The timeout for each server to start and respond
    #[arg(long, value_name = "SECONDS", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// Trust the commands that others added to the project
    #[arg(long)]
    trust: bool,
    /// Override HIGH findings in a server's tool descriptions
    #[arg(long)]
    force: bool,
}

impl McpCommand {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        match self {
            Self::Install(args) => args.run(invocation),
            Self::Add(args) => args.run(invocation),
            Self::Remove(args) => args.run(invocation, Some(Kind::Mcp)),
            Self::List => invocation.print_report(servers::list_servers(&invocation.context)),
            Self::Show(args) => args.run_for_kind(invocation, Kind::Mcp),
            Self::Enable(args) => args.set_enabled(invocation, Some(Kind::Mcp), true),
            Self::Disable(args) => args.set_enabled(invocation, Some(Kind::Mcp), false),
            Self::Check(McpCheckArgs { names, pin, timeout, trust, force }) => {
                let options =
                    check::CheckOptions { names, pin, timeout: Duration::from_secs(timeout.into()), trust, force };
                invocation.print_report(check::check_servers(&invocation.context, &options))
            }
        }
    }
}

impl McpInstallArgs {
    fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        let Self {
            names: specs,
            inputs,
            via,
            alias,
            from,
            server_flags: ServerFlags { env, agents, sync_flags },
            args,
        } = self;

        let inputs = cli_args::parse_pairs(&inputs, &['='], "`--input` takes NAME=VALUE")?;
        let setup = ServerSetup { via, inputs, args, env: cli_args::parse_env_arguments(&env)? };
        let options = RequirementOptions {
            specs,
            kind: Some(Kind::Mcp),
            agents,
            alias,
            from,
            setup,
            ..RequirementOptions::default()
        };
        if options.specs.is_empty() && options.from.is_none() {
            let filter = search::SearchOptions { kind: Some(Kind::Mcp), ..search::SearchOptions::default() };
            return super::install::install_interactively(
                invocation,
                filter,
                &options,
                &sync_flags.into_sync_options()?,
            );
        }
        super::install::install_and_report(invocation, &options, &sync_flags.into_sync_options()?)
    }
}

impl McpAddArgs {
    fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        let Self { name, url, headers, sse, server_flags: ServerFlags { env, agents, sync_flags }, command } = self;

        if let [line] = &command[..]
            && line.contains(' ')
            && !line.contains("${")
            && !invocation.context.cwd.join(line).exists()
        {
            return Err(Code::Usage
                .error("the server command is one argument that contains spaces, and no such file exists")
                .with_hint("pass the executable and each argument separately; do not quote the whole command"));
        }
        let mut words = command.into_iter();
        let server = Server::try_from(RawServerEntry {
            command: words.next(),
            args: words.collect(),
            env: cli_args::parse_env_arguments(&env)?,
            url: url.as_deref().map(cli_args::normalize_references),
            headers: cli_args::parse_header_arguments(&headers)?,
            transport: sse.then_some(Transport::Sse),
        })?;
        invocation.print_report(install::add_server(
            &invocation.context,
            &name,
            &server,
            agents,
            &sync_flags.into_sync_options()?,
        ))
    }
}

impl Render for ServerList {
    fn render(&self, output: &mut TextBuffer) {
        let format_row = |server: &ListedServer| {
            vec![
                Line::new(style::BOLD, &server.name),
                format_trusted_state_cell(server.state, server.trusted),
                Line::plain(format_variant(server.source)),
                Line::new(style::DIM, server.origin.as_deref().unwrap_or_default()),
                Line::plain(&server.server),
            ]
        };
        output.write_table_with_headers(
            0,
            &["Name", "State", "Scope", "Origin", "Entry"],
            self.servers.iter().map(format_row),
        );
        if self.servers.is_empty() {
            output.write_line("No servers are installed. Run `waggle mcp install` or `waggle mcp add` to install one.");
        }
    }
}

impl Render for ServerDetails {
    fn render(&self, output: &mut TextBuffer) {
        let server = &self.listed;
        let version = server.version.as_deref().unwrap_or_default();
        output.write_styled_line(Line::new(style::BOLD, &server.name).append_plain(format_args!(" {version}")));
        let variables =
            self.variables.iter().map(|(name, is_set)| format!("{name}{}", if *is_set { "" } else { " (not set)" }));
        let fields = [
            ("state", format_variant(server.state) + if server.trusted { "" } else { ", not trusted" }),
            ("source", format_variant(server.source)),
            ("origin", server.origin.clone().unwrap_or_default()),
            ("entry", server.server.to_string()),
            ("variables", text::join_with_commas(variables)),
            ("configs", text::join_with_commas(&server.configs)),
            ("pinned", text::join_with_commas(server.tools.iter().flatten())),
            ("digest", server.digest.to_string()),
        ];
        let unsupported_fields = server.unsupported.iter().map(|feature| ("unsupported", feature.clone()));
        output.write_fields(
            fields.into_iter().chain(unsupported_fields).chain([("gate", self.assessment.severity.to_string())]),
        );
        scan::render_assessment(&self.assessment, &Default::default(), output);
    }
}

impl Render for ServerCheckReport {
    fn render(&self, output: &mut TextBuffer) {
        for server in &self.servers {
            render_server(server, output);
        }
        if self.servers.is_empty() {
            output.write_line("No servers are enabled.");
        } else if self.servers.iter().any(|server| !server.changes.is_empty()) {
            output
                .write_line("The tools differ from the lockfile. Run `waggle mcp check --pin` to accept the changes.");
        }
    }

    fn get_exit_status(&self) -> Exit {
        self.get_exit_status()
    }
}

fn render_server(server: &CheckedServer, output: &mut TextBuffer) {
    let heading = Line::new(style::BOLD, &server.name).append_plain(" ");
    if let Some(error) = &server.failure {
        output.write_styled_line(
            heading.append_styled(style::ERROR, "unhealthy").append_plain(format_args!(": {}", error.message())),
        );
        for line in error.details().iter().chain(&error.hint()) {
            output.write_styled_line(Line::new(style::DIM, format_args!("  {line}")));
        }
        return;
    }
    let (color, state) = match server {
        CheckedServer { blocked: true, .. } => (style::ERROR, "blocked"),
        CheckedServer { changes, .. } if !changes.is_empty() => (style::ERROR, "changed"),
        _ => (style::SUCCESS, "healthy"),
    };
    let tools = text::format_count(server.tools.len(), "tool");
    let protocol = server.protocol.as_deref().unwrap_or_default();
    let pinned = if server.pinned { ", pinned" } else { "" };
    output.write_styled_line(
        heading.append_styled(color, state).append_plain(format_args!(": {tools}{pinned}, protocol {protocol}")),
    );
    let format_row = |tool: &check::CheckedTool| {
        vec![Line::plain(&tool.name), Line::new(style::DIM, text::summarize(&tool.description, 100))]
    };
    output.write_table(2, server.tools.iter().map(format_row));
    for change in &server.changes {
        output.write_styled_line(Line::new(style::ERROR, format_args!("  {}: {}", change.kind, change.tool)));
    }
    for finding in server.findings.iter().filter(|finding| finding.severity >= Severity::Medium) {
        let label = Line::new(style::for_severity(finding.severity), format_args!("  {}", finding.severity));
        output.write_styled_line(
            label.append_plain(format_args!(" {} {} [{}]", finding.file, finding.rule.message, finding.rule.id)),
        );
        output.write_styled_line(Line::new(style::DIM, format_args!("    > {}", finding.excerpt)));
    }
}
