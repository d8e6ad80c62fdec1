//! `waggle audit log`: reads and filters the audit log.

use std::collections::VecDeque;

use jiff::civil::{Date, Time};
use jiff::tz::Offset;
use jiff::{Span, Timestamp};
use serde::Serialize;
use waggle_core::Context;
use waggle_core::audit_log::{AuditAction, AuditEvent, ChainBreak};
use waggle_gate::Approval;
use waggle_types::error::{Annotate, Code, Result};

use crate::error::CodeExt;

#[derive(Debug, Default)]
pub(crate) struct LogFilter {
    pub package: Option<String>,
    pub action: Option<AuditAction>,
    pub only_overrides: bool,
    pub since: Option<String>,
    pub until: Option<String>,
    pub limit: Option<usize>,
}

#[derive(Serialize)]
pub(crate) struct LogReport {
    /// The matching events, newest first.
    pub events: Vec<AuditEvent>,
    /// The number of matching events before `limit` is applied.
    pub total: usize,
    /// Whether the hash chain is valid.
    pub intact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub broken: Option<ChainBreak>,
    pub path: String,
}

pub(crate) fn read_audit_log(context: &Context<'_>, filter: &LogFilter) -> Result<LogReport> {
    let since = filter.since.as_deref().map(|text| parse_time_bound(text, Time::MIN)).transpose()?;
    let until = filter.until.as_deref().map(|text| parse_time_bound(text, Time::MAX)).transpose()?;
    let package = filter.package.as_deref().map(str::to_lowercase);
    let mut events = VecDeque::new();
    let mut total = 0;
    let audit_log = context.get_audit_log();
    let broken = audit_log.read_events(|event| {
        if package.as_ref().is_none_or(|package| *package == event.package)
            && filter.action.is_none_or(|action| action == event.action)
            && (!filter.only_overrides || event.approval == Approval::ForceOverride)
            && since.is_none_or(|since| event.time >= since)
            && until.is_none_or(|until| event.time <= until)
        {
            total += 1;
            events.push_front(event);
            events.truncate(filter.limit.unwrap_or(usize::MAX));
        }
    })?;
    Ok(LogReport {
        events: events.into(),
        total,
        intact: broken.is_none(),
        broken,
        path: context.home.abbreviate_path(&audit_log.path),
    })
}

/// Parses `text` as a timestamp, as a date at `time_of_day` in UTC, or as a duration before the current time.
fn parse_time_bound(text: &str, time_of_day: Time) -> Result<Timestamp> {
    let to_utc_timestamp = |datetime| Offset::UTC.to_timestamp(datetime).ok();
    let parse_date = || to_utc_timestamp(text.parse::<Date>().ok()?.to_datetime(time_of_day));
    let parse_duration = || {
        to_utc_timestamp(Offset::UTC.to_datetime(Timestamp::now()).checked_sub(text.parse::<Span>().ok()?.abs()).ok()?)
    };
    text.parse().ok().or_else(parse_date).or_else(parse_duration).ok_or_else(|| {
        Code::Usage
            .error(format!("`{text}` is not a valid date, timestamp or duration"))
            .with_hint("use a date (2030-01-31), a timestamp (2030-01-31T12:00:00Z) or a duration (7d)")
    })
}
