//! Interactive terminal prompts.

use std::cell::RefCell;

use inquire::list_option::ListOption;
use inquire::ui::RenderConfig;
use inquire::validator::{MinLengthValidator, ValueRequiredValidator};
use inquire::{Confirm, InquireError, MultiSelect, Text};
use waggle_core::frontend::{PickerItem, Ranker};
use waggle_core::search::{Document, MemoryIndex, search_index};
use waggle_types::error::{Code, Error, LogError, Result};
use waggle_types::text;

use super::line::escape_control_characters;
use super::{Line, TextBuffer};
use crate::error::CodeExt;

/// The width in columns of the cursor and checkbox that `inquire` prints before each row.
const ROW_PREFIX_WIDTH: usize = 7;
/// The terminal width from which the picker uses its full column widths.
const WIDE_TERMINAL_WIDTH: usize = 90;

fn get_render_config() -> RenderConfig<'static> {
    let has_color = anstream::AutoStream::choice(&std::io::stderr()) != anstream::ColorChoice::Never;
    if has_color { RenderConfig::default_colored() } else { RenderConfig::empty() }
}

fn create_cancellation_error(error: InquireError) -> Error {
    tracing::debug!("the prompt failed: {error}");
    Code::Canceled.error("the prompt was not answered")
}

/// Asks a yes/no `question`. Returns `false` if the user presses Esc.
pub(super) fn confirm(question: &str) -> Result<bool> {
    let answer = Confirm::new(&escape_control_characters(question))
        .with_default(false)
        .with_render_config(get_render_config())
        .prompt_skippable();
    Ok(answer.map_err(create_cancellation_error)? == Some(true))
}

pub(super) fn prompt_text(question: &str) -> Result<String> {
    let question = escape_control_characters(question);
    Text::new(&question)
        .with_validator(ValueRequiredValidator::default())
        .with_render_config(get_render_config())
        .prompt()
        .map_err(create_cancellation_error)
}

/// Shows a filterable multi-select prompt, and returns the indexes of the selected `choices`. Esc selects nothing.
pub(super) fn prompt_selection(
    question: &str,
    choices: &[PickerItem],
    ranker: Option<&Ranker<'_>>,
) -> Result<Vec<usize>> {
    let (width, height) = terminal_size::terminal_size_of(std::io::stderr())
        .map_or((80, 24), |(width, height)| (width.0.into(), height.0.into()));
    let format_cells = |PickerItem { group: group_name, name, state, description }: &PickerItem| {
        let column_limits = if width >= WIDE_TERMINAL_WIDTH {
            [22, 40, 12, 300]
        } else {
            [if width >= 60 { 9 } else { 0 }, width / 2, 10, 300]
        };
        let format_cell = |(text, limit): (&String, usize)| {
            if limit == 0 { Line::default() } else { Line::plain(text::summarize(text, limit)) }
        };
        [group_name, name, state, description].into_iter().zip(column_limits).map(format_cell).collect()
    };
    let mut output =
        TextBuffer { text: String::new(), width: Some(width.saturating_sub(ROW_PREFIX_WIDTH)), verbose: false };
    output.write_table(0, choices.iter().map(format_cells));
    let truncate_row = |row: &str| {
        let mut row = Line::plain(row);
        row.truncate(width.saturating_sub(ROW_PREFIX_WIDTH));
        anstream::adapter::strip_str(&row.to_string()).to_string()
    };
    let rows: Vec<_> = anstream::adapter::strip_str(&output.text).to_string().lines().map(truncate_row).collect();
    let index = RefCell::new(None);
    let rank_by_text =
        |query: &str| rank_choices(index.borrow_mut().get_or_insert_with(|| index_choices(choices)), query);
    // `inquire` scores one row at a time.
    let last_scores = RefCell::new((String::new(), Vec::new()));
    let score_option = |query: &str, _: &String, _: &str, index: usize| {
        let (last_query, scores) = &mut *last_scores.borrow_mut();
        if query != last_query || scores.is_empty() {
            (*last_query, *scores) = (query.to_owned(), score_choices(query, choices, ranker.unwrap_or(&rank_by_text)));
        }
        *scores.get(index)?
    };
    let format_selection = |selected: &[ListOption<&String>]| {
        escape_control_characters(&text::join_with_commas(
            selected.iter().filter_map(|it| choices.get(it.index)).map(|it| &it.name),
        ))
    };
    let picker = MultiSelect::new(question, rows)
        .with_scorer(&score_option)
        .with_formatter(&format_selection)
        .with_page_size(usize::clamp(height, 8, 24) - 4)
        .with_validator(MinLengthValidator::new(1).with_message("select with space; cancel with esc"))
        .with_help_message("type to filter; space selects; enter")
        .with_render_config(get_render_config());
    match picker.raw_prompt() {
        Ok(selected) => Ok(selected.into_iter().map(|it| it.index).collect()),
        Err(InquireError::OperationCanceled | InquireError::InvalidConfiguration(_)) => Ok(Vec::new()),
        Err(error) => Err(create_cancellation_error(error)),
    }
}

fn index_choices(choices: &[PickerItem]) -> MemoryIndex {
    let documents = choices.iter().map(|PickerItem { group, name, description, .. }| Document {
        name,
        tags: group,
        description,
        ..Document::default()
    });
    documents.collect()
}

fn rank_choices(index: &mut MemoryIndex, query: &str) -> Vec<usize> {
    let document_ids = search_index(index, query).ok_or_log("cannot search the choices").unwrap_or_default();
    document_ids.into_iter().map(|document_id| document_id as usize).collect()
}

/// Returns the score of each of `choices` (higher is better), or `None` if it does not match `query`. The names that
/// contain `query` follow the results of `ranker`. If there is neither, names are matched as subsequences.
fn score_choices(query: &str, choices: &[PickerItem], ranker: &Ranker<'_>) -> Vec<Option<i64>> {
    let query = query.trim().to_lowercase();
    let mut matches = if query.is_empty() { Vec::new() } else { ranker(&query) };
    matches.extend((0..choices.len()).filter(|index| choices[*index].name.contains(&query)));
    if matches.is_empty() {
        matches.extend((0..choices.len()).filter(|index| {
            let mut name_characters = choices[*index].name.chars();
            query.chars().all(|expected| name_characters.any(|character| character == expected))
        }));
    }
    let mut scores = vec![None; choices.len()];
    for (rank, index) in (0..).zip(matches) {
        if let Some(score) = scores.get_mut(index) {
            score.get_or_insert(-rank);
        }
    }
    scores
}
