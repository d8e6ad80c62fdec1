//! The events of a run. `--json` prints them and transcripts store them, so their serialized names must not change.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use waggle_session::{Color, DialogueSummary, Grant, ModelId, Outcome, SessionPlan, Turn, Usage};
use waggle_types::error::Exit;
use waggle_types::package::Digest;

/// An event of a run. A `turn` field is a 1-based turn number, and an `agent` field is a participant's label.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    /// The run started or was resumed.
    #[serde(rename = "start")]
    RunStart(RunStart),
    TurnStart {
        turn: usize,
        agent: String,
        model: ModelId,
        color: Color,
    },
    /// A chunk of a streamed response. Transcripts omit this event, because `TurnEnd` contains the full text.
    Text {
        turn: usize,
        text: String,
    },
    ToolCall {
        turn: usize,
        agent: String,
        tool: String,
        arguments: Value,
    },
    ToolResult {
        turn: usize,
        tool: String,
        is_error: bool,
        text: String,
    },
    Hook {
        time: Timestamp,
        hook: String,
        command: String,
        denied: bool,
        message: Option<String>,
    },
    Retry {
        cause: String,
        seconds: f64,
    },
    /// Content was truncated to fit the model's context window or output limit.
    #[serde(rename = "cut")]
    Truncation {
        #[serde(rename = "what")]
        subject: String,
    },
    FileChange {
        turn: usize,
        agent: String,
        path: String,
    },
    FileConflict {
        turn: usize,
        path: String,
        previous_agent: String,
        current_agent: String,
    },
    TurnEnd {
        turn: usize,
        agent: String,
        #[serde(flatten)]
        content: Turn,
        usage: Usage,
    },
    #[serde(rename = "end")]
    RunEnd(RunEnd),
}

/// The configuration with which a run started or was resumed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RunStart {
    /// The version of the transcript format.
    pub version: u64,
    pub id: String,
    pub time: Timestamp,
    pub workspace: String,
    /// The name of the preset, workflow or config file.
    pub name: String,
    pub plan: SessionPlan,
    #[serde(rename = "limit")]
    pub turn_limit: usize,
    /// The default model, for participants that do not specify one.
    pub model: Option<ModelId>,
    /// The grants given on the command line.
    pub grants: Vec<Grant>,
    /// The task or, for a resumed run, the user's follow-up message, which may be empty.
    pub task: String,
    /// The digests of the skills, plugins and MCP servers that the run uses.
    pub digests: BTreeMap<String, Digest>,
}

/// The final report of a run.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RunEnd {
    pub reason: String,
    pub outcome: Option<Outcome>,
    #[serde(rename = "turns")]
    pub turn_count: usize,
    /// The error message, or a description of the exhausted budget.
    pub message: Option<String>,
    pub hint: Option<String>,
    pub summary: DialogueSummary,
    /// The response of the last step, if the run is a completed workflow.
    pub result: Option<String>,
    pub usage: Vec<ParticipantUsage>,
    pub id: String,
    #[serde(rename = "transcript")]
    pub transcript_path: String,
    pub exit: Exit,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ParticipantUsage {
    pub agent: String,
    pub model: ModelId,
    #[serde(flatten)]
    pub usage: Usage,
}

impl RunEnd {
    pub fn format_headline(&self) -> String {
        let turns = waggle_types::text::format_count(self.turn_count, "turn");
        match (&*self.reason, self.outcome) {
            ("completed", Some(Outcome::Fail)) => {
                format!("Completed {}: FAIL", waggle_types::text::format_count(self.turn_count, "step"))
            }
            ("completed", _) => format!("Completed {}", waggle_types::text::format_count(self.turn_count, "step")),
            (_, Some(Outcome::Pass)) => format!("Consensus: PASS, after {turns}"),
            (_, Some(Outcome::Fail)) => format!("Consensus: FAIL, after {turns}"),
            (reason, _) => format!("Stopped after {turns}: {reason}"),
        }
    }
}
