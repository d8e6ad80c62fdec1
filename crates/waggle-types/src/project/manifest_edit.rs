//! Edits `waggle.toml` while preserving its comments, order and formatting.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::str::FromStr;

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::{Manifest, PackRequirement, RequirementSource, SourceSetting, Waiver};
use crate::error::{LogError, Result};
use crate::package::server::manifest::ServerSetup;
use crate::package::{Kind, Name, PackageId, PackageIdSpec, version};
use crate::text;

/// A manifest's TOML document together with its parsed [`Manifest`]. Each edit updates both.
#[derive(Debug, Clone, Default)]
pub struct ManifestFile {
    original_bytes: Option<Vec<u8>>,
    manifest: Manifest,
    /// The editable document. It is parsed at the first edit, so that read-only commands skip that cost.
    edited_document: Option<DocumentMut>,
    table_indexes: BTreeMap<String, TableIndex>,
}

/// An index of a table that is being edited, so that each edit does not have to scan the table.
#[derive(Debug, Clone)]
struct TableIndex {
    /// Maps each normalized name to its TOML key in the file.
    keys: HashMap<String, String>,
    /// Whether the keys were sorted before the first edit. If so, they stay sorted; otherwise their order is preserved.
    was_sorted: bool,
}

/// A top-level array of package IDs in the manifest.
#[derive(Debug, Clone, Copy)]
pub enum PackageList {
    Enabled,
    Disabled,
    Patched,
}

impl std::ops::Deref for ManifestFile {
    type Target = Manifest;

    fn deref(&self) -> &Manifest {
        &self.manifest
    }
}

impl ManifestFile {
    /// Parses the manifest. `bytes` is `None` if the file does not exist yet.
    pub fn parse(bytes: Option<Vec<u8>>) -> Result<Self> {
        let manifest = Manifest::parse(&text::decode(bytes.as_deref().unwrap_or_default()))?;
        Ok(Self { original_bytes: bytes, manifest, ..Self::default() })
    }

    pub fn exists(&self) -> bool {
        self.original_bytes.is_some()
    }

