//! Records the turns of a session, and decides which participant is next or why the session ends.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use waggle_types::error::Exit;

use crate::verdict::mentions_failure;
use crate::{DialogueConfig, ParticipantConfig, SessionPlan, StopPolicy, Verdict};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    pub text: String,
    pub verdict: Verdict,
    /// The paths of the files that changed during this turn.
    #[serde(rename = "changed")]
    pub changed_files: BTreeSet<String>,
    /// Whether the model reached its output token limit before it finished the response.
    pub truncated: bool,
}

impl Turn {
    pub fn from_text(text: impl Into<String>) -> Self {
        let text = text.into();
        Self { verdict: Verdict::from_text(&text), text, ..Self::default() }
    }

    fn is_empty(&self) -> bool {
        self.text.trim().is_empty() && self.changed_files.is_empty()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Pass,
    Fail,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum EndReason {
    Consensus(Outcome),
    /// A workflow finished its last step. The value is the last verdict that any step gave.
    Completed(Option<Outcome>),
    TurnLimit(StopPolicy),
    /// A budget is exhausted. The value is a message that names the budget.
    BudgetExhausted(String),
    Error(String),
    UserStop,
}

impl EndReason {
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::Consensus(_) => "consensus",
            Self::Completed(_) => "completed",
            Self::TurnLimit(_) => "turn-limit",
            Self::BudgetExhausted(_) => "budget",
            Self::Error(_) => "terminal-error",
            Self::UserStop => "user-stop",
        }
    }

    pub fn get_exit_code(&self) -> Exit {
        match self {
            Self::Consensus(Outcome::Fail) | Self::Completed(Some(Outcome::Fail)) => Exit::FailVerdict,
            Self::Consensus(Outcome::Pass) | Self::Completed(_) | Self::TurnLimit(StopPolicy::UserStop) => {
                Exit::Success
            }
            Self::TurnLimit(StopPolicy::Consensus) | Self::BudgetExhausted(_) => Exit::NoConsensus,
            Self::Error(_) | Self::UserStop => Exit::Failure,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Decision {
    /// The participant with this index takes the next turn.
    Next(usize),
    End(EndReason),
}

#[derive(Debug, Clone)]
pub struct Session {
    pub plan: SessionPlan,
    pub task: String,
    /// The maximum total number of turns in a dialogue.
    pub turn_limit: usize,
    turns: Vec<Turn>,
    /// The messages that the user added, each paired with the number of turns that precede it.
    pub(crate) user_messages: Vec<(usize, String)>,
}

impl Session {
    pub fn new(plan: SessionPlan, task: String) -> Self {
        Self { turn_limit: plan.max_turns(), plan, task, turns: Vec::new(), user_messages: Vec::new() }
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Returns the index of the participant that takes the turn with the zero-based index `turn`.
    pub fn get_participant_index(&self, turn: usize) -> usize {
        turn.checked_rem(self.plan.participants().len()).unwrap_or(0)
    }

    /// Returns each recorded turn with the participant that took it.
    pub fn iter_turns_with_participants(&self) -> impl Iterator<Item = (&ParticipantConfig, &Turn)> {
        self.plan.participants().iter().cycle().zip(&self.turns)
    }

    pub fn record_turn(&mut self, turn: Turn) {
        self.turns.push(turn);
    }

    /// Appends the user message `text`. Earlier verdicts no longer count toward consensus.
    pub fn add_user_message(&mut self, text: String) {
        self.user_messages.push((self.turns.len(), text));
    }

    /// Returns the reason why `turn` cannot be recorded, or `None` if it is valid. A rejected turn remains pending.
    pub fn get_turn_error(&self, turn: &Turn) -> Option<&'static str> {
        match self.plan {
            SessionPlan::Workflow { .. } if turn.is_empty() => Some("the response is empty"),
            SessionPlan::Workflow { .. } if turn.truncated => {
                Some("the response was truncated at the model's output limit")
            }
            SessionPlan::Dialogue(_) if turn.is_empty() && self.turns.last().is_some_and(Turn::is_empty) => {
                Some("the response is empty for the second consecutive turn")
            }
            _ => None,
        }
    }

    pub fn decide_next(&self) -> Decision {
        let turn_count = self.turns.len();
        Decision::End(match self.plan {
            SessionPlan::Workflow { ref steps } if turn_count >= steps.len() => {
                EndReason::Completed(self.find_last_outcome())
            }
            SessionPlan::Dialogue(DialogueConfig { stop_policy: StopPolicy::Consensus, .. })
                if let Some(outcome) = self.find_consensus() =>
            {
                EndReason::Consensus(outcome)
            }
            SessionPlan::Dialogue(DialogueConfig { stop_policy: stop, .. }) if turn_count >= self.turn_limit => {
                EndReason::TurnLimit(stop)
            }
            _ => return Decision::Next(self.get_participant_index(turn_count)),
        })
    }

    fn find_last_outcome(&self) -> Option<Outcome> {
        self.turns.iter().rev().find_map(|turn| match turn.verdict {
            Verdict::Pass => Some(Outcome::Pass),
            Verdict::Fail => Some(Outcome::Fail),
            Verdict::Open => mentions_failure(&turn.text).then_some(Outcome::Fail),
        })
    }

    /// Returns the verdict that the last two turns share, if both follow the last user message. Returns `None` if the
    /// second turn changed a file, because the other participant has not reviewed that change.
    pub(crate) fn find_consensus(&self) -> Option<Outcome> {
        let start_index = self.user_messages.last().map_or(0, |(turns, _)| *turns);
        let [first, second] = self.turns.get(start_index..)?.last_chunk()?;
        match (first.verdict, second.verdict) {
            _ if !second.changed_files.is_empty() => None,
            (Verdict::Pass, Verdict::Pass) => Some(Outcome::Pass),
            (Verdict::Fail, Verdict::Fail) => Some(Outcome::Fail),
            _ => None,
        }
    }
}
