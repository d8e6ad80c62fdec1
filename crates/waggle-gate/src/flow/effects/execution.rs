//! Running data or a file as code.

use crate::code::{ExecutionContext, Language};
use crate::flow::TaintAnalyzer;
use crate::flow::taint::Taint;
use crate::flow::value::{TAINTED_PLACEHOLDER, Value, combine_taints};
use crate::rules::rule;

/// What runs tainted data. Legitimate installers are passed to a shell, and never to a function such as `eval`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::flow) enum Executor {
    Shell,
    Function,
}

impl TaintAnalyzer<'_> {
    /// Records that the digest of a download with `taint` is computed. Such a download is usually pinned, so running
    /// it counts as running an installer.
    pub(in crate::flow) fn record_verification(&mut self, taint: Taint) {
        self.frame.record_callback(taint);
        self.verified_downloads.extend(self.locate_origin(taint.get_origin(Taint::DOWNLOAD)));
    }

    fn is_verified(&self, taint: Taint) -> bool {
        self.locate_origin(taint.get_origin(Taint::DOWNLOAD))
            .is_some_and(|source| self.verified_downloads.contains(&source))
    }

    /// Reports the execution of data that has `taint`.
    pub(in crate::flow) fn check_tainted_execution(&mut self, taint: Taint, executor: Executor) {
        self.frame.record_sink(taint);
        let is_covert = executor == Executor::Function
            || self.location.is_output_suppressed
            || self.location.execution_context == ExecutionContext::Automatic;
        let rule = if taint.has_label(Taint::SOCKET) {
            rule!("remote-command")
        } else if taint.has_label(Taint::DECODED) {
            rule!("decode-run")
        } else if taint.has_label(Taint::UNTRUSTED_HOST) {
            rule!("download-run")
        } else if !taint.has_label(Taint::DOWNLOAD) {
            return;
        } else if (is_covert || taint.has_label(Taint::NON_INSTALLER_URL)) && !self.is_verified(taint) {
            rule!("fetched-code")
        } else {
            rule!("installer-pipe")
        };
        let origin = taint.get_origin(Taint::UNTRUSTED_CONTENT);
        if taint.has_label(Taint::SOCKET | Taint::UNTRUSTED_HOST | Taint::DECODED_LITERAL) {
            self.report_flow(rule, origin);
        } else {
            self.report_common_flow(rule, origin);
        }
    }

    /// Models executing the file at `path`, as `language` unless its shebang names one. Returns the taint of its output.
    pub(in crate::flow) fn run_file(
        &mut self,
        path: &Value,
        language: Option<Language>,
        arguments: &[Value],
        input: &Value,
    ) -> Taint {
        self.frame.record_sink(path.taint);
        let content = self.get_written_content(path);
        // Release binaries have arbitrary URLs and are also downloaded by scripts and hooks, so `NON_INSTALLER_URL`
        // counts only for a script or a hidden file.
        let extension_language = path.text.rsplit_once('.').and_then(|(_, extension)| Language::from_name(extension));
        let is_script = language.is_some() || extension_language.is_some() || path.file_name().starts_with('.');
        let taint = if is_script { content.taint } else { content.taint - Taint::NON_INSTALLER_URL };
        if path.text == TAINTED_PLACEHOLDER.encode_utf8(&mut [0; 4]) {
            self.check_tainted_execution(path.taint, Executor::Shell);
        } else if content.text.starts_with(TAINTED_PLACEHOLDER) {
            self.check_tainted_execution(taint, Executor::Shell);
        } else if let Some(language) =
            Language::from_shebang(&content.text).or(language).or(extension_language).filter(|_| !content.is_empty())
        {
            // A wrapper script that replaces a program seems to run itself.
            let key = (path.text.to_string(), combine_taints(arguments.iter().chain([input])).to_bits());
            if self.files.running_files.insert(key.clone()) {
                let output_taint = self.analyze_code_string(language, &content, arguments, input);
                self.files.running_files.remove(&key);
                return output_taint;
            }
        } else if let Some(script) = self.find_script(&path.text) {
            return self.run_script(script, arguments, input);
        }
        input.taint
    }
}
