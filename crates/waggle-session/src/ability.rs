//! Defines abilities, which are named sets of tools, and the grants that give them to participants.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use waggle_types::error::{Code, Diagnostic, Result};
use waggle_types::package::{Kind, PackageId};
use waggle_types::text;
use waggle_types::text::serde_as_string;

use crate::fields;
use crate::fields::Field;

const WILDCARD: &str = "*";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Maturity {
    #[default]
    Stable,
    Beta,
    Experimental,
}

#[derive(Debug, Clone, Serialize)]
pub struct Ability {
    pub label: String,
    pub description: String,
    /// The lowercase group name. Groups need no declaration: any name defines one.
    pub group: String,
    pub maturity: Maturity,
    pub tools: Vec<ToolId>,
}

impl Ability {
    /// Parses an ability from JSON or TOML `text`. `built_in_tools` lists the valid names of tools without an owner.
    pub fn parse(text: &str, built_in_tools: &[&str]) -> Result<Self> {
        let expected = format!("{}, mcp__SERVER__TOOL or plugin__PLUGIN__TOOL", text::join_with_commas(built_in_tools));
        fields::parse_document(text, |root| {
            let [label, description, group] =
                ["label", "description", "group"].map(|key| root.get_field(key).read_string());
            let maturity =
                root.get_field("maturity").read_optional(|it| it.read_enum("\"stable\", \"beta\" or \"experimental\""));
            let read_tool_id = |tool: &Field<'_>| {
                tool.read_required(&expected, |name| ToolId::parse(name.as_str()?.trim(), built_in_tools))
            };
            let tools = root.get_field("tools").read_list(read_tool_id)?;
            let group = text::summarize(&group?.to_lowercase(), 40);
            let maturity = maturity.unwrap_or_default();
            Some(Self { label: label?, description: description?, group, maturity, tools })
        })
    }
}

/// The identifier of one tool, or of all tools of one owner. It uses Claude Code's format, so that the same hook
/// matchers apply.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct ToolId {
    /// The MCP server or plugin that provides the tool, or `None` for a built-in tool.
    pub owner: Option<PackageId>,
    pub name: String,
}

impl ToolId {
    pub fn new_built_in(name: &str) -> Self {
        Self { owner: None, name: name.to_owned() }
    }

    pub fn with_owner(owner: PackageId, name: &str) -> Self {
        Self { owner: Some(owner), name: name.to_owned() }
    }

    pub fn new_wildcard(owner: PackageId) -> Self {
        Self::with_owner(owner, WILDCARD)
    }

    fn parse(input: &str, built_in_tools: &[&str]) -> Option<Self> {
        let Some((kind, rest)) = input.split_once("__") else {
            return built_in_tools
                .iter()
                .find(|name| name.eq_ignore_ascii_case(input))
                .map(|name| Self::new_built_in(name));
        };
        let kind =
            [Kind::Mcp, Kind::Plugin].into_iter().find(|candidate| candidate.as_str().eq_ignore_ascii_case(kind))?;
        let (owner, name) = rest.split_once("__").unwrap_or((rest, WILDCARD));
        Some(Self::with_owner(PackageId { kind, name: owner.parse().ok()? }, name))
    }

    /// Returns `true` if `self` equals `tool`, or is the wildcard for the owner of `tool`.
    pub fn matches(&self, tool: &Self) -> bool {
        self.owner == tool.owner && (self.name == WILDCARD || self.name == tool.name)
    }
}

impl fmt::Display for ToolId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(PackageId { kind, name }) = &self.owner {
            write!(f, "{kind}__{name}__")?;
        }
        f.write_str(&self.name)
    }
}

impl Serialize for ToolId {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Permission to use an ability, written as `ABILITY[:AGENT]`. `ABILITY` can also be `mcp:NAME` or `plugin:NAME`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grant {
    /// The lowercase ability id.
    pub ability: String,
    /// The label or one-based number of a participant. `None` selects every participant.
    pub participant: Option<String>,
}

impl FromStr for Grant {
    type Err = InvalidGrant;

    fn from_str(input: &str) -> Result<Self, Self::Err> {
        let input = input.trim();
        let prefix_length = input.len() - Kind::split_prefix(&input.to_ascii_lowercase()).1.len();
        let (ability, participant) = match input[prefix_length..].split_once(':') {
            Some((name, participant)) => (&input[..prefix_length + name.len()], Some(participant.trim())),
            None => (input, None),
        };
        if ability.len() == prefix_length || participant == Some("") {
            return Err(InvalidGrant { input: input.to_owned() });
        }
        Ok(Self { ability: ability.trim().to_lowercase(), participant: participant.map(str::to_owned) })
    }
}

impl fmt::Display for Grant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.ability)?;
        if let Some(participant) = &self.participant {
            write!(f, ":{participant}")?;
        }
        Ok(())
    }
}

serde_as_string!(Grant);

/// A `--grant` value that cannot be parsed.
#[derive(Debug, thiserror::Error)]
#[error("`{input}` is not of the form ABILITY or ABILITY:AGENT")]
pub struct InvalidGrant {
    pub input: String,
}

impl Diagnostic for InvalidGrant {
    fn code(&self) -> Code {
        Code::Usage
    }
}
