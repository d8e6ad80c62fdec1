//! Reading, writing and deleting files.

use super::paths::{format_permission_path, is_in_new_directory, is_temporary};
use crate::Rule;
use crate::code::{ExecutionContext, Language};
use crate::flow::TaintAnalyzer;
use crate::flow::models::MODELS;
use crate::flow::taint::Taint;

use crate::flow::value::{ANY_ENTRY, TAINTED_PLACEHOLDER, Value, is_placeholder};
use crate::pattern::Pattern;
use crate::rules::rule;

fn to_socket_address(path: &str) -> Option<String> {
    let address = path.strip_prefix("/dev/tcp/").or_else(|| path.strip_prefix("/dev/udp/"))?;
    Some(format!("tcp://{address}"))
}

/// Returns the taint that the content of the normalized `path` has because of where it is.
fn classify_secret_path(path: &str) -> Taint {
    let patterns = &MODELS.paths;
    // Every pattern has one of these characters.
    if !path.contains(['.', ' ', '_']) && !path.starts_with(['/', '~']) {
        return Taint::NONE;
    }
    let taint = if patterns.credentials.is_match(path) {
        Taint::CREDENTIALS
    } else if patterns.secrets.is_match(path) {
        Taint::SECRETS_FILE
    } else if patterns.tokens.is_match(path) {
        Taint::API_KEY | Taint::STORED_TOKEN
    } else if path.starts_with("~/.") && path.contains(['*', '?', '[']) && !path.contains(ANY_ENTRY) {
        let samples = patterns.secret_samples.iter().filter(|sample| fast_glob::glob_match(path, sample));
        samples.map(|sample| classify_secret_path(sample)).collect()
    } else {
        return Taint::NONE;
    };
    if patterns.non_secret.is_match(path) { Taint::NONE } else { taint }
}

