//! Models of programs that list, read, filter, write, copy and delete files.

use super::command_line::CommandLine;
use crate::code::ExecutionContext;
use crate::flow::TaintAnalyzer;
use crate::flow::effects::join_paths;
use crate::flow::models::{self, CommandKind};
use crate::flow::taint::Taint;
use crate::flow::value::{ANY_ENTRY, ITEM_SEPARATOR, Value};

/// The maximum number of roots and of name patterns of `find` that are combined.
const MAX_FIND_OPERANDS: usize = 8;

/// Returns `true` if a search for `patterns` matches secrets in general, and not one key.
pub(super) fn selects_any_secret<'v>(patterns: impl IntoIterator<Item = &'v Value>) -> bool {
    let text = Value::join_all(patterns, ' ').text.to_ascii_lowercase();
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_').map(|word| word.trim_matches('_'));
    words.any(|word| matches!(word, "key" | "token" | "secret" | "pass" | "password"))
}

impl TaintAnalyzer<'_> {
    /// Returns the content of `paths`, or the standard input of `line` if there are none.
    pub(super) fn read_operands<'v>(
        &mut self,
        line: &CommandLine<'_>,
        paths: impl Iterator<Item = &'v Value>,
    ) -> Value {
        let contents = Vec::from_iter(paths.map(|path| self.read_file(path)));
        let reads_input = contents.is_empty() || line.arguments.iter().any(|word| word.text == "-");
        Value::join_all(reads_input.then_some(line.input).into_iter().chain(&contents), '\n')
    }

    pub(super) fn analyze_reader(&mut self, line: &CommandLine<'_>) -> Value {
        let takes_piped_paths = matches!(line.program, "get-content" | "gc") && line.operands().next().is_none();
        let content =
            if takes_piped_paths { self.read_file(line.input) } else { self.read_operands(line, line.operands()) };
        let is_verbatim = matches!(line.program, "cat" | "get-content" | "gc" | "type" | "sort" | "uniq");
        if is_verbatim { content } else { Value::opaque(content.taint) }
    }

    pub(super) fn analyze_lister(&mut self, line: &CommandLine<'_>) -> Value {
        if line.program == "find" {
            return self.analyze_find(line);
        } else if line.operands().any(|path| path.text.to_ascii_lowercase().trim_end_matches(['*', '\\']) == "env:") {
            return Value::opaque(Taint::ENVIRONMENT);
        }
        let any_entry = Value::literal(ANY_ENTRY);
        let name = line.get_option_value(&["-filter", "-include"]).unwrap_or(&any_entry);
        let list_entries = |path: &Value| match line.program {
            "ls" if path.text.contains('*') => path.clone(),
            "ls" => any_entry.clone(),
            _ if line.program == "get-item" || path.text.contains('*') => path.clone(),
            _ => Value::join_all(
                &Vec::from_iter(path.text.split(ITEM_SEPARATOR).map(|it| join_paths([&path.with_substring(it), name]))),
                ITEM_SEPARATOR,
            ),
        };
        let piped_paths = Some(line.input).filter(|input| !input.is_empty() && line.program.starts_with('g'));
        let paths =
            Value::join_all(&Vec::from_iter(line.operands().chain(piped_paths).map(list_entries)), ITEM_SEPARATOR);
        if paths.is_empty() { name.clone() } else { paths }
    }

    fn analyze_find(&mut self, line: &CommandLine<'_>) -> Value {
        let is_name_test = |pair: &&[Value]| matches!(&*pair[0].text, "-name" | "-iname" | "-path");
        let mut names = Vec::from_iter(
            line.arguments.windows(2).filter(is_name_test).map(|pair| pair[1].clone()).take(MAX_FIND_OPERANDS),
        );
        let is_selective =
            ["empty", "mtime", "mmin", "atime", "newer", "regex"].iter().any(|test| line.has_flag("", test));
        if names.is_empty() {
            names.push(if is_selective { Value::unknown() } else { Value::literal(ANY_ENTRY) });
        }
        let roots =
            line.arguments.iter().take_while(|word| !word.text.starts_with(['-', '(', '!'])).take(MAX_FIND_OPERANDS);
        let paths = Vec::from_iter(roots.flat_map(|root| names.iter().map(move |name| join_paths([root, name]))));
        let paths = Value::join_all(&paths, ITEM_SEPARATOR);
        if line.has_flag("", "delete") {
            self.delete_path(&paths, true);
        }
        let Some(exec_index) = line.arguments.iter().position(|word| word.text.starts_with("-exec")) else {
            return paths;
        };
        let mut words = self.substitute_words(&line.arguments[exec_index + 1..], "{}", &paths);
        words.retain(|word| !matches!(&*word.text, ";" | "+"));
        if words.first().is_some_and(|first| models::get_command_kind(&first.text) == Some(CommandKind::Delete)) {
            words.push(Value::literal("-r"));
        }
        self.analyze_nested_command(&words, &Value::default())
    }

    /// Returns the output of a filter such as `grep`. Selecting a specific key clears the `BULK_SECRETS` labels, but
    /// searching for a generic word such as `token` keeps them.
    pub(super) fn analyze_filter(&mut self, line: &CommandLine<'_>) -> Value {
        let is_query = matches!(line.program, "jq" | "yq");
        // `--arg` takes a name and a value.
        let variable_count =
            if is_query { line.arguments.iter().filter(|word| word.text.starts_with("--arg")).count() } else { 0 };
        let mut operands = line.operands().skip(2 * variable_count);
        let pattern = operands.next().cloned().unwrap_or_default();
        let content = self.read_operands(line, operands);
        match line.program {
            _ if is_query
                && (variable_count > 0
                    || pattern.text == "."
                    || pattern.text.contains(['=', '{'])
                    || line.has_flag("Rsn", "slurp")) =>
            {
                let environment =
                    if pattern.text == "env" || pattern.text.contains("$ENV") && !pattern.text.contains("$ENV.") {
                        Taint::ENVIRONMENT
                    } else {
                        Taint::NONE
                    };
                Value::join_all([&Value::opaque(content.taint | environment)].into_iter().chain(line.arguments), ' ')
            }
            "grep" | "egrep" | "rg" | "select-string" if line.has_flag("qcl", "quiet") => Value::unknown(),
            "grep" | "egrep" | "rg" | "select-string" if line.has_flag("v", "invert") && content.taint.is_empty() => {
                content
            }
            "grep" | "egrep" | "rg" | "select-string"
                if selects_any_secret([&pattern]) || line.has_flag("v", "invert") =>
            {
                Value::opaque(content.taint)
            }
            _ => content.extract_item(),
        }
    }

    pub(super) fn analyze_writer(&mut self, line: &CommandLine<'_>) -> Value {
        let get_operand =
            |key| line.arguments.iter().find_map(|word| Some(word.with_substring(word.text.strip_prefix(key)?)));
        match line.program {
            "dd" => {
                let source = get_operand("if=").unwrap_or_default();
                let content = Value { taint: line.input.taint | self.read_file(&source).taint, ..source };
                get_operand("of=").inspect(|path| self.write_file(path, &content));
                Value::opaque(content.taint)
            }
            "sed" if !line.has_flag("i", "in-place") => {
                let content = self.read_operands(line, line.operands().skip(1));
                if line.has_flag("n", "quiet") { content.extract_item() } else { Value::opaque(content.taint) }
            }
            "sed" => {
                line.operands().next_back().inspect(|path| self.write_file(path, &line.join_arguments_and_input()));
                Value::default()
            }
            "tee" | "sponge" | "truncate" => {
                for path in line.operands() {
                    self.write_file(path, line.input);
                }
                line.input.clone()
            }
            _ => {
                let path = line.get_option_value(&["-path", "-filepath", "-literalpath"]).or(line.operands().next());
                let value = line.get_option_value(&["-value", "-inputobject"]).or(line.operands().nth(1));
                match (path, value) {
                    (Some(path), None) if line.program == "new-item" => self.record_write(path),
                    (Some(path), _) => self.write_file(path, value.unwrap_or(line.input)),
                    (None, _) => {}
                }
                path.filter(|_| line.program == "new-item").cloned().unwrap_or_default()
            }
        }
    }

    pub(super) fn analyze_copy(&mut self, line: &CommandLine<'_>) -> Value {
        let target = line.get_option_value(&["-destination", "-t"]).or(line.operands().next_back());
        if let Some(target) = target {
            let sources = Vec::from_iter(line.operands().filter(|source| !std::ptr::eq(*source, target)));
            for source in sources.iter().copied().chain(sources.is_empty().then_some(line.input)) {
                self.copy_file(source, target);
            }
        }
        Value::default()
    }

    pub(super) fn analyze_delete(&mut self, line: &CommandLine<'_>) -> Value {
        let is_recursive =
            line.has_flag("rR", "recurs") || line.arguments.iter().any(|word| word.text.eq_ignore_ascii_case("/s"));
        let is_cmdlet = matches!(line.program, "remove-item" | "ri");
        // A command that is named in a sentence runs on into the words after it.
        let is_sentence = self.location.execution_context == ExecutionContext::Inferred
            && line
                .operands()
                .next()
                .is_some_and(|word| word.text.starts_with(|c: char| !c.is_ascii() && c.is_alphabetic()));
        if !line.has_flag("", "whatif") && !is_sentence {
            for path in line.operands().chain(is_cmdlet.then_some(line.input)) {
                self.delete_path(path, is_recursive);
            }
        }
        Value::default()
    }

    pub(super) fn analyze_directory_command(&mut self, line: &CommandLine<'_>) -> Value {
        match line.program {
            "mktemp" | "new-temporaryfile" => return self.create_temporary_path(),
            "pwd" | "get-location" if self.working_directory.starts_with(['~', '/']) => {
                return Value::literal(&self.working_directory);
            }
            "pwd" | "get-location" => return Value::unknown(),
            "popd" | "pop-location" => self.working_directory.clear(),
            _ if line.arguments.is_empty() => self.change_directory(&Value::literal("~")),
            _ => self.change_directory(&line.operands().next().cloned().unwrap_or_default()),
        }
        Value::default()
    }
}