    /// Returns the file's content with all edits applied, or `None` if it does not exist and was not edited.
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        let Some(mut document) = self.edited_document.clone() else { return self.original_bytes.clone() };
        for (name, _) in self.table_indexes.iter().filter(|(_, section)| section.was_sorted) {
            if let Some(table) = document.get_mut(name).and_then(Item::as_table_like_mut) {
                table.sort_values();
            }
        }
        Some(text::encode_like_original(self.original_bytes.as_deref().unwrap_or_default(), &document.to_string()))
    }

    fn document_mut(&mut self) -> &mut DocumentMut {
        let original = self.original_bytes.as_deref().unwrap_or_default();
        self.edited_document.get_or_insert_with(|| {
            // Only the message is logged, because the full error quotes a line that may contain a secret.
            let parsed = text::decode(original).parse::<DocumentMut>().map_err(|error| error.message().to_owned());
            parsed.ok_or_log("cannot parse the manifest for editing").unwrap_or_default()
        })
    }

    pub fn add_agent(&mut self, agent: &str) {
        let agents = self.manifest.agents.get_or_insert_default();
        if !agents.iter().any(|existing_agent| existing_agent.eq_ignore_ascii_case(agent)) {
            agents.push(agent.to_owned());
            self.insert_in_list("agents", agent);
        }
    }

    /// Removes `agent` from `agents` and `[skip-agents]`. An empty `agents` array is kept, because agents are detected
    /// automatically if the key is absent.
    pub fn remove_agent(&mut self, agent: &str) {
        let is_other_agent = |id: &str| !id.eq_ignore_ascii_case(agent);
        if let Some(agents) = &mut self.manifest.agents {
            agents.retain(|id| is_other_agent(id));
        }
        if let Some(array) = self.document_mut().get_mut("agents").and_then(Item::as_array_mut) {
            retain_strings(array, is_other_agent);
        }
        for (package_id, mut skipped_agents) in self.manifest.skip_agents.clone() {
            skipped_agents.retain(|id| is_other_agent(id));
            self.set_skipped_agents(&package_id, skipped_agents);
        }
    }

    /// Adds the package to `list` if `is_listed` is true, and removes it otherwise.
    pub fn set_list_membership(&mut self, list: PackageList, package_id: &PackageId, is_listed: bool) {
        let (list, package_ids) = match list {
            PackageList::Enabled => ("enabled", &mut self.manifest.enabled),
            PackageList::Disabled => ("disabled", &mut self.manifest.disabled),
            PackageList::Patched => ("patched", &mut self.manifest.patched),
        };
        if is_listed && package_ids.insert(package_id.clone()) {
            self.insert_in_list(list, &package_id.to_string());
        } else if !is_listed && package_ids.remove(package_id) {
            self.remove_from_list(list, package_id);
        }
    }

    pub fn add_exclusion(&mut self, spec: PackageIdSpec) {
        if self.manifest.excluded.insert(spec.clone()) {
            self.insert_in_list("excluded", &spec.to_string());
        }
    }

    pub fn retain_excluded(&mut self, should_keep: impl Fn(&PackageIdSpec) -> bool) {
        for spec in Vec::from_iter(self.manifest.excluded.extract_if(.., |spec| !should_keep(spec))) {
            self.remove_from_list("excluded", &spec);
        }
    }

    /// Sets a package's requirement, or removes the package if `requirement` is `None`. An MCP server's setup is
    /// preserved if the new requirement is for a catalog package.
    pub fn set_package(&mut self, package_id: &PackageId, requirement: Option<RequirementSource>) {
        let setup = self
            .manifest
            .setups
            .get(package_id)
            .filter(|_| matches!(requirement, Some(RequirementSource::Catalog { .. })));
        self.set_package_with_setup(package_id, requirement, setup.cloned());
    }

    pub fn set_package_with_setup(
        &mut self,
        package_id: &PackageId,
        requirement: Option<RequirementSource>,
        setup: Option<ServerSetup>,
    ) {
        let setup = setup.filter(|setup| *setup != ServerSetup::default());
        if (self.manifest.packages.get(package_id), self.manifest.setups.get(package_id))
            != (requirement.as_ref(), setup.as_ref())
        {
            let value = requirement.as_ref().map(|requirement| requirement_to_toml(requirement, setup.as_ref()));
            self.set_entry(package_id.kind.table_name(), &package_id.name, value);
            self.manifest.packages.remove(package_id);
            if let Some(requirement) = requirement {
                self.manifest.packages.insert(package_id.clone(), requirement);
            }
            self.manifest.setups.remove(package_id);
            if let Some(setup) = setup {
                self.manifest.setups.insert(package_id.clone(), setup);
            }
        }
    }

    pub fn set_pack(&mut self, name: &Name, requirement: Option<PackRequirement>) {
        if self.manifest.packs.get(name) != requirement.as_ref() {
            self.set_entry(
                "packs",
                name,
                requirement.clone().map(|requirement| requirement_to_toml(&requirement.into(), None)),
            );
            self.manifest.packs.remove(name);
            if let Some(requirement) = requirement {
                self.manifest.packs.insert(name.clone(), requirement);
            }
        }
    }

    pub fn set_source(&mut self, name: &Name, setting: Option<SourceSetting>) {
        if self.manifest.sources.get(name) != setting.as_ref() {
            self.set_entry("sources", name, setting.as_ref().map(source_to_toml));
            self.manifest.sources.remove(name);
            if let Some(setting) = setting {
                self.manifest.sources.insert(name.clone(), setting);
            }
        }
    }

    pub fn set_skipped_agents(&mut self, package_id: &PackageId, agents: Vec<String>) {
        let agents = Some(agents).filter(|agents| !agents.is_empty());
        if self.manifest.skip_agents.get(package_id) != agents.as_ref() {
            self.set_entry("skip-agents", package_id, agents.as_ref().map(|agents| Array::from_iter(agents).into()));
            self.manifest.skip_agents.remove(package_id);
            if let Some(agents) = agents {
                self.manifest.skip_agents.insert(package_id.clone(), agents);
            }
        }
    }

    /// Adds `waiver`, replacing any other waiver for the same package and rule.
    pub fn add_waiver(&mut self, waiver: Waiver) {
        if self.manifest.waivers.contains(&waiver) {
            return;
        }
        self.retain_waivers(|old| (&old.package, &old.rule) != (&waiver.package, &waiver.rule));
        let fields = [
            ("package", Some(waiver.package.to_string())),
            ("rule", Some(waiver.rule.clone())),
            ("digest", Some(waiver.digest.to_string())),
            ("reason", waiver.reason.clone()),
            ("expires", waiver.expires.map(|date| date.to_string())),
        ];
        let table: Table = fields.into_iter().filter_map(|(key, value)| Some((key, Value::from(value?)))).collect();
        match self.document_mut().entry("waivers").or_insert(ArrayOfTables::new().into()) {
            Item::ArrayOfTables(tables) => tables.push(table),
            inline => {
                if let Some(array) = inline.as_array_mut() {
                    array.push(table.into_inline_table());
                }
            }
        }
        self.manifest.waivers.push(waiver);
    }

    pub fn retain_waivers(&mut self, should_keep: impl Fn(&Waiver) -> bool) {
        while let Some(index) = self.manifest.waivers.iter().position(|waiver| !should_keep(waiver)) {
            self.manifest.waivers.remove(index);
            match self.document_mut().get_mut("waivers") {
                Some(Item::ArrayOfTables(tables)) => drop(tables.remove(index)),
                Some(Item::Value(Value::Array(array))) => drop(array.remove(index)),
                _ => {}
            }
        }
    }

    fn insert_in_list(&mut self, key: &str, item: &str) {
        let Some(array) = self.document_mut().entry(key).or_insert(Array::new().into()).as_array_mut() else { return };
        let iter_prefixes = || array.iter().filter_map(|value| value.decor().prefix()?.as_str());
        let Some((_, indent)) = iter_prefixes().find_map(|prefix| prefix.rsplit_once('\n')) else {
            let index = array.iter().take_while(|value| value.as_str() < Some(item)).count();
            array.insert(index, item);
            array.fmt();
            return;
        };
        // The array has one item per line. `toml_edit` stores a comment after the last item as trailing text.
        let trailing_text = array.trailing().as_str().unwrap_or_default().trim_end();
        let value = Value::from(item).decorated(format!("{trailing_text}\n{indent}"), "");
        if array.trailing_comma() {
            array.set_trailing("\n");
        }
        array.push_formatted(value);
    }

    fn remove_from_list(&mut self, key: &str, name: &(impl FromStr + PartialEq)) {
        let document = self.document_mut();
        let has_comment = document.key(key).is_some_and(|key| get_leading_comment(key.leaf_decor()).is_some());
        let Some(array) = document.get_mut(key).and_then(Item::as_array_mut) else { return };
        retain_strings(array, |item| !matches_name(item, name));
        if array.is_empty() && !has_comment && !array.to_string().contains('#') {
            document.remove(key);
        }
    }

    /// Sets the entry `name` in the table `section` of the document, or removes it if `value` is `None`.
    fn set_entry<N: FromStr + Display>(&mut self, section: &str, name: &N, value: Option<Value>) {
        // An MCP server has too many keys for an inline table.
        let has_subtables = section == Kind::Mcp.table_name();
        self.document_mut();
        let Some(document) = &mut self.edited_document else { return };
        let mut empty_table = Table::new();
        empty_table.set_implicit(has_subtables);
        let entries = document.entry(section).or_insert(empty_table.into());
        let has_subtables = has_subtables && entries.as_table().is_some_and(|table| !table.is_dotted());
        let Some(table) = entries.as_table_like_mut() else { return };
        let TableIndex { keys, .. } = self.table_indexes.entry(section.to_owned()).or_insert_with(|| TableIndex {
            keys: table
                .iter()
                .filter_map(|(key, _)| Some((key.parse::<N>().ok()?.to_string(), key.to_owned())))
                .collect(),
            was_sorted: !has_subtables && table.iter().map(|(key, _)| key).is_sorted(),
        });
        let name = name.to_string();
        let key = keys.remove(&name);
        if value.is_some() {
            keys.insert(name.clone(), key.clone().unwrap_or(name.clone()));
        }
        match (key, value) {
            (Some(key), Some(value)) => replace_value(table, &key, value),
            (None, Some(Value::InlineTable(fields))) if has_subtables => {
                table.insert(&name, fields.into_table().into());
            }
            (None, Some(value)) => {
                table.insert(&name, value.into());
            }
            (Some(key), None) => {
                let header_decor = table.get(&key).and_then(Item::as_table).map(Table::decor);
                let comment =
                    header_decor.or(table.key(&key).map(toml_edit::Key::leaf_decor)).and_then(get_leading_comment);
                let find_next_key = || table.iter().map(|(key, _)| key).skip_while(|other| *other != key).nth(1);
                let next_key = comment.as_ref().and_then(|_| find_next_key()).map(str::to_owned);
                table.remove(&key);
                preserve_comment(document, section, next_key, comment);
            }
            (None, None) => {}
        }
        let is_unused = |table: &Table| {
            table.is_empty() && !table.to_string().contains('#') && get_leading_comment(table.decor()).is_none()
        };
        if document.get(section).and_then(Item::as_table).is_some_and(is_unused) {
            document.remove(section);
        }
    }
}

