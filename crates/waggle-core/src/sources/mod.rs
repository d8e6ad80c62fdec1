//! Fetches a package's files, given a command-line spec, a manifest requirement or a locked source.

mod archive;
mod archive_fs;
mod batch;
mod browse;
mod builtin;
mod checkout;
mod commit_fs;
mod dependency;
mod directory_fs;
mod discovery;
mod error;
mod file_list;
mod filter;
mod git;
mod git_location;
mod http_files;
mod inline;
mod links;
mod path;
mod plugins;
mod precise;
mod select;
mod source;
mod source_fs;
mod spec;
mod web_query;

pub use browse::is_template_or_fixture;
pub use checkout::{DiscoveredSkill, OutsideLink, PackageQuery, SourceCheckout, SourcePackage};
pub use filter::LockedLayout;
pub use git_location::{GitLocation, parse_subdirectory};
pub use select::{PackageCandidate, PackageSelection};
pub use source::FetchRequest;
pub use spec::{SourceSpec, parse_catalog_spec, parse_name_and_range};
use waggle_types::error::Result;
use waggle_types::project::SafeUrl;

pub use self::builtin::fetch_builtin_skill;
use self::checkout::{ReadMode, SourceLocator};
pub use self::error::SourceError;
use self::source_fs::SourceFs;
use crate::config::{Home, Scope};
use crate::http::Network;

/// Decides whether a submodule may be fetched.
pub trait SubmodulePolicy: Sync {
    fn check_submodule(&self, remote: &SafeUrl) -> Result<()>;
}

/// Opens git repositories, archives and local paths, and fetches packages from them. It holds the context that all
/// `Source` implementations share.
#[derive(Clone, Copy)]
pub struct PackageFetcher<'a> {
    pub submodule_policy: &'a dyn SubmodulePolicy,
    pub scope: &'a Scope,
    pub home: &'a Home,
    pub network: Network<'a>,
}

impl<'a> PackageFetcher<'a> {
    fn create_checkout(
        &self,
        source_fs: Box<dyn SourceFs + Send + 'a>,
        locator: SourceLocator,
        root_name: String,
        label: String,
    ) -> SourceCheckout<'a> {
        SourceCheckout {
            source_fs,
            locator,
            start_path: String::new(),
            root_name,
            label,
            read_mode: ReadMode::Install,
            frontend: self.network.frontend,
            marketplaces: Default::default(),
            reported_submodules: Default::default(),
        }
    }
}
