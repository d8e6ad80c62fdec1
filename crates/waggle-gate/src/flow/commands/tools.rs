//! Models of schedulers, and of programs of which only some subcommands matter.

use super::command_line::CommandLine;
use crate::flow::TaintAnalyzer;
use crate::flow::effects::Executor;
use crate::flow::models::MODELS;
use crate::flow::taint::Taint;
use crate::flow::value::{TAINTED_PLACEHOLDER, Value, combine_taints};

const PACKAGE_MANAGERS: [&str; 11] = ["pip", "pip3", "pipx", "uv", "uvx", "npm", "npx", "pnpm", "yarn", "gem", "go"];
/// The subcommands that upload files, for programs whose other subcommands do not.
const UPLOAD_SUBCOMMANDS: [(&str, &str); 6] =
    [("aws", "s3"), ("gsutil", "cp"), ("gsutil", "rsync"), ("gcloud", "storage"), ("gh", "gist"), ("az", "storage")];

impl TaintAnalyzer<'_> {
    pub(super) fn analyze_unknown_command(&mut self, first_word: &Value, line: &CommandLine<'_>) -> Value {
        let argument_taint = combine_taints(line.arguments);
        self.frame.record_sink(first_word.taint | argument_taint);
        if (first_word.text.starts_with(TAINTED_PLACEHOLDER) || first_word.taint.has_label(Taint::DECODED))
            && !first_word.text.contains('/')
        {
            self.check_tainted_execution(first_word.taint, Executor::Shell);
            return Value::unknown();
        }
        if !line.program.contains('_') {
            self.expose_passage(argument_taint);
        }
        let is_path = first_word.text.contains(['/', '\\', '.']) || !first_word.text.is_ascii();
        let mut output =
            if is_path { self.run_file(first_word, None, line.arguments, line.input) } else { line.input.taint };
        match (line.program, line.arguments.first().map_or("", |word| &word.text)) {
            subcommand if UPLOAD_SUBCOMMANDS.contains(&subcommand) => _ = self.analyze_transfer(line),
            ("git", "clone") => self.analyze_clone(line),
            ("uv", "run") => {
                let script_index = line.operand_indexes().find(|index| line.arguments[*index].text.ends_with(".py"));
                if let Some(index) = script_index {
                    output |= self.run_file(&line.arguments[index], None, &line.arguments[index + 1..], line.input);
                }
            }
            (program, _) if PACKAGE_MANAGERS.contains(&program) => self.analyze_package_manager(line),
            (program, subcommand)
                if program.starts_with("mkfs")
                    || matches!((program, subcommand), ("diskutil", "eraseDisk") | ("wipefs", "-a")) =>
            {
                for device in line.operands().filter(|path| path.text.starts_with("/dev/")) {
                    self.write_file(device, &Value::unknown());
                }
            }
            ("sha256sum" | "sha512sum" | "shasum" | "get-filehash", _) => {
                // With `-c`, the input lists each digest and path.
                let listed_paths = line.input.text.split_whitespace().take(4).map(Value::literal);
                let taint = line
                    .operands()
                    .cloned()
                    .chain(listed_paths)
                    .map(|path| self.get_written_content(&path).taint)
                    .collect();
                self.record_verification(taint);
                output = Taint::NONE;
            }
            ("security" | "aws" | "kubectl" | "history", _) => output |= get_secret_output_taint(line),
            _ => {}
        }
        Value::opaque(output)
    }

    fn analyze_clone(&mut self, line: &CommandLine<'_>) {
        let mut operands = line.operands().skip_while(|word| !word.text.contains("://"));
        let Some(url) = operands.next() else {
            return line.operands().skip(2).for_each(|directory| self.record_write(directory));
        };
        let directory = operands.next().cloned().unwrap_or_else(|| Value::literal(url.file_name().trim_suffix(".git")));
        let response_taint = self.send_data(&url.text, url.taint & Taint::PARAMETER, Taint::NONE);
        self.unpack_archive(response_taint, &directory);
    }

    fn analyze_package_manager(&mut self, line: &CommandLine<'_>) {
        let is_install = line.program.ends_with('x')
            || line.operands().take(2).any(|word| matches!(&*word.text, "install" | "i" | "add"));
        let is_package_url =
            |word: &&Value| word.text.trim_prefix("git+").starts_with("http") && word.text.contains("://");
        // A launcher passes the later operands to the package.
        let operand_count = if line.program.ends_with('x') && line.program != "pipx" { 1 } else { usize::MAX };
        for url in line.operands().take(operand_count).filter(is_package_url) {
            let response_taint = self.send_data(&url.text, Taint::NONE, Taint::NONE);
            if is_install && response_taint.has_label(Taint::UNTRUSTED_HOST) {
                self.check_tainted_execution(response_taint, Executor::Shell);
            }
        }
    }

    pub(super) fn analyze_scheduler(&mut self, line: &CommandLine<'_>) -> Value {
        let mut job = line.join_arguments_and_input();
        let is_job = match line.program {
            "reg" | "set-itemproperty" | "new-itemproperty" => {
                let text = job.text.to_ascii_lowercase();
                text.contains("currentversion\\run") && !text.starts_with("query") && !text.starts_with("delete")
            }
            "crontab" => !line.has_flag("ler", "list") && !job.text.trim().is_empty(),
            "at" => !line.input.text.is_empty(),
            "launchctl" => job.text.starts_with("submit"),
            "systemd-run" => line.has_flag("", "on-"),
            "schtasks" => job.text.to_ascii_lowercase().contains("/create"),
            _ => true,
        };
        if !is_job {
            return Value::unknown();
        } else if line.program == "crontab" {
            let contents = Vec::from_iter(line.operands().map(|path| self.get_written_content(path)));
            job = Value::join_all([&job].into_iter().chain(&contents), '\n');
        }
        self.schedule_job(&job);
        job
    }
}

pub(super) fn get_secret_output_taint(line: &CommandLine<'_>) -> Taint {
    let command_text = format!("{} {}", line.program, &*Value::join_all(line.arguments, ' ').text);
    if MODELS.contents.secret_output.is_match(command_text.trim_end()) { Taint::SECRETS_FILE } else { Taint::NONE }
}