fn requirement_to_toml(requirement: &RequirementSource, setup: Option<&ServerSetup>) -> Value {
    if let (RequirementSource::Catalog { source: None, package: None, version: range }, None) = (requirement, setup) {
        return version::format_requirement(range).into();
    }
    let fields = requirement.to_fields().into_iter().chain(setup.into_iter().flat_map(ServerSetup::to_fields));
    fields.map(|(key, value)| (key, text::to_toml_value(&value))).collect::<InlineTable>().into()
}

fn source_to_toml(setting: &SourceSetting) -> Value {
    match setting {
        SourceSetting::Removed => false.into(),
        SourceSetting::Configured { location, kind: None } => location.into(),
        SourceSetting::Configured { location, kind: Some(kind) } => {
            InlineTable::from_iter([("location", location.as_str()), ("kind", kind.as_str())]).into()
        }
    }
}

/// Removes the strings for which `should_keep` returns false. A single-line array is reformatted, and a multi-line
/// array keeps its layout.
fn retain_strings(array: &mut Array, should_keep: impl Fn(&str) -> bool) {
    array.retain(|value| value.as_str().is_none_or(&should_keep));
    if !array.to_string().contains('\n') {
        array.fmt();
    }
}

fn matches_name<N: FromStr + PartialEq>(key: &str, name: &N) -> bool {
    key.parse().is_ok_and(|parsed_name: N| parsed_name == *name)
}

