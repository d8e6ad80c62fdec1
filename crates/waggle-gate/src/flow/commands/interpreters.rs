//! Models of the programs that run code or other commands.

use super::command_line::CommandLine;
use crate::code::Language;
use crate::flow::TaintAnalyzer;
use crate::flow::effects::Executor;
use crate::flow::taint::Taint;
use crate::flow::value::{TAINTED_PLACEHOLDER, Value, is_placeholder};
use crate::rules::rule;

/// Returns `true` if `option` makes an interpreter of `language` run its next argument.
fn is_code_option(language: Language, option: &str) -> bool {
    match language {
        Language::Shell => option.starts_with('-') && !option.starts_with("--") && option.ends_with('c'),
        Language::PowerShell => ["-c", "-command"].iter().any(|name| option.eq_ignore_ascii_case(name)),
        Language::Python => option == "-c",
        _ => matches!(option, "-e" | "-p" | "-r" | "-E" | "--eval" | "eval"),
    }
}

impl TaintAnalyzer<'_> {
    /// Models passing `code` to an interpreter of `language`. Returns the taint of its output.
    fn run_code(&mut self, language: Language, code: &Value, arguments: &[Value], input: &Value) -> Taint {
        // A shell runs a tainted part as a command only where a command starts, which the analysis of the code finds.
        let is_encoded =
            code.taint.has_label(Taint::DECODED) && !code.text.contains(TAINTED_PLACEHOLDER) && !code.text.has_tail();
        let rest = code.text.trim_start().strip_prefix(TAINTED_PLACEHOLDER);
        if is_encoded || rest.is_some_and(|rest| !rest.starts_with('/')) {
            let is_shell = matches!(language, Language::Shell | Language::PowerShell);
            self.check_tainted_execution(
                code.taint,
                if is_shell || input.is_empty() && arguments.is_empty() { Executor::Shell } else { Executor::Function },
            );
            return Taint::NONE;
        }
        self.analyze_code_string(language, code, arguments, input)
    }

    pub(super) fn analyze_interpreter(&mut self, line: &CommandLine<'_>) -> Taint {
        let CommandLine { program, arguments, input } = *line;
        let language = Language::from_name(program).unwrap_or(Language::Shell);
        self.frame.record_sink(input.taint);
        if language == Language::PowerShell
            && line.get_option_value(&["-e", "-ec", "-enc", "-encodedcommand"]).is_some()
        {
            self.report_finding(rule!("decode-run"));
            return Taint::NONE;
        }
        let is_module = language == Language::Python && line.has_flag("m", "module");
        let is_script = |index: &usize| {
            is_module || arguments[*index].text.contains(|c| matches!(c, '.' | '/' | '\\') || is_placeholder(c))
        };
        let script_index = line.operand_indexes().find(is_script);
        let options = &arguments[..script_index.unwrap_or(arguments.len())];
        if let Some(index) = options
            .iter()
            .position(|word| is_code_option(language, &word.text))
            .filter(|index| index + 1 < arguments.len())
        {
            if language == Language::PowerShell {
                return self.run_code(language, &Value::join_all(&arguments[index + 1..], ' '), &[], input);
            }
            // The first argument after a shell's code is the script's name.
            let code_arguments =
                arguments.get(index + 2 + usize::from(language == Language::Shell)..).unwrap_or_default();
            if !matches!(language, Language::Shell) && arguments[index + 1].text.starts_with(TAINTED_PLACEHOLDER) {
                self.check_tainted_execution(arguments[index + 1].taint, Executor::Function);
            }
            return self.run_code(language, &arguments[index + 1], code_arguments, input)
                | input.taint.narrow_to_item();
        }
        let reads_stdin = options.iter().any(|word| matches!(&*word.text, "-" | "-s" | "--"));
        match script_index.filter(|index| !reads_stdin && arguments[*index].text != "/dev/stdin") {
            Some(index) if language == Language::PowerShell && arguments[index].text.contains(' ') => {
                self.run_code(language, &arguments[index], &[], input)
            }
            Some(index) if matches!(program, "source" | ".") => self.source_file(&arguments[index], input),
            Some(index) => self.run_file(&arguments[index], Some(language), &arguments[index + 1..], input),
            None if language == Language::Shell && line.has_flag("i", "interactive")
                || input.taint.has_label(Taint::SHELL_SESSION) =>
            {
                if input.taint.has_label(Taint::SOCKET) {
                    self.report_flow(rule!("remote-shell"), input.taint.get_origin(Taint::SOCKET));
                }
                Taint::SHELL_SESSION
            }
            None => {
                let code_arguments = Vec::from_iter(line.operands().cloned());
                self.run_code(
                    language,
                    input,
                    if input.taint.is_empty() { &code_arguments } else { &[] },
                    &Value::default(),
                )
            }
        }
    }

    fn source_file(&mut self, path: &Value, input: &Value) -> Taint {
        if let Some(script) = self.find_script(&path.text) {
            self.include_script(script);
        } else if let Some(text) = self.programs.find_data_file(&path.text) {
            self.analyze_code_string(self.frame.language, &Value::literal(text), &[], input);
        }
        self.run_file(path, Some(self.frame.language), &[], input)
    }

    pub(super) fn analyze_eval(&mut self, line: &CommandLine<'_>) -> Taint {
        if line.program == "eval" {
            return self.run_code(Language::Shell, &Value::join_all(line.arguments, ' '), &[], line.input);
        }
        let code = line.operands().next().unwrap_or(line.input);
        self.check_tainted_execution(code.taint, Executor::Shell);
        self.analyze_code_string(
            Language::PowerShell,
            &Value { taint: code.taint - Taint::UNTRUSTED_CONTENT, ..code.clone() },
            &[],
            &Value::default(),
        )
    }

    pub(super) fn analyze_deferred_command(&mut self, line: &CommandLine<'_>) -> Taint {
        let commands = match line.program {
            "trap" => line.operands().take(1).cloned().collect(),
            "alias" => {
                let parse_definition = |alias: &str| Value::literal(alias.split_once('=').unwrap_or_default().1);
                line.operands()
                    .map(|alias| self.transform_text(&alias.text, parse_definition).add_taint(alias.taint))
                    .collect()
            }
            _ => Vec::from_iter(
                line.operand_indexes().next().map(|index| Value::join_all(&line.arguments[index..], ' ')),
            ),
        };
        commands.iter().map(|command| self.run_code(Language::Shell, command, &[], &Value::default())).collect()
    }

    pub(super) fn analyze_launcher(&mut self, line: &CommandLine<'_>) -> Taint {
        let Some(program) = line.get_option_value(&["-filepath", "/i"]).or_else(|| line.operands().next()) else {
            return Taint::NONE;
        };
        if line.program == "import-module" {
            return self.source_file(program, line.input);
        } else if matches!(line.program, "mshta" | "msiexec" | "regsvr32") && program.text.contains("://") {
            let response_taint = self.send_data(&program.text, program.taint, program.taint);
            self.check_tainted_execution(response_taint, Executor::Shell);
        }
        let arguments = line.get_option_value(&["-argumentlist", "-args"]).or_else(|| line.operands().nth(1));
        match arguments.filter(|_| !program.text.contains(['/', '\\'])) {
            Some(arguments) => {
                let arguments =
                    Value { text: self.replace_text(&arguments.text, "\u{e002}", &" ".into()), ..arguments.clone() };
                self.analyze_code_string(
                    Language::PowerShell,
                    &Value::join_all([program, &arguments], ' '),
                    &[],
                    &Value::default(),
                )
            }
            // These commands also open a URL in the browser.
            None if program.text.contains("://") || program.text.starts_with(TAINTED_PLACEHOLDER) => Taint::NONE,
            None => self.run_file(program, None, &[], &Value::default()),
        }
    }

    /// Analyzes `xargs`, whose command starts at the argument `command_index`.
    pub(super) fn analyze_xargs(&mut self, line: &CommandLine<'_>, command_index: usize) -> Value {
        let items = self.flatten_value(line.input, '\n');
        let options = line.slice_before(command_index);
        let pattern = options
            .get_option_value(&["-I"])
            .map(|it| &*it.text)
            .or_else(|| options.arguments.iter().find_map(|it| it.text.strip_prefix("-I")));
        let mut words = self.substitute_words(&line.arguments[command_index..], pattern.unwrap_or("{}"), &items);
        words.extend(pattern.is_none().then_some(items));
        self.analyze_nested_command(&words, &Value::default())
    }

    /// Returns `words` with each `pattern` replaced by `replacement`.
    pub(super) fn substitute_words(&mut self, words: &[Value], pattern: &str, replacement: &Value) -> Vec<Value> {
        let substitute = |word: &Value| match word.text.contains(pattern) || word.text.has_tail() {
            true if !pattern.is_empty() => {
                Value { text: self.replace_text(&word.text, pattern, &replacement.text), ..word.clone() }
                    .add_taint(replacement.taint)
            }
            _ => word.clone(),
        };
        words.iter().map(substitute).collect()
    }
}
