use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// The resource limits of one run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Budget {
    /// The maximum number of input and output tokens. Cached input tokens cost little and are not counted.
    pub tokens: u64,
    pub seconds: u64,
    pub tool_calls: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { tokens: 2_000_000, seconds: 30 * 60, tool_calls: 200 }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    pub input_tokens: u64,
    /// The part of `input_tokens` that the provider served from its cache.
    pub cached_tokens: u64,
    pub output_tokens: u64,
    pub tool_calls: u64,
}

impl Budget {
    pub fn allows_request(&self, usage: Usage) -> bool {
        usage.input_tokens.saturating_sub(usage.cached_tokens).saturating_add(usage.output_tokens) < self.tokens
    }

    pub fn allows_tool_call(&self, usage: Usage) -> bool {
        usage.tool_calls < self.tool_calls
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.input_tokens = self.input_tokens.saturating_add(other.input_tokens);
        self.cached_tokens = self.cached_tokens.saturating_add(other.cached_tokens);
        self.output_tokens = self.output_tokens.saturating_add(other.output_tokens);
        self.tool_calls = self.tool_calls.saturating_add(other.tool_calls);
    }
}
