//! Models the effects of a command line, whether a shell, PowerShell or another program runs it.

mod archives;
mod cmdlets;
mod command_line;
mod files;
mod interpreters;
mod network;
mod permissions;
mod tools;

use self::command_line::CommandLine;
use super::TaintAnalyzer;
use super::models::{self, CommandKind};
use super::taint::Taint;
use super::value::{ITEM_SEPARATOR, Shape, Value, combine_taints};
use crate::syntax::{count_letter_escapes, ensure_stack, unescape_text};

/// The number of bytes of fuel that analyzing a word again consumes, in addition to its length.
const WORD_FUEL_COST: usize = 16;
/// The share of the depth limit that a command inside another command uses.
const NESTED_COMMAND_DEPTH: usize = 64;

/// Returns `true` if a line of prose that contains `word` may be a security-relevant command.
pub(crate) fn is_security_relevant_command(word: &str) -> bool {
    use CommandKind::{Assign, ChangeDirectory, Cmdlet, CommonUtility, Filter};
    models::get_command_kind(word)
        .is_some_and(|kind| !matches!(kind, CommonUtility | Assign | Filter | Cmdlet | ChangeDirectory))
}

/// Returns `true` if `word` is an operand of a wrapper such as `env` or `timeout`, and not the command that it runs.
fn is_wrapper_operand(word: &Value) -> bool {
    word.text.starts_with(|c: char| c == '{' || c.is_ascii_digit())
        || word.text.contains('=') && !word.text.contains(' ')
        || word.text == "/c"
}

