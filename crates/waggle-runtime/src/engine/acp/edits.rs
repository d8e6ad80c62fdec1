//! Finds the edits of a turn that no grant covers.

use std::collections::BTreeSet;
use std::path::PathBuf;

use agent_client_protocol::v1::schema::ToolCallStatus;
use waggle_sys as sys;
use waggle_types::error::Result;

use super::error::AcpError;
use super::recovery::RecoveryPoint;
use super::tool_calls::ToolCalls;
use crate::engine::Tool;
use crate::engine::state::RunState;

/// Fails if `tools` do not permit a change since `recovery_point` or an edit that `tool_calls` report as completed.
/// The previous content of those files is backed up first.
pub(super) fn check_edits(
    state: &RunState<'_>,
    tools: &[Tool],
    recovery_point: &RecoveryPoint,
    tool_calls: &ToolCalls,
) -> Result<()> {
    let guard = &state.tool_executor.guard;
    let has_tool = |name| tools.iter().any(|tool| tool.name == name);
    let list_calls =
        |name| tool_calls.iter().filter(move |call| call.get_equivalent_tool() == Some(name) && !call.is_refused);
    let changes = recovery_point.list_changes(guard);
    // A shell command can write to any file, and the user accepted that by granting `Bash`.
    let ran_command = has_tool("Bash") && list_calls("Bash").next().is_some();
    let reported_edits = list_calls("Edit")
        .filter(|call| call.status == ToolCallStatus::Completed)
        .flat_map(|call| call.list_paths().chain(call.list_paths().next().is_none().then_some("a file")));
    let edited_paths =
        changes.into_iter().filter(|_| !ran_command).chain(reported_edits.map(|path| guard.root.join(path)));
    let has_edit_grant = has_tool("Edit");
    // An ignored file that the agent deleted is writable again, so it is checked by its earlier state.
    let is_granted = |path: &PathBuf| {
        has_edit_grant && guard.resolve_writable_path(&sys::to_slash_string(path)).is_ok() && !guard.was_private(path)
    };
    let ungranted_paths: BTreeSet<_> = edited_paths.filter(|path| !is_granted(path)).collect();
    if ungranted_paths.is_empty() {
        return Ok(());
    }
    let paths = ungranted_paths.iter().map(|path| guard.format_path(path)).collect();
    let backup_details = recovery_point.back_up_files(guard, &ungranted_paths, &state.reporter.transcript.id)?;
    Err(AcpError::UngrantedEdits { paths, has_edit_grant, backup_details }.into())
}
