use clap::Args;
use waggle_types::error::{Exit, Result};
use waggle_types::package::Kind;

use super::Invocation;
use super::flags::SyncFlags;
use crate::ops::remove::{self, RemoveOptions};

#[derive(Args)]
pub(super) struct RemoveArgs {
    /// The packages to remove
    #[arg(value_name = "NAME", required_unless_present_any = ["all", "agents"])]
    names: Vec<String>,
    /// Remove every package that waggle installed in this scope
    #[arg(long, conflicts_with = "names")]
    all: bool,
    /// Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest
    #[arg(short, long = "agent", value_name = "NAME", value_delimiter = ',')]
    agents: Vec<String>,
    #[command(flatten)]
    sync_flags: SyncFlags,
}

impl RemoveArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>, kind: Option<Kind>) -> Result<Exit> {
        let options = RemoveOptions { names: self.names, kind, all: self.all, agents: self.agents };
        invocation.print_report(remove::remove_packages(
            &invocation.context,
            &options,
            &self.sync_flags.into_sync_options()?,
        ))
    }
}