impl TaintAnalyzer<'_> {
    /// Analyzes a command that another command or a script builds from `words`. Returns its output.
    pub(super) fn analyze_nested_command(&mut self, words: &[Value], input: &Value) -> Value {
        if !self.limits.has_fuel()
            || !self.limits.consume_text(words.iter().map(|word| WORD_FUEL_COST + word.text.len()).sum())
        {
            self.report_limit_exceeded();
            return Value::unknown();
        }
        self.limits.depth += NESTED_COMMAND_DEPTH;
        let output = ensure_stack(|| self.analyze_command(words, input));
        self.limits.depth -= NESTED_COMMAND_DEPTH;
        output
    }

    /// Analyzes the command in `words`, skipping wrappers such as `sudo`. Returns its output.
    pub(super) fn analyze_command(&mut self, mut words: &[Value], input: &Value) -> Value {
        loop {
            let Some((first_word, arguments)) = words.split_first() else { return input.clone() };
            let program = first_word.file_name().to_ascii_lowercase();
            let program = program.trim_end_matches(".exe");
            // A file of the project, or a download, can have the name of a modeled program.
            let is_local_file = first_word.text.starts_with("./") || self.files.is_tainted(first_word);
            let kind = models::get_command_kind(program)
                .filter(|_| !is_local_file || self.get_written_content(first_word).is_empty());
            let line = CommandLine { program, arguments, input };
            self.expose_passage(first_word.taint);
            self.record_program(first_word, kind, &line);
            let is_wrapper = kind == Some(CommandKind::Wrapper) || (kind.is_some() && program == "env");
            match is_wrapper
                .then(|| line.operand_indexes().find(|index| !is_wrapper_operand(&arguments[*index])))
                .flatten()
            {
                Some(index) if program == "command" && line.slice_before(index).has_flag("vV", "version") => {
                    return Value::unknown();
                }
                Some(index) if program == "xargs" => return self.analyze_xargs(&line, index),
                Some(index) if program == "cmd" && arguments[index].text.contains(' ') => {
                    return Value::opaque(self.analyze_code_string(
                        crate::code::Language::Shell,
                        &arguments[index],
                        &[],
                        input,
                    ));
                }
                Some(index) => words = &arguments[index..],
                None if kind == Some(CommandKind::Cmdlet) => return self.analyze_cmdlet(&line),
                None => return self.analyze_program(first_word, kind, &line),
            }
        }
    }

    /// Analyzes a program that sees its arguments and its input as text.
    fn analyze_program(&mut self, first_word: &Value, kind: Option<CommandKind>, line: &CommandLine<'_>) -> Value {
        if line.arguments.iter().chain([line.input]).any(|word| word.shape != Shape::Data) {
            let arguments = Vec::from_iter(line.arguments.iter().map(|word| self.flatten_value(word, ITEM_SEPARATOR)));
            let input = self.flatten_value(line.input, '\n');
            return self.analyze_program(
                first_word,
                kind,
                &CommandLine { arguments: &arguments, input: &input, ..*line },
            );
        }
        self.record_arguments(kind, line);
        match kind {
            Some(kind) => self.analyze_known_command(kind, line),
            None => self.analyze_unknown_command(first_word, line),
        }
    }

    fn analyze_known_command(&mut self, kind: CommandKind, line: &CommandLine<'_>) -> Value {
        let CommandLine { program, arguments, input } = *line;
        Value::opaque(match kind {
            CommandKind::Http if arguments.is_empty() => Taint::NONE,
            CommandKind::Http => self.analyze_http_client(line),
            CommandKind::Connect | CommandKind::DnsLookup => self.analyze_connection(kind, line),
            CommandKind::Transfer => self.analyze_transfer(line),
            CommandKind::Shell | CommandKind::Interpreter => self.analyze_interpreter(line),
            CommandKind::Evaluate => self.analyze_eval(line),
            CommandKind::Defer => self.analyze_deferred_command(line),
            CommandKind::Launch => self.analyze_launcher(line),
            CommandKind::Print => return self.analyze_print(line),
            CommandKind::Read => return self.analyze_reader(line),
            CommandKind::List => return self.analyze_lister(line),
            CommandKind::Filter => return self.analyze_filter(line),
            CommandKind::Archive => self.analyze_archiver(line),
            CommandKind::Decode => return self.analyze_decoder(line),
            CommandKind::Write => return self.analyze_writer(line),
            CommandKind::Copy => return self.analyze_copy(line),
            CommandKind::Delete => return self.analyze_delete(line),
            CommandKind::Environment => match line.operands().next() {
                Some(name) if program == "printenv" => return self.read_variable(&name.text).add_taint(name.taint),
                None if arguments.is_empty()
                    || program.ends_with("env")
                    || matches!(&*arguments[0].text, "-p" | "-x") && program != "set" =>
                {
                    Taint::ENVIRONMENT
                }
                _ => return Value::default(),
            },
            CommandKind::Schedule => return self.analyze_scheduler(line),
            CommandKind::Assign if program == "shift" => {
                self.shift_arguments();
                return Value::default();
            }
            CommandKind::Assign => {
                let is_path = input.taint.is_empty() && !input.text.contains(' ');
                let item = if is_path && !input.is_empty() { input.clone() } else { input.extract_item() };
                // A loop that reads whole lines and passes them on does not select any.
                let item = if line.operands().count() == 1 {
                    item.add_taint(input.taint & (Taint::CREDENTIALS | Taint::ENVIRONMENT))
                } else {
                    item
                };
                for name in line.operands() {
                    self.assign_named_variable(name, item.clone());
                }
                return Value::default();
            }
            CommandKind::ChangeDirectory => return self.analyze_directory_command(line),
            CommandKind::CommonUtility => return self.analyze_common_utility(line),
            CommandKind::Cmdlet | CommandKind::Wrapper => Taint::NONE,
        })
    }

    fn analyze_print(&mut self, line: &CommandLine<'_>) -> Value {
        let mut words = line.arguments.iter().skip_while(|word| matches!(&*word.text, "-n" | "-e" | "-ne" | "--"));
        let mut output = if line.program == "printf" {
            words.next().cloned().unwrap_or_default()
        } else {
            Value::join_all(words.by_ref(), ' ')
        };
        if (output.text.contains('\\') || output.text.has_tail()) && !line.program.starts_with("write-") {
            let is_encoded = count_letter_escapes(&output.text) >= 4;
            let unescaped = self.transform_text(&output.text, |text| Value::literal(&unescape_text(text)));
            output = unescaped.add_taint(output.taint | if is_encoded { Taint::DECODED } else { Taint::NONE });
        }
        if words.clone().next().is_some() {
            output = self
                .transform_text(&output.text, |template| {
                    let mut pieces = template.split("%s").flat_map(|piece| piece.split("%b"));
                    let mut formatted = Value::literal(pieces.next().unwrap_or_default());
                    for piece in pieces {
                        formatted.push(&words.next().cloned().unwrap_or_default());
                        formatted.push_str(piece);
                    }
                    Value::join_all(
                        [&formatted, &Value::join_all(words, '\n')].into_iter().filter(|it| !it.is_empty()),
                        '\n',
                    )
                })
                .add_taint(output.taint);
        }
        output
    }

    fn analyze_common_utility(&mut self, line: &CommandLine<'_>) -> Value {
        match line.program {
            "fold" | "paste" | "nl" | "column" => Value::opaque(line.input.taint),
            "realpath" | "readlink" => line.operands().next().cloned().unwrap_or_default(),
            "touch" | "mkdir" => {
                for path in line.operands() {
                    self.record_write(path);
                }
                Value::default()
            }
            "basename" | "dirname" | "date" | "expr" | "seq" | "stat" | "uname" | "wc" | "which" | "du" | "file" => {
                Value::opaque(combine_taints(line.arguments) & Taint::PARAMETER)
            }
            _ => Value::default(),
        }
    }
}
