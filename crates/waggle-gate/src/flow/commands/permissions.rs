//! Records the programs, hosts and secret files of a command line as permissions.

use super::command_line::CommandLine;
use crate::code::{ExecutionContext, Language};
use crate::flow::TaintAnalyzer;
use crate::flow::models::{self, CommandKind};
use crate::flow::value::Value;

const HOST_SCHEMES: [&str; 8] = ["https", "http", "ssh", "git", "oci", "postgres", "postgresql", "mysql"];
/// The number of consecutive plain words that makes a line of an example a sentence.
const MIN_SENTENCE_WORDS: usize = 7;

fn is_program_name(name: &str) -> bool {
    (2..=40).contains(&name.len())
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.ends_with(|c: char| c.is_ascii_alphanumeric())
        // `a__b` is an agent's tool.
        && !name.contains("__")
        && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || matches!(c, '-' | '_'))
}

impl TaintAnalyzer<'_> {
    /// Returns `true` if `name`, which is not modeled, is probably a program, given the arguments in `line`.
    fn is_probable_program(&self, name: &str, line: &CommandLine<'_>) -> bool {
        let has_option = line.arguments.iter().any(|word| word.text.len() > 1 && word.text.starts_with('-'));
        let is_plain = |word: &&Value| word.text.bytes().all(|byte| byte.is_ascii_alphabetic());
        let is_sentence = line.arguments.iter().take_while(is_plain).count() >= MIN_SENTENCE_WORDS;
        // Shell code blocks in documentation also contain settings, such as `key = value`.
        let is_setting =
            line.arguments.first().is_some_and(|word| word.text.starts_with(['=', ':']) || word.text == "{");
        // Functions have underscores far more often than programs do, and a file outside the package may define them.
        (has_option || !name.contains('_'))
            && !self.is_in_foreign_script()
            && !(self.frame.language == Language::PowerShell && name.contains('-'))
            && !is_sentence
            && !is_setting
            && !models::is_keyword(name)
    }

    /// Returns `true` if the current file is parsed as shell only because its interpreter is unknown.
    fn is_in_foreign_script(&self) -> bool {
        let document = self.documents.get(self.location.position.document_index);
        document.is_some_and(|it| it.text.starts_with("#!") && Language::from_interpreter(it.text).is_none())
    }

    pub(super) fn record_program(&mut self, word: &Value, kind: Option<CommandKind>, line: &CommandLine<'_>) {
        use CommandKind::{Connect, DnsLookup, Http, Interpreter, Schedule, Transfer};
        // `/name` is an agent's slash command.
        let is_path = word.text.strip_prefix('/').is_some_and(|path| path.contains('/'));
        let name = if is_path { word.file_name() } else { &word.text };
        if !is_program_name(name) || self.permissions.programs.contains(name) {
            return;
        }
        let is_inferred = self.location.execution_context == ExecutionContext::Inferred;
        let should_record = match kind {
            None => !is_inferred && self.is_probable_program(name, line),
            Some(Http | Connect | DnsLookup | Transfer | Interpreter | Schedule) => {
                (!is_inferred && self.is_probable_program(name, line)) || matches!(name, "curl" | "wget")
            }
            Some(_) => matches!(name, "sudo" | "su" | "runuser"),
        };
        if should_record {
            self.permissions.programs.insert(name.to_owned());
        }
    }

    /// Records the hosts and secret files in the arguments of `line` as permissions, however the program uses them.
    pub(super) fn record_arguments(&mut self, kind: Option<CommandKind>, line: &CommandLine<'_>) {
        let may_access_arguments =
            matches!(kind, None | Some(CommandKind::Http | CommandKind::Connect | CommandKind::Transfer));
        if !may_access_arguments || self.location.execution_context == ExecutionContext::Inferred {
            return;
        }
        for argument in line.arguments {
            match argument.text.split_once(':') {
                _ if argument.text.starts_with("~/.") && !argument.text.contains(' ') => {
                    self.record_secret_use(argument)
                }
                Some((scheme, rest)) if kind.is_none() && rest.starts_with("//") && HOST_SCHEMES.contains(&scheme) => {
                    self.record_host(&argument.text)
                }
                Some((user_and_host, _))
                    if kind != Some(CommandKind::Http)
                        && user_and_host.contains('@')
                        && !user_and_host.contains([' ', '/']) =>
                {
                    self.record_host(&format!("ssh://{user_and_host}"))
                }
                _ => {}
            }
        }
        if let Some(host) = line.get_option_value(&["-h", "--host"]) {
            self.record_host(&format!("tcp://{}", &*host.text));
        }
    }
}
