//! The project's own dependencies: those that its manifests declare, and those that npm or Python has installed.

mod installed;
mod manifests;
mod walk;

pub use installed::{InstallDirectories, InstalledDependency};
pub use manifests::{DeclaredDependency, Ecosystem, parse_dependencies};
pub use walk::list_project_files;