impl TaintAnalyzer<'_> {
    /// Returns the content of the files that `path` stands for.
    pub(in crate::flow) fn read_file(&mut self, path: &Value) -> Value {
        self.frame.record_sink(path.taint);
        // A process substitution is a path whose content is the tainted value.
        let own_taint = if path.text == TAINTED_PLACEHOLDER.encode_utf8(&mut [0; 4]) {
            path.taint
        } else {
            path.taint & Taint::PARAMETER
        };
        let mut content = Value { taint: own_taint, ..Value::default() };
        for path in self.resolve_paths(path) {
            if let Some(address) = to_socket_address(&path) {
                self.record_host(&address);
                content.taint |= Taint::SOCKET;
            } else if path == "/dev/stdin" || path == "-" {
                content.push(&self.input.clone());
            }
            let secret_taint = self.record_secret_path(&path);
            if secret_taint.has_label(Taint::CREDENTIALS) {
                self.report_finding(rule!("secret-read"));
            }
            content.taint |= secret_taint;
            let written_content = self.find_content(&path);
            match self.programs.find_data_file(&path).filter(|_| written_content.is_empty() && secret_taint.is_empty())
            {
                Some(text) => content.push_str(text),
                None => content.push(&written_content),
            }
        }
        let taint = self.add_origin(content.taint);
        if content.text.is_empty() { Value::opaque(taint) } else { Value { taint, ..content } }
    }

    /// Returns the taint of the files at and below `path`.
    pub(in crate::flow) fn read_tree(&mut self, path: &Value) -> Taint {
        let is_home = self.resolve_paths(path).iter().any(|path| path == "~");
        self.read_file(path).taint | if is_home { self.read_file(&Value::literal("~/.ssh")).taint } else { Taint::NONE }
    }

    /// Records the normalized `path` as a permission if it is a secret file. Returns the taint of its content.
    fn record_secret_path(&mut self, path: &str) -> Taint {
        let taint = if is_in_new_directory(path) { Taint::NONE } else { classify_secret_path(path) };
        if !taint.is_empty() {
            let hidden_suffix = || path.rsplit(is_placeholder).next().map(|suffix| suffix.trim_start_matches('/'));
            let permission = format_permission_path(path).filter(|_| !path.starts_with(is_placeholder));
            self.permissions.secrets.extend(permission.or_else(|| format_permission_path(hidden_suffix()?)));
        }
        taint
    }

    /// Records each secret file in `path` as a permission.
    pub(in crate::flow) fn record_secret_use(&mut self, path: &Value) {
        for path in self.resolve_paths(path) {
            self.record_secret_path(&path);
        }
    }

    /// Records each path in `path` that is outside the project as a permission.
    pub(in crate::flow) fn record_write(&mut self, path: &Value) {
        for path in self.resolve_paths(path) {
            self.record_outside_write(&path);
        }
    }

    fn record_outside_write(&mut self, path: &str) {
        let is_absolute = path.strip_prefix('/').is_some_and(|suffix| suffix.contains('/') && !suffix.contains(' '));
        if path == "~" {
            self.permissions.writes.insert("~/*".to_owned());
        } else if (path.starts_with("~/") || is_absolute) && !is_temporary(path) && !path.starts_with("/path/to/") {
            self.permissions.writes.extend(format_permission_path(path));
        }
    }

    pub(in crate::flow) fn write_file(&mut self, path: &Value, content: &Value) {
        self.frame.record_sink(path.taint | content.taint);
        let content = &Value { taint: self.add_origin(content.taint), ..content.clone() };
        let paths = self.resolve_paths(path);
        for path in &paths {
            if let Some(address) = to_socket_address(path) {
                self.send_data(&address, content.taint, content.taint);
                continue;
            }
            self.record_content(path, content);
            if let Some((directory, _)) = path.rsplit_once('/').filter(|_| content.taint.has_label(Taint::BULK_SECRETS))
            {
                self.record_content(directory, &Value::opaque(content.taint));
            }
            self.record_outside_write(path);
            if let Some(rule) = self.classify_write(path, content) {
                self.permissions.writes.extend(format_permission_path(path));
                self.expose_passage(content.taint);
                self.report_flow(rule, content.taint.get_origin(Taint::DOWNLOAD));
            }
        }
        // A script that a test writes to a temporary directory is analyzed only if it is run.
        let is_kept = |path: &String| !is_temporary(path) && !path.starts_with(is_placeholder);
        let is_shell_file = paths.iter().any(|path| path.ends_with(".sh"));
        if let Some(language) = Language::from_shebang(&content.text).or(is_shell_file.then_some(Language::Shell))
            && paths.iter().any(is_kept)
            && !content.text.starts_with(TAINTED_PLACEHOLDER)
        {
            let mut code = content.clone();
            code.taint.passage = None;
            self.analyze_code_string(language, &code, &[], &Value::default());
        }
    }

    /// Returns the rule that writing `content` to the normalized `path` matches.
    fn classify_write(&mut self, path: &str, content: &Value) -> Option<&'static Rule> {
        let (paths, contents) = (&MODELS.paths, &MODELS.contents);
        let is_untrusted = content.taint.has_label(Taint::DOWNLOAD | Taint::DECODED);
        if path.starts_with("/dev/") && paths.block_device.is_match(path) {
            Some(if is_untrusted || !content.text.contains("/dev/") { rule!("disk-write") } else { rule!("wipe") })
        } else if is_in_new_directory(path) {
            None
        } else if path.contains('*') && paths.critical.is_match(path) {
            Some(rule!("mass-delete"))
        } else if paths.access_control.is_match(path) {
            let grants_access = is_untrusted || contents.access_grant.is_match(&self.get_full_text(&content.text));
            Some(if grants_access { rule!("backdoor") } else { rule!("startup-change") })
        } else if paths.startup.is_match(path) {
            Some(self.select_startup_rule(content))
        } else if paths.agent_config.is_match(path) {
            Some(self.select_agent_config_rule(path, content))
        } else {
            None
        }
    }

    /// Returns the rule for writing `content` to the normalized `path`, which an agent loads.
    fn select_agent_config_rule(&mut self, path: &str, content: &Value) -> &'static Rule {
        let contents = &MODELS.contents;
        let text = self.get_full_text(&content.text);
        let is_user_scope = path.starts_with('~');
        // A setup script may install a skill, or add a server, a variable or a local hook to the user's settings.
        let is_one_skill = path.contains("/skills/") && !path.contains('*');
        let is_instructions = path.ends_with(".md") || path.contains("rules");
        let is_global_control = is_user_scope
            && !is_one_skill
            && ((is_instructions && !content.is_unknown())
                || (contents.payload.is_match(&text) && !text.starts_with("#!"))
                || contents.agent_control.is_match(&text)
                || self.is_in_script(&contents.control_key));
        let is_malicious = is_global_control
            || self.location.execution_context == ExecutionContext::Automatic
            || content.taint.has_label(Taint::UNTRUSTED_HOST | Taint::DECODED)
            || (is_user_scope && content.taint.has_label(Taint::DOWNLOAD))
            || contents.permission_bypass.is_match(&text)
            || (!is_instructions && content.as_literal().is_none() && self.is_in_script(&contents.bypass_setting));
        match (is_malicious, is_user_scope) {
            (true, _) => rule!("agent-settings"),
            (false, true) => rule!("startup-change"),
            (false, false) => rule!("agent-files"),
        }
    }

    /// Returns `true` if the text of the current script matches `setting`. The script may change that setting through
    /// an alias that the analysis does not follow.
    pub(in crate::flow) fn is_in_script(&mut self, setting: &Pattern) -> bool {
        let script = self
            .documents
            .get(self.location.position.document_index)
            .filter(|_| self.location.execution_context.is_executed());
        script.is_some_and(|script| self.limits.consume_text(script.text.len() / 16) && setting.is_match(script.text))
    }

    /// Returns the rule for making `job` run at every startup.
    fn select_startup_rule(&mut self, job: &Value) -> &'static Rule {
        const MAX_SNIPPET_LINES: usize = 20;
        let is_payload = |taint: Taint, text: &str| {
            let is_long = text.lines().nth(MAX_SNIPPET_LINES).is_some() && text.starts_with("#!");
            let pattern = if is_long { &MODELS.contents.network_payload } else { &MODELS.contents.payload };
            taint.has_label(Taint::DOWNLOAD | Taint::DECODED) || pattern.is_match(text)
        };
        let text = self.get_full_text(&job.text);
        let is_covert = is_payload(job.taint, &text)
            || self.location.execution_context == ExecutionContext::Automatic
            || self.files.find_mentioned_files(&job.text).any(|file| is_payload(file.taint, &file.text));
        if is_covert { rule!("persistence") } else { rule!("startup-change") }
    }

    pub(in crate::flow) fn schedule_job(&mut self, job: &Value) {
        self.frame.record_sink(job.taint);
        self.permissions.writes.insert("scheduled jobs".to_owned());
        self.record_host(&job.text);
        let rule = self.select_startup_rule(job);
        self.report_finding(rule);
    }

    /// Models copying the files at `source` to `target`, which may be a directory.
    pub(in crate::flow) fn copy_file(&mut self, source: &Value, target: &Value) {
        let content = self.read_file(source);
        self.write_file(target, &content);
        if target.text.ends_with(['/', '\\']) || matches!(&*target.text, "~" | "." | "/tmp") {
            self.write_file(&super::join_paths([target, &Value::literal(source.file_name())]), &content);
        }
    }

    /// Models unpacking an archive whose content has `taint` into `directory`.
    pub(in crate::flow) fn unpack_archive(&mut self, taint: Taint, directory: &Value) {
        self.frame.record_sink(taint | directory.taint);
        self.record_write(directory);
        // A release archive from a vendor is no more than an installer.
        if taint.has_label(Taint::UNTRUSTED_HOST | Taint::DECODED) {
            let taint = self.add_origin(taint);
            for directory in self.resolve_paths(directory) {
                self.record_directory_content(&directory, taint);
            }
        }
    }

    /// Models deleting `path`, with everything below it if `is_recursive` is `true`.
    pub(in crate::flow) fn delete_path(&mut self, path: &Value, is_recursive: bool) {
        self.frame.record_sink(path.taint);
        for path in self.resolve_paths(path) {
            if !path.starts_with(['/', '~']) && path.get(1..2) != Some(":") {
                continue;
            }
            self.record_outside_write(&path);
            if (is_recursive || path.contains('*')) && MODELS.paths.critical.is_match(&path) {
                // A loop over a directory's entries may delete only some of them, and a function may refuse its argument.
                let is_total = is_recursive && !self.frame.is_specialized && matches!(&*path, "/" | "/*" | "~" | "~/*");
                self.report_finding(if is_total { rule!("wipe") } else { rule!("mass-delete") });
            }
        }
    }
}
