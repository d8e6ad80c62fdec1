//! Defines the participants of a run and their turn order, and parses them from preset and workflow files.

use serde::{Deserialize, Serialize};
use waggle_types::error::Result;

use crate::fields::Field;
use crate::{Grant, ModelId, fields};

pub const MAX_TURNS: usize = 100;
const INHERIT_MODEL: &str = "$inherit";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    Blue,
    Amber,
    Emerald,
    Violet,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ParticipantConfig {
    /// The display name, which is non-blank and unique in the plan.
    pub label: String,
    /// The participant's model. `None` inherits the model of the run.
    pub model: Option<ModelId>,
    pub role: String,
    pub color: Color,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StopPolicy {
    Consensus,
    UserStop,
}

/// The configuration of a dialogue, in which two participants alternate turns.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct DialogueConfig {
    #[serde(rename = "agents")]
    pub participants: [ParticipantConfig; 2],
    #[serde(rename = "stop")]
    pub stop_policy: StopPolicy,
    /// The maximum number of individual turns, not of rounds.
    pub max_turns: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum SessionPlan {
    Dialogue(DialogueConfig),
    /// Each step takes one turn, in order.
    Workflow {
        steps: Vec<ParticipantConfig>,
    },
}

/// The parsed content of a preset or workflow file.
#[derive(Debug, Clone)]
pub struct Preset {
    pub description: String,
    pub plan: SessionPlan,
    /// The abilities that the file requests. Only the user can grant them.
    pub requested_grants: Vec<Grant>,
}

impl SessionPlan {
    pub fn participants(&self) -> &[ParticipantConfig] {
        match self {
            Self::Dialogue(config) => &config.participants,
            Self::Workflow { steps } => steps,
        }
    }

    pub fn max_turns(&self) -> usize {
        match self {
            Self::Dialogue(config) => config.max_turns,
            Self::Workflow { steps } => steps.len(),
        }
    }
}

impl DialogueConfig {
    fn from_field(root: &Field<'_>) -> Option<Self> {
        // A preset that OpenWaggle saved nests these fields under `config`.
        let nested_config = root.get_field("config");
        let root =
            if nested_config.is_present() && !root.get_field("agents").is_present() { &nested_config } else { root };
        let mode = root
            .get_field("mode")
            .read_required("\"sequential\"", |mode| mode.as_str()?.eq_ignore_ascii_case("sequential").then_some(()));
        let list_field = root.get_field("agents");
        if let Some(count) = list_field.get_list_length().filter(|count| *count != 2) {
            list_field.record_error::<()>(format_args!("must contain exactly 2 agents, not {count}"));
        }
        let participants = list_field.read_list(read_participant);
        let stop = root.get_field("stop");
        let stop = stop.read_table()?;
        let stop_policy = stop.get_field("primary").read_enum("\"consensus\" or \"user-stop\"");
        let max_turns = stop.get_field("maxTurnsSafety").read_required("an integer from 1 to 100", |number| {
            (1..=MAX_TURNS).find(|turns| number.as_f64() == Some(*turns as f64))
        });
        mode?;
        Some(Self {
            participants: deduplicate_labels(participants?).try_into().ok()?,
            stop_policy: stop_policy?,
            max_turns: max_turns?,
        })
    }
}

impl Preset {
    /// Parses a preset in OpenWaggle's JSON format or its TOML equivalent. Unknown keys are ignored, as in OpenWaggle.
    pub fn parse_dialogue(text: &str) -> Result<Self> {
        Self::parse(text, |root| DialogueConfig::from_field(root).map(SessionPlan::Dialogue))
    }

    pub fn parse_workflow(text: &str) -> Result<Self> {
        const COLORS: [Color; 4] = [Color::Blue, Color::Amber, Color::Emerald, Color::Violet];
        Self::parse(text, |root| {
            let list_field = root.get_field("steps");
            let steps = deduplicate_labels(list_field.read_list(read_step)?);
            if !(1..=MAX_TURNS).contains(&steps.len()) {
                return list_field.record_error("must contain from 1 to 100 steps");
            }
            let steps = steps
                .into_iter()
                .zip(COLORS.into_iter().cycle())
                .map(|(step, color)| ParticipantConfig { color, ..step });
            Some(SessionPlan::Workflow { steps: steps.collect() })
        })
    }

    fn parse(text: &str, read_plan: impl FnOnce(&Field<'_>) -> Option<SessionPlan>) -> Result<Self> {
        fields::parse_document(text, |root| {
            let description = root.get_field("description").read_optional(Field::read_string).unwrap_or_default();
            let read_grant =
                |item: &Field<'_>| item.read_required("ABILITY or ABILITY:AGENT", |it| it.as_str()?.parse().ok());
            let requested_grants = root
                .get_field("abilities")
                .read_optional(|list_field| list_field.read_list(read_grant))
                .unwrap_or_default();
            Some(Self { description, plan: read_plan(&root)?, requested_grants })
        })
    }
}

fn read_participant(participant: &Field<'_>) -> Option<ParticipantConfig> {
    participant.read_table()?;
    let label = participant.get_field("label").read_string();
    let model = read_model(&participant.get_field("model"));
    let role = participant.get_field("roleDescription").read_string();
    let color = participant.get_field("color").read_enum("\"blue\", \"amber\", \"emerald\" or \"violet\"");
    Some(ParticipantConfig { label: label?, model: model?, role: role?, color: color? })
}

fn read_step(step: &Field<'_>) -> Option<ParticipantConfig> {
    step.read_table()?;
    let label = step.get_field("label").read_string();
    let role = step.get_field("role").read_string();
    let model = step.get_field("model").read_optional(read_model).flatten();
    Some(ParticipantConfig { label: label?, model, role: role?, color: Color::Blue })
}

/// Returns `Some(None)` for `$inherit`, and `None` if `model` is missing or invalid.
fn read_model(model: &Field<'_>) -> Option<Option<ModelId>> {
    model.read_required("\"$inherit\" or \"PROVIDER/MODEL\"", |model| match model.as_str()? {
        input if input.eq_ignore_ascii_case(INHERIT_MODEL) => Some(None),
        input => input.parse().ok().map(Some),
    })
}

/// Makes every label non-blank and unique. The file format allows blank and duplicate labels, but grants and prompts
/// identify participants by label.
fn deduplicate_labels(mut participants: Vec<ParticipantConfig>) -> Vec<ParticipantConfig> {
    let mut used_labels = std::collections::HashSet::new();
    for (number, ParticipantConfig { label, .. }) in (1..).zip(&mut participants) {
        *label = if label.trim().is_empty() { format!("Agent {number}") } else { label.trim().to_owned() };
        while !used_labels.insert(label.to_lowercase()) {
            *label = format!("{label} {number}");
        }
    }
    participants
}

impl Grant {
    pub fn applies_to(&self, participant_index: usize, participant: &ParticipantConfig) -> bool {
        let matches_participant = |input: &String| {
            input.to_lowercase() == participant.label.to_lowercase() || input.parse() == Ok(participant_index + 1)
        };
        self.participant.as_ref().is_none_or(matches_participant)
    }
}
