//! Summarizes a dialogue from the `AGREED:`, `DISPUTED:` and `OPEN:` lines of its last two turns. No model is called,
//! so the summary cannot contain fabricated points.

use serde::{Deserialize, Serialize};
use waggle_types::text;

use crate::{Outcome, Session, SessionPlan, Turn, Verdict, find_labeled_values};

const MAX_POINT_LENGTH: usize = 400;
const MAX_POINTS_PER_TURN: usize = 20;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DialogueSummary {
    pub agreed: Vec<String>,
    pub disputed: Vec<String>,
    pub open: Vec<String>,
}

impl DialogueSummary {
    pub fn from_session(session: &Session) -> Self {
        let SessionPlan::Dialogue(_) = session.plan else { return Self::default() };
        let last_turns: Vec<_> =
            session.iter_turns_with_participants().skip(session.turns().len().saturating_sub(2)).collect();
        let collect_points = |label| {
            let mut points: Vec<String> = Vec::new();
            for point in
                last_turns.iter().flat_map(|(_, turn)| find_labeled_values(&turn.text, label).take(MAX_POINTS_PER_TURN))
            {
                let is_placeholder =
                    matches!(&*point.trim_end_matches('.').to_lowercase(), "" | "none" | "nothing" | "n/a");
                let point = text::summarize(point, MAX_POINT_LENGTH);
                if !is_placeholder && !points.iter().any(|existing| existing.eq_ignore_ascii_case(&point)) {
                    points.push(point);
                }
            }
            points
        };
        let mut summary = Self {
            agreed: collect_points("agreed"),
            disputed: collect_points("disputed"),
            open: collect_points("open"),
        };
        let positions =
            last_turns.iter().map(|(participant, turn)| format!("{}: {}", participant.label, format_position(turn)));
        let has_verdict = |verdict| last_turns.iter().any(|(_, turn)| turn.verdict == verdict);
        match session.find_consensus() {
            Some(Outcome::Pass) => summary.agreed.insert(0, "The work stands.".to_owned()),
            Some(Outcome::Fail) => summary.agreed.insert(0, "The work does not stand.".to_owned()),
            None if has_verdict(Verdict::Pass) && has_verdict(Verdict::Fail) => summary.disputed.extend(positions),
            None if summary.open.is_empty() => summary.open.extend(positions),
            None => {}
        }
        summary
    }

    pub fn get_sections(&self) -> [(&'static str, &[String]); 3] {
        [("Agreed", &self.agreed), ("Disputed", &self.disputed), ("Left open", &self.open)]
    }
}

/// Returns the verdict of `turn`, followed by its first paragraph without verdict lines.
fn format_position(turn: &Turn) -> String {
    let first_paragraph = turn.text.trim().split("\n\n").next().unwrap_or_default();
    let lines: Vec<_> =
        first_paragraph.lines().filter(|line| find_labeled_values(line, "verdict").next().is_none()).collect();
    format!("{}. {}", turn.verdict.as_str(), text::summarize(&lines.join(" "), MAX_POINT_LENGTH)).trim_end().to_owned()
}
