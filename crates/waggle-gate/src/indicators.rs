//! Finds substrings that indicate a command worth parsing, in text that is not marked as code.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

/// The indicators, separated by commas. Each must be at least three bytes long for the search to be fast.
const COMMAND_INDICATORS: &str = "curl ,wget ,nc ,ncat ,socat ,scp ,rsync ,rm -,shred ,-delete,dd if,base64 ,xxd ,unzip -P,/dev/tcp,>> ,>>~,>>$,>>\",> ~,tee ,crontab,\
    schtasks,iex,IEX,iwr ,irm ,Invoke-,eval ,sh -c,python -c,python3 -c,node -e,powershell ,| sh,| bash,|sh,|bash,cat ~,printenv, !`,\t!`,\n!`";

static INDICATOR_MATCHER: LazyLock<AhoCorasick> = LazyLock::new(|| {
    AhoCorasick::builder()
        .match_kind(MatchKind::LeftmostFirst)
        .build(COMMAND_INDICATORS.split(','))
        .expect("the indicators are within the automaton size limit")
});

pub(crate) fn has_command_indicator(text: &str) -> bool {
    INDICATOR_MATCHER.is_match(text)
}

/// Returns the offset of the last byte of each indicator in `text`.
pub(crate) fn find_end_offsets(text: &str) -> impl Iterator<Item = usize> {
    INDICATOR_MATCHER.find_iter(text).map(|indicator| indicator.end() - 1)
}
