//! Imports the MCP servers in the agents' config files and in apm's manifest.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::Value;
use waggle_core::agents;
use waggle_core::agents::config::ConfigSection;
use waggle_core::agents::{Agent, Dialect};
use waggle_core::config::{Scope, ScopeKind};
use waggle_core::git::WorkingTree;
use waggle_core::installer::read_config;
use waggle_core::sources::SourcePackage;
use waggle_sys as sys;
use waggle_types::error::{Annotate, Code, LogError, Result};
use waggle_types::package::server::secrets::SecretVariables;
use waggle_types::package::{Kind, Name, Server, server};
use waggle_types::secrets::Sensitivity;
use waggle_types::text;

use super::{ImportCandidate, Importer};
use crate::error::CodeExt;

/// One server entry in one config file.
struct DiscoveredServer {
    /// The agent that reads `file`, or `None` for `apm.yml`.
    agent: Option<&'static Agent>,
    file: String,
    /// The lowest sensitivity at which a value in `file` must not be copied into the manifest.
    threshold: Sensitivity,
    server: Result<Server, String>,
}

/// Records the servers in the agents' config files and in `apm_servers` in `importer`.
pub(super) fn collect_servers(importer: &mut Importer<'_>, apm_servers: Vec<Value>) {
    let workspace = importer.workspace;
    let mut servers_by_name = BTreeMap::<String, Vec<DiscoveredServer>>::new();
    let mut visited_files = BTreeSet::new();
    let is_configured = |agent: &&Agent| agent.is_listed_in(workspace.manifest.agents.iter().flatten());
    // If several agents share a config file, its entries are attributed to one that the manifest already lists.
    for agent in agents::list_agents().iter().filter(is_configured).chain(agents::list_agents()) {
        let (Some(dialect), Some(file)) = (agent.get_dialect(), agent.get_config_path(&workspace.scope)) else {
            continue;
        };
        if !file.exists() || !visited_files.insert(file.clone()) {
            continue;
        }
        let display_path = workspace.scope.format_path(&file);
        let section =
            workspace.scope.resolve_write_path(&file).map(|file| ConfigSection { file, key: dialect.section.clone() });
        let threshold = select_threshold(&workspace.scope, &file);
        match section.and_then(|section| read_config(&workspace.scope, &section)) {
            Ok(config) => {
                for (name, entry) in config.entries.iter() {
                    servers_by_name.entry(name.clone()).or_default().push(DiscoveredServer {
                        agent: Some(agent),
                        file: display_path.clone(),
                        threshold,
                        server: dialect.parse_entry(entry),
                    });
                }
            }
            Err(error) => importer.skip_package(display_path, error),
        }
    }
    for mut entry in apm_servers {
        let name = entry.as_str().or(entry["name"].as_str()).unwrap_or_default().to_owned();
        if let Some(fields) = entry.as_object_mut() {
            fields.retain(|key, _| !matches!(&**key, "name" | "registry"));
        }
        let server = match entry.get("command").or(entry.get("url")) {
            Some(_) => Dialect::default().parse_entry(&entry),
            None => Err("the entry names a registry server; install it with `waggle mcp install`".to_owned()),
        };
        if !servers_by_name.contains_key(name.rsplit('/').next().unwrap_or_default()) {
            let threshold = select_threshold(&workspace.scope, &workspace.scope.root.join("apm.yml"));
            servers_by_name
                .insert(name, vec![DiscoveredServer { agent: None, file: "apm.yml".to_owned(), threshold, server }]);
        }
    }
    let mut variables = SecretVariables::default();
    for (raw_name, discovered_servers) in servers_by_name {
        let name =
            raw_name.parse().ok().filter(|name: &Name| name.as_str() == raw_name && server::check_name(name).is_ok());
        match name.map(|name| Kind::Mcp.package_id(&name)) {
            Some(package_id) if importer.known_ids.contains(&package_id) => {}
            Some(package_id) => importer.record_result(
                package_id.clone(),
                create_candidate(&package_id.name, &discovered_servers, &mut variables),
            ),
            None => {
                let reason = discovered_servers.iter().find_map(|it| it.server.clone().err());
                let reason = reason
                    .unwrap_or("a server name may contain only lowercase letters, digits, `-` and `_`".to_owned());
                importer.skip_package(format!("mcp:{raw_name}"), Code::Unsupported.error(reason));
            }
        }
    }
}

/// Returns the secret threshold for the values in `file`. If `file` is private, a value of unclear sensitivity is also
/// kept out of a project's manifest.
fn select_threshold(scope: &Scope, file: &Path) -> Sensitivity {
    let is_private = || {
        let working_tree = WorkingTree::get_cached(&scope.root);
        let real_file = sys::resolve_symlinks(file)
            .ok_or_log(format_args!("cannot resolve {}", file.display()))
            .unwrap_or_default();
        let is_ignored = [file, &real_file].iter().any(|path| working_tree.find_ignore_rule(path).is_some());
        let is_owner_only = file.metadata().is_ok_and(|metadata| sys::is_owner_only(&metadata));
        is_ignored || (is_owner_only && working_tree.is_tracked(file) != Some(true))
    };
    if scope.kind == ScopeKind::Project && is_private() { Sensitivity::Unclear } else { Sensitivity::Probable }
}

/// Merges `discovered_servers` into one candidate, and replaces its secrets with variables. Fails if the entries differ
/// or have unsupported fields, because waggle writes the same entry to every agent's config.
fn create_candidate(
    name: &Name,
    discovered_servers: &[DiscoveredServer],
    variables: &mut SecretVariables,
) -> Result<ImportCandidate> {
    // The most permissive threshold applies, because one tracked config file already discloses the values.
    let threshold = discovered_servers.iter().map(|it| it.threshold).max().unwrap_or(Sensitivity::Unclear);
    let mut servers = Vec::new();
    for DiscoveredServer { file, server, .. } in discovered_servers {
        let server = server.as_ref().map_err(|cause| Code::Unsupported.error(format!("in {file}, {cause}")))?;
        servers.push(server.replace_secrets(name, threshold, variables));
    }
    servers.dedup();
    let [server] = &servers[..] else {
        let files = text::join_with_commas(discovered_servers.iter().map(|it| &it.file));
        return Err(Code::Collision
            .error(format!("the server's entries in {files} differ"))
            .with_hint("make the entries identical, then import again"));
    };
    server.check_secrets(Sensitivity::Probable)?;
    let referenced_variables = server.list_variables().into_iter().map(|(variable, _)| variable);
    let mut fetched = SourcePackage::from_server(name, server)?;
    for discovered_server in discovered_servers.iter().filter(|it| it.server.as_ref() != Ok(server)) {
        let dialect = discovered_server.agent.and_then(Agent::get_dialect);
        if dialect.is_none_or(|dialect| dialect.format_entry(name, server).is_err()) {
            let file = &discovered_server.file;
            fetched.warnings.push(format!(
                "{file} still contains a plaintext secret, because waggle cannot write a variable reference there"
            ));
        }
    }
    Ok(ImportCandidate {
        fetched,
        patch: None,
        agents: discovered_servers.iter().filter_map(|it| it.agent).collect(),
        variables: referenced_variables.filter(|variable| variables.contains(variable)).map(str::to_owned).collect(),
    })
}
