use clap::Subcommand;
use waggle_types::error::{Exit, Result};
use waggle_types::package::{Name, version};
use waggle_types::text;

use super::search::SearchArgs;
use super::{Invocation, install, publish, sources};
use crate::ops::search::{self, PackageDetails};
use crate::output::{Line, Render, TextBuffer, style};

#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum MarketplaceCommand {
    /// Search the catalog offline, or with no WORDS, browse it by category
    Search(SearchArgs),
    /// Show a package's catalog entry, offline
    Show {
        #[arg(help = "The package, as [TYPE:]NAME[@SOURCE][@RANGE]")]
        name: String,
        /// Look up the name in this catalog source
        #[arg(long, value_name = "SOURCE")]
        from: Option<Name>,
    },
    /// Install packages of any kind
    Install(install::KindInstallArgs),
    /// Update the local copy of the catalog; exit 1 if a source fails to sync
    Sync(sources::SyncCatalogArgs),
    /// Add a catalog source to the project, or with -g, to the user scope
    Add(sources::AddSourceArgs),
    /// Remove a catalog source, including a default one
    Remove(sources::RemoveSourceArgs),
    /// List the catalog sources and their last sync times
    List,
    /// Add the skills and packs in a directory to a static index
    Build(publish::BuildArgs),
    /// Exclude a published version from new resolutions
    Yank(publish::YankArgs),
}

impl MarketplaceCommand {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        match self {
            Self::Search(args) => args.run(invocation),
            Self::Show { name, from } => {
                invocation.print_report(search::get_package_details(&invocation.context, &name, from.as_ref()))
            }
            Self::Install(args) => args.run(invocation, None),
            Self::Sync(args) => args.run(invocation),
            Self::Add(args) => args.run(invocation),
            Self::Remove(args) => args.run(invocation),
            Self::List => sources::list_sources(invocation),
            Self::Build(args) => args.run(invocation),
            Self::Yank(args) => args.run(invocation),
        }
    }
}

impl Render for PackageDetails {
    fn render(&self, output: &mut TextBuffer) {
        let hit = &self.hit;
        let version_suffix = hit.version.as_ref().map_or_default(|version| format!(" {version}"));
        let heading = Line::new(style::BOLD, &hit.name).append_plain(format_args!("{version_suffix} ({})", hit.kind));
        output
            .write_styled_line(heading.append_styled(style::WARNING, if self.deprecated { " deprecated" } else { "" }));
        output.write_line(text::summarize(&hit.description, usize::MAX));
        let format_version =
            |version: &String| format!("{version}{}", if self.yanked.contains(version) { " (yanked)" } else { "" });
        let dependencies =
            self.dependencies.iter().map(|(name, range)| format!("{name} {}", version::format_requirement(range)));
        output.write_fields([
            ("publisher", hit.publisher.clone()),
            ("source", hit.source.to_string()),
            ("origin", self.origin.clone().unwrap_or_default()),
            ("commit", self.commit.clone().unwrap_or_default()),
            ("homepage", self.homepage.clone().unwrap_or_default()),
            ("category", hit.category.clone().unwrap_or_default()),
            ("tags", text::join_with_commas(&hit.tags)),
            ("license", hit.license.clone().unwrap_or_default()),
            ("published", text::join_with_commas(self.published)),
            ("versions", text::join_with_commas(self.versions.iter().map(format_version))),
            ("requires", text::join_with_commas(dependencies)),
            ("files", text::join_with_commas(&self.files)),
            ("installed", hit.installed_version.clone().unwrap_or(if hit.installed { "yes" } else { "no" }.to_owned())),
        ]);
    }
}
