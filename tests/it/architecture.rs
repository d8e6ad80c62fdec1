//! The rules of `docs/architecture.md` that cargo does not enforce.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use crate::support::repository_root;

/// The crate's directory, followed by the names of the modules.
type ModulePath = Vec<String>;

/// Expands a `use` tree that has at most one pair of braces.
fn expand_use_tree(tree: &str) -> Vec<Vec<&str>> {
    let (prefix, items) = tree.split_once('{').unwrap_or(("", tree));
    let items = items.split([',', '}']).filter_map(|item| item.split_whitespace().next());
    let expand = |item| prefix.split("::").chain(str::split(item, "::")).filter(|part| !part.is_empty()).collect();
    items.map(expand).collect()
}

/// Returns the paths within its own crate that each module imports.
fn read_imports() -> BTreeMap<ModulePath, Vec<ModulePath>> {
    let use_statement = Regex::new(r"(?m)^(?:pub\S* )?use ([^;]*);").unwrap();
    let root = repository_root();
    let crates = root.list_directory("crates").into_iter().map(|name| format!("crates/{name}/src"));
    let mut imports = BTreeMap::new();
    for source_directory in crates.chain(["src".to_owned()]) {
        for file in root.take_snapshot(&source_directory).into_keys().filter(|file| file.ends_with(".rs")) {
            let names = file.trim_end_matches(".rs").split('/').filter(|name| !["mod", "lib"].contains(name));
            let module: ModulePath = [&*source_directory].into_iter().chain(names).map(str::to_owned).collect();
            let source = root.read_file(&format!("{source_directory}/{file}"));
            let trees = use_statement.captures_iter(&source).map(|captures| captures.get(1).unwrap().as_str());
            let mut paths = Vec::new();
            for parts in trees.flat_map(expand_use_tree) {
                let mut path = module.clone();
                for part in parts {
                    match part {
                        "crate" => path.truncate(1),
                        "super" => _ = path.pop(),
                        "self" => {}
                        name => path.push(name.to_owned()),
                    }
                }
                paths.push(path);
            }
            imports.insert(module, paths);
        }
    }
    imports
}

/// Returns the sibling modules that each module, with its submodules, imports. Re-exports are followed.
fn build_sibling_graph() -> BTreeMap<ModulePath, BTreeSet<ModulePath>> {
    let imports = read_imports();
    let find_module =
        |path: &ModulePath| (1..=path.len()).rev().map(|end| path[..end].to_vec()).find(|it| imports.contains_key(it));
    let mut graph = BTreeMap::<_, BTreeSet<_>>::new();
    for (module, paths) in &imports {
        for path in paths {
            let exporter = find_module(path).unwrap();
            let re_export = imports[&exporter].iter().find(|it| exporter != *path && it.last() == path.last());
            let target = re_export.and_then(find_module).unwrap_or(exporter);
            if let Some(depth) = module.iter().zip(&target).position(|(left, right)| left != right) {
                graph.entry(module[..=depth].to_vec()).or_default().insert(target[..=depth].to_vec());
            }
        }
    }
    graph
}

#[test]
fn no_sibling_modules_import_each_other() {
    let mut graph = build_sibling_graph();
    assert!(graph.len() > 100, "{}", graph.len());
    // Removing the modules that import no remaining module leaves only cycles, and what imports them.
    while let Some(leaf) = graph.iter().find(|(_, targets)| targets.iter().all(|it| !graph.contains_key(it))) {
        graph.remove(&leaf.0.clone());
    }
    assert_eq!(graph, BTreeMap::new());
}

#[test]
fn no_use_case_imports_another() {
    let graph = build_sibling_graph();
    let importers: Vec<_> =
        graph.iter().filter(|(module, _)| module.len() == 3 && module[..2] == ["src", "ops"]).collect();
    assert_eq!(importers, []);
}
