//! The machine-local directory layout, the scopes, and the user's settings.

mod error;
mod hints;
mod home;
mod models;
mod scope;
mod settings;
mod trust;
mod worktree;

pub use home::Home;
pub use models::{AcpAgentConfig, ModelsConfig, Protocol, ProviderConfig};
pub use scope::{Scope, ScopeKind, find_git_root, reject_network_path};
pub use settings::{Settings, is_loopback, read_credential};
pub use trust::TrustStore;
pub use worktree::find_common_directory;

pub use self::error::ConfigError;
