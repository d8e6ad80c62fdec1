//! Reads the manifest and the lockfile of the `apm` tool.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use waggle_core::config::ScopeKind;
use waggle_types::error::Code;
use waggle_types::text;

use super::Importer;
use super::declaration::{SkillDeclaration, SkillOrigin};
use crate::error::CodeExt;

#[derive(Default)]
pub(super) struct ApmDependencies {
    pub declarations: Vec<SkillDeclaration>,
    pub servers: Vec<Value>,
}

#[derive(Deserialize)]
struct ApmLockfile {
    dependencies: Option<Vec<Dependency>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Dependency {
    repo_url: String,
    host: Option<String>,
    port: Option<u16>,
    virtual_path: Option<String>,
    local_path: Option<String>,
    resolved_ref: Option<String>,
    resolved_commit: Option<String>,
    deployed_files: Vec<String>,
}

/// Parses `text` as YAML. The error has only a line number, because the parser's message quotes the file, which may
/// contain secrets.
fn parse_yaml<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_saphyr::from_str(text).map_err(|error| {
        format!("line {} does not match apm's format", error.location().map_or(1, |location| location.line()))
    })
}

pub(super) fn read_dependencies(importer: &mut Importer<'_>) -> ApmDependencies {
    let scope = &importer.workspace.scope;
    let directory = if scope.kind == ScopeKind::User { scope.root.join(".apm") } else { scope.root.clone() };
    let manifest: Value = importer.read_file(&directory.join("apm.yml"), parse_yaml).unwrap_or_default();
    let list_dependencies = |kind| {
        Vec::from_iter(
            ["dependencies", "devDependencies"]
                .iter()
                .filter_map(|key| manifest[key][kind].as_array())
                .flatten()
                .cloned(),
        )
    };
    let lockfile = ["apm.lock.yaml", "apm.lock"]
        .iter()
        .find_map(|name| importer.read_file(&directory.join(name), parse_yaml::<ApmLockfile>));
    let declarations = match lockfile.and_then(|lockfile| lockfile.dependencies) {
        Some(dependencies) => {
            dependencies.into_iter().flat_map(|dependency| parse_locked_dependency(importer, dependency)).collect()
        }
        None => list_dependencies("apm").iter().flat_map(|entry| parse_manifest_dependency(importer, entry)).collect(),
    };
    ApmDependencies { declarations, servers: list_dependencies("mcp") }
}

/// Returns the name of the skill that the deployed file `path` belongs to.
fn get_skill_name(path: &str) -> Option<&str> {
    path.split_once("/skills/")?.1.split('/').next()
}

/// Returns the skills that the lockfile entry `dependency` deployed, and records its other files as skipped.
fn parse_locked_dependency(importer: &mut Importer<'_>, dependency: Dependency) -> Vec<SkillDeclaration> {
    let Dependency {
        repo_url,
        host,
        port,
        virtual_path,
        local_path,
        resolved_ref: reference,
        resolved_commit: commit,
        deployed_files,
    } = dependency;
    let other_files = text::join_with_commas(deployed_files.iter().filter(|path| get_skill_name(path).is_none()));
    if !other_files.is_empty() {
        importer.skip_package(
            &repo_url,
            Code::Unsupported.error(format!("these files are not skills, so apm still manages them: {other_files}")),
        );
    }
    let host = host.unwrap_or("github.com".to_owned());
    let port = port.map_or_default(|port| format!(":{port}"));
    let origin =
        SkillOrigin { spec: local_path.unwrap_or(format!("https://{host}{port}/{repo_url}")), reference, commit };
    let names = BTreeSet::from_iter(deployed_files.iter().filter_map(|path| get_skill_name(path)));
    let directory = virtual_path.filter(|_| names.len() == 1);
    names
        .iter()
        .map(|name| SkillDeclaration {
            name: Some((*name).to_owned()),
            directory: directory.clone(),
            hash: None,
            origin: Ok(origin.clone()),
        })
        .collect()
}

/// Returns the skills that `entry`, a dependency in `apm.yml`, declares. Used if there is no lockfile.
fn parse_manifest_dependency(importer: &mut Importer<'_>, entry: &Value) -> Vec<SkillDeclaration> {
    let get_field = |key| entry[key].as_str().map(str::to_owned);
    let (spec, directory) = match (entry.as_str(), get_field("git"), get_field("path")) {
        (Some(spec), ..) => (spec.to_owned(), None),
        (_, Some(url), directory) => (url, directory),
        (_, None, Some(path)) => (path, None),
        _ => {
            importer.skip_package(
                get_field("name").unwrap_or_default(),
                Code::Unsupported.error("the dependency is from an apm marketplace and has no lockfile entry"),
            );
            return Vec::new();
        }
    };
    // apm omits the URL scheme, even if the host has a port.
    let has_port = spec
        .split('/')
        .next()
        .and_then(|host| host.split_once(':'))
        .is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    let origin = SkillOrigin {
        spec: if has_port { format!("https://{spec}") } else { spec },
        reference: get_field("ref"),
        commit: None,
    };
    let names = entry["skills"]
        .as_array()
        .map_or(vec![None], |names| names.iter().map(|name| name.as_str().map(str::to_owned)).collect());
    names
        .into_iter()
        .map(|name| SkillDeclaration {
            directory: directory.clone().filter(|_| name.is_none()),
            name,
            hash: None,
            origin: Ok(origin.clone()),
        })
        .collect()
}
