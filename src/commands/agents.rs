use waggle_types::error::{Exit, Result};

use super::Invocation;
use crate::ops::agents;
use crate::ops::agents::{AgentList, AgentRow};
use crate::output::{Line, Render, TextBuffer, style};

pub(super) fn run(invocation: &Invocation<'_>) -> Result<Exit> {
    invocation.print_report(agents::list_agents(&invocation.context))
}

impl Render for AgentList {
    fn render(&self, output: &mut TextBuffer) {
        let format_row = |agent: &AgentRow| {
            let state = match agent {
                AgentRow { is_configured: true, .. } => Line::new(style::SUCCESS, "configured"),
                AgentRow { detected: true, .. } => Line::new(style::WARNING, "detected"),
                _ => Line::default(),
            };
            vec![
                Line::new(style::BOLD, agent.name),
                state,
                Line::plain(agent.title),
                Line::new(style::DIM, agent.path.as_deref().unwrap_or("-")),
                Line::new(style::DIM, agent.servers.as_deref().unwrap_or_default()),
            ]
        };
        output.write_table_with_headers(
            0,
            &["Agent", "State", "Title", "Skills", "Servers"],
            self.agents.iter().map(format_row),
        );
    }
}
