//! The state machine of a run: turn order, prompt construction and stop conditions. This crate performs no I/O.
//!
//! ```
//! use waggle_session::{Decision, EndReason, Outcome, Preset, Session, Turn};
//!
//! let preset = Preset::parse_dialogue(
//!     r#"{
//!         "mode": "sequential",
//!         "agents": [
//!             {"label": "Author", "model": "$inherit", "roleDescription": "Review", "color": "blue"},
//!             {"label": "Critic", "model": "$inherit", "roleDescription": "Review", "color": "blue"}
//!         ],
//!         "stop": {"primary": "consensus", "maxTurnsSafety": 4}
//!     }"#,
//! )?;
//! let mut session = Session::new(preset.plan, "Is this sound?".to_owned());
//! session.record_turn(Turn::from_text("It is.\nVERDICT: PASS"));
//! assert_eq!(session.decide_next(), Decision::Next(1));
//! session.record_turn(Turn::from_text("**Verdict: pass**"));
//! assert_eq!(session.decide_next(), Decision::End(EndReason::Consensus(Outcome::Pass)));
//! # Ok::<(), waggle_types::Error>(())
//! ```

mod ability;
mod budget;
mod command;
mod fields;
mod model;
mod plan;
mod prompt;
mod state;
mod summary;
pub mod truncation;
mod verdict;

pub use ability::{Ability, Grant, Maturity, ToolId};
pub use budget::{Budget, Usage};
pub use command::{CommandTarget, ConflictingFrontmatter, SlashCommand};
pub use fields::DocumentError;
pub use model::ModelId;
pub use plan::{Color, DialogueConfig, MAX_TURNS, ParticipantConfig, Preset, SessionPlan, StopPolicy};
pub use prompt::{Message, Prompt, SkillPromptEntry, SystemPromptContext};
pub use state::{Decision, EndReason, Outcome, Session, Turn};
pub use summary::DialogueSummary;
pub use verdict::{Verdict, find_labeled_values};
