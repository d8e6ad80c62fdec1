use clap::{Args, Subcommand};
use waggle_types::error::{Exit, Result};
use waggle_types::text;

use super::Invocation;
use super::flags::DryRunFlags;
use crate::ops::cache::{self, CacheCheckReport, CacheCleanReport, CacheUsage};
use crate::output::{Line, Render, TextBuffer, style};

#[derive(Args)]
pub(super) struct CacheArgs {
    #[command(subcommand)]
    subcommand: Option<CacheCommand>,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum CacheCommand {
    /// Show the cache's location and size (the default)
    Show,
    /// Verify the digest of every cached package; exit 4 if one is corrupt
    Check,
    /// Remove the cached packages that are corrupt, or that no lockfile or rollback history refers to
    Prune(DryRunFlags),
    /// Remove all cached packages except disabled ones; installed skills are not affected
    Clean(DryRunFlags),
}

impl CacheArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        match self.subcommand.unwrap_or(CacheCommand::Show) {
            CacheCommand::Show => invocation.print_report(cache::get_cache_usage(&invocation.context)),
            CacheCommand::Check => invocation.print_report(cache::check_cache(&invocation.context)),
            CacheCommand::Prune(dry_run_flags) => {
                invocation.print_report(cache::clean_cache(&invocation.context, true, dry_run_flags.dry_run))
            }
            CacheCommand::Clean(dry_run_flags) => {
                invocation.print_report(cache::clean_cache(&invocation.context, false, dry_run_flags.dry_run))
            }
        }
    }
}

fn format_usage(package_count: usize, size_bytes: u64) -> String {
    format!(
        "{} ({:.1} MiB)",
        text::format_count(package_count, "cached package"),
        size_bytes as f64 / f64::from(1 << 20)
    )
}

impl Render for CacheUsage {
    fn render(&self, output: &mut TextBuffer) {
        output.write_line(format_args!("{} in {}", format_usage(self.package_count, self.bytes), self.path));
    }
}

impl Render for CacheCheckReport {
    fn render(&self, output: &mut TextBuffer) {
        for digest in &self.damaged {
            output.write_styled_line(Line::new(style::ERROR, "corrupt ").append_plain(digest));
        }
        let outcome = if self.ok {
            "no problems found"
        } else {
            "corrupt packages are never used. Run `waggle cache prune` to remove them"
        };
        output.write_line(format_args!(
            "Checked {}; {outcome}",
            text::format_count(self.package_count, "cached package")
        ));
    }

    fn get_exit_status(&self) -> Exit {
        if self.ok { Exit::Success } else { Exit::IntegrityFailure }
    }

    fn is_suppressed_by_quiet(&self) -> bool {
        self.ok
    }
}

impl Render for CacheCleanReport {
    fn render(&self, output: &mut TextBuffer) {
        output.write_line(format_args!(
            "{} {}",
            if self.dry_run { "Would remove" } else { "Removed" },
            format_usage(self.removed_count, self.bytes)
        ));
    }

    fn is_suppressed_by_quiet(&self) -> bool {
        !self.dry_run
    }
}
