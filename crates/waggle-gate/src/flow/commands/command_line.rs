//! A command line's options and operands.

use crate::flow::models;
use crate::flow::value::Value;

pub(super) struct CommandLine<'a> {
    pub program: &'a str,
    pub arguments: &'a [Value],
    pub input: &'a Value,
}

impl<'a> CommandLine<'a> {
    /// Returns the arguments that are neither an option nor an option's value.
    pub(super) fn operands(&self) -> impl DoubleEndedIterator<Item = &'a Value> + Clone + use<'a> {
        Vec::from_iter(self.operand_indexes().map(|index| &self.arguments[index])).into_iter()
    }

    pub(super) fn operand_indexes(&self) -> impl Iterator<Item = usize> {
        let value_options = models::get_value_options(self.program);
        let mut is_value_next = false;
        (0..self.arguments.len()).filter(move |index| {
            let word = &self.arguments[*index].text;
            let is_value = is_value_next;
            is_value_next = !is_value && takes_value(word, value_options);
            !is_value && !word.starts_with('-')
        })
    }

    /// Returns the command line with only the arguments before `index`.
    pub(super) fn slice_before(&self, index: usize) -> Self {
        Self { arguments: &self.arguments[..index], ..*self }
    }

    /// Returns `true` if a short option cluster such as `-rf` contains one of `letters`, or an option name starts with
    /// `long_prefix`.
    pub(super) fn has_flag(&self, letters: &str, long_prefix: &str) -> bool {
        self.arguments.iter().any(|argument| match argument.text.strip_prefix('-') {
            Some(option) if option.trim_start_matches('-').to_ascii_lowercase().starts_with(long_prefix) => true,
            Some(cluster) => {
                cluster.len() <= 6 && !cluster.starts_with('-') && cluster.contains(|c| letters.contains(c))
            }
            None => false,
        })
    }

    /// Returns the argument after the first of `options`.
    pub(super) fn get_option_value(&self, options: &[&str]) -> Option<&'a Value> {
        self.arguments.windows(2).find(|pair| is_one_of(&pair[0].text, options)).map(|pair| &pair[1])
    }

    pub(super) fn join_arguments_and_input(&self) -> Value {
        Value::join_all(self.arguments.iter().chain([self.input]), ' ')
    }
}

/// Returns `true` if the option `word` takes the next argument as its value. In a cluster such as `-sSLo`, the first
/// letter that takes a value consumes the rest of the cluster, or the next argument if it is last.
fn takes_value(word: &str, value_options: &[&str]) -> bool {
    let Some(name) = word.strip_prefix('-') else { return false };
    let has_value = |letter| value_options.iter().any(|option| option.as_bytes() == [b'-', letter]);
    is_one_of(word, value_options)
        || (!name.starts_with('-') && name.bytes().position(has_value).is_some_and(|index| index + 1 == name.len()))
}

pub(super) fn is_one_of(option: &str, options: &[&str]) -> bool {
    options.iter().any(
        |candidate| if candidate.len() == 2 { option == *candidate } else { option.eq_ignore_ascii_case(candidate) },
    )
}
