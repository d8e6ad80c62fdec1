//! Bounds the stack depth and the running time of the analysis.
//!
//! Each function is analyzed once for free. All further work consumes fuel, of which a package has an amount that is
//! proportional to the size of its code, so the running time is linear.

use std::borrow::Cow;

use super::TaintAnalyzer;
use super::text::{BoundedText, MAX_PREFIX_BYTES};
use super::value::Value;
use crate::rules::rule;

/// The maximum number of nested nodes, across calls and evaluated strings.
const MAX_DEPTH: usize = 10_000;
/// The number of nodes that may be evaluated again in any package.
const BASE_FUEL: usize = 400_000;
/// The fuel that each byte of code adds.
const FUEL_PER_CODE_BYTE: usize = 3;

/// The number of bytes of text whose processing costs as much as evaluating one node.
const BYTES_PER_FUEL: usize = 2;
/// The divisor of the base fuel and of the code size that gives the fuel for precision alone.
const OPTIONAL_FUEL_DIVISOR: usize = 16;

#[derive(Default)]
pub(super) struct Limits {
    pub depth: usize,
    /// Whether the code that is being evaluated was evaluated before.
    pub is_repeating: bool,
    initial_fuel: usize,
    optional_fuel: usize,
    spent_fuel: usize,
    is_reported: bool,
}

impl Limits {
    pub(super) fn for_code_size(byte_count: usize) -> Self {
        Self {
            initial_fuel: BASE_FUEL + FUEL_PER_CODE_BYTE * byte_count,
            optional_fuel: (BASE_FUEL + byte_count) / OPTIONAL_FUEL_DIVISOR,
            ..Self::default()
        }
    }

    pub(super) fn consume_fuel(&mut self, node_count: usize) {
        self.spent_fuel = self.spent_fuel.saturating_add(node_count);
    }

    pub(super) fn is_too_deep(&self) -> bool {
        self.depth > MAX_DEPTH
    }

    pub(super) fn has_fuel(&self) -> bool {
        self.spent_fuel < self.initial_fuel && !self.is_too_deep()
    }

    /// Returns `true` if there is fuel for work that has a sound approximation.
    pub(super) fn has_optional_fuel(&self) -> bool {
        self.spent_fuel < self.optional_fuel && !self.is_too_deep()
    }

    /// Consumes the fuel to process `byte_count` bytes of text. Returns `false` if there is not enough.
    pub(super) fn consume_text(&mut self, byte_count: usize) -> bool {
        let is_affordable = self.spent_fuel.saturating_add(byte_count / BYTES_PER_FUEL) < self.initial_fuel;
        if is_affordable {
            self.consume_fuel(byte_count / BYTES_PER_FUEL + 1);
        }
        is_affordable
    }
}

impl TaintAnalyzer<'_> {
    /// Reports that code was not analyzed, at most once per package.
    pub(super) fn report_limit_exceeded(&mut self) {
        // Text that only resembles a command can be downgraded, so it must not use up the one finding.
        let is_first = !self.limits.is_reported;
        self.limits.is_reported |= self.location.execution_context.is_executed();
        if is_first {
            self.report_finding(rule!("unreadable-code"));
        }
    }

    /// Runs `analyze`, which evaluates code again and so consumes fuel.
    pub(super) fn repeat_analysis<T>(&mut self, analyze: impl FnOnce(&mut Self) -> T) -> T {
        let was_repeating = std::mem::replace(&mut self.limits.is_repeating, true);
        let result = analyze(self);
        self.limits.is_repeating = was_repeating;
        result
    }

    /// Returns the full text of `code`, which is about to be executed. If it is truncated or the fuel is exhausted,
    /// reports that and returns only its prefix.
    pub(super) fn get_full_text<'t>(&mut self, code: &'t BoundedText) -> Cow<'t, str> {
        code.to_full_text(|length| self.limits.consume_text(length)).unwrap_or_else(|| {
            self.report_limit_exceeded();
            Cow::Borrowed(code)
        })
    }

    /// Applies `transform` to the full `text`, or to its prefix if the full text is unavailable. The text may be plain
    /// data, so truncation is reported only if the result is executed.
    pub(super) fn transform_text(&mut self, text: &BoundedText, transform: impl FnOnce(&str) -> Value) -> Value {
        match text.to_full_text(|length| self.limits.consume_text(length)) {
            Some(full_text) => transform(&full_text),
            None => {
                let transformed_prefix = transform(text);
                Value { text: transformed_prefix.text.into_truncated(), ..transformed_prefix }
            }
        }
    }

    /// Returns `text` with each `from` replaced by `to`. If an input is truncated or the fuel is exhausted, returns
    /// `text` marked as truncated, which is reported only if it is executed.
    pub(super) fn replace_text(&mut self, text: &BoundedText, from: &str, to: &BoundedText) -> BoundedText {
        let mut consume_text = |length| length <= MAX_PREFIX_BYTES || self.limits.consume_text(length);
        let mut try_replace = || {
            let full_text = text.to_full_text(&mut consume_text)?;
            let match_count = full_text.matches(from).count();
            let to = if match_count == 0 { Cow::default() } else { to.to_full_text(&mut consume_text)? };
            consume_text(match_count.saturating_mul(to.len()))
                .then(|| BoundedText::from(&*full_text.replace(from, &to)))
        };
        try_replace().unwrap_or_else(|| text.clone().into_truncated())
    }
}