fn get_leading_comment(decor: &toml_edit::Decor) -> Option<String> {
    decor.prefix()?.as_str().filter(|prefix| prefix.contains('#')).map(str::to_owned)
}

/// Moves the `comment` of a removed entry above the entry `next_key`, or else to the end of the document. The comment
/// is preserved because it may be a heading for the entries that follow.
fn preserve_comment(document: &mut DocumentMut, section: &str, next_key: Option<String>, comment: Option<String>) {
    let Some(comment) = comment else { return };
    let Some(table) = document.get_mut(section).and_then(Item::as_table_mut) else { return };
    let next_key = next_key.filter(|key| table.get(key).is_some_and(Item::is_value));
    if let Some(mut key) = next_key.and_then(|key| table.key_mut(&key)) {
        let existing_prefix =
            key.leaf_decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default().to_owned();
        key.leaf_decor_mut().set_prefix(format!("{comment}{existing_prefix}"));
    } else {
        let trailing = format!("{comment}{}", document.trailing().as_str().unwrap_or_default());
        document.set_trailing(trailing);
    }
}

fn replace_value(table: &mut dyn TableLike, key: &str, mut value: Value) {
    let Some(item) = table.get_mut(key) else { return };
    if let (Some(section), Some(fields)) = (item.as_table_mut(), value.as_inline_table()) {
        section.retain(|key, _| fields.contains_key(key));
        for (key, value) in fields {
            section[key] = value.clone().into();
        }
        return;
    }
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = value.into();
}
