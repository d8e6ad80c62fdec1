//! The scope and the state of a listed package, for every kind.

use serde::Serialize;
use waggle_sys::LockMode;
use waggle_types::error::Result;

use crate::Context;
use crate::config::{Scope, ScopeKind};
use crate::workspace::Workspace;

/// The scope that a listed package belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum PackageScope {
    Project,
    User,
    BuiltIn,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PackageState {
    Enabled,
    Disabled,
    /// It can be enabled, but no manifest enables or disables it.
    Available,
    /// Another skill with the same name takes precedence.
    Shadowed,
    Invalid,
    Modified,
    /// It is an unmodified copy of a version from an earlier lockfile.
    Outdated,
    /// It is in the lockfile, but not on disk.
    Missing,
}

impl PackageScope {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Project => "project",
            Self::User => "user",
            Self::BuiltIn => "built-in",
        }
    }

    pub fn from_workspace(workspace: &Workspace) -> Self {
        if workspace.scope.kind == ScopeKind::Project { Self::Project } else { Self::User }
    }
}

/// Opens the user's workspace if `workspace` is a project and `context.includes_user_scope` is set.
pub fn open_user_workspace(context: &Context<'_>, workspace: &Workspace) -> Result<Option<Workspace>> {
    let is_included = workspace.scope.kind == ScopeKind::Project && context.includes_user_scope;
    if !is_included {
        return Ok(None);
    }
    Workspace::open(context, &Scope::for_user(&context.home), LockMode::Shared).map(Some)
}
