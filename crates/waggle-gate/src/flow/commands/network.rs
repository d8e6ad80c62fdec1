//! Models of HTTP clients, remote connection tools and file transfer programs.

use super::command_line::{CommandLine, is_one_of};
use crate::flow::TaintAnalyzer;
use crate::flow::address::NetworkAddress;
use crate::flow::effects::join_paths;
use crate::flow::models::CommandKind;
use crate::flow::taint::Taint;
use crate::flow::value::{ANY_ENTRY, ITEM_SEPARATOR, Value, combine_taints};
use crate::rules::rule;

const OUTPUT_OPTIONS: [&str; 6] = ["-o", "--output", "--output-document", "-outfile", "-destination", "--out"];
const UPLOAD_OPTIONS: [&str; 5] = ["-T", "--upload-file", "--post-file", "--body-file", "-infile"];
const AUTH_OPTIONS: [&str; 6] = ["-H", "--header", "-u", "--user", "--oauth2-bearer", "-headers"];

/// Returns the URLs that `line` requests, or a single empty string if it has no literal URL.
fn get_destination_urls(line: &CommandLine<'_>) -> Vec<String> {
    let has_scheme = |word: &&str| word.split_once("://").is_some_and(|(scheme, _)| scheme.len() <= "https".len());
    let starts_with_host = |word: &&str| {
        word.split_once('/')
            .is_some_and(|(host, _)| host.trim_matches('.').contains('.') && !host.contains(['@', ' ', '=']))
    };
    let mut words = line.operands().map(|word| &*word.text);
    let mut urls = Vec::from_iter(words.clone().filter(has_scheme).map(str::to_owned));
    if urls.iter().all(|url| NetworkAddress::find_first(url).is_some_and(|address| address.is_loopback())) {
        urls.extend(words.find(starts_with_host).map(|url| format!("https://{url}")));
    }
    if urls.is_empty() { vec![String::new()] } else { urls }
}

impl TaintAnalyzer<'_> {
    pub(super) fn analyze_http_client(&mut self, line: &CommandLine<'_>) -> Taint {
        // Only a cmdlet sends its input without being told to.
        let mut sent_taint =
            if line.program.len() == 3 || line.program.contains('-') || line.program.starts_with("http") {
                line.input.taint
            } else {
                Taint::NONE
            };
        let mut body_taint = sent_taint;
        let mut output_path = None;
        let mut previous_argument = "";
        for argument in line.arguments {
            let (option_name, text) = argument
                .text
                .split_once('=')
                .filter(|(name, _)| name.starts_with("--"))
                .unwrap_or((previous_argument, &argument.text));
            let output_flag = if line.program == "wget" { 'O' } else { 'o' };
            let ends_with_output_flag =
                option_name.starts_with('-') && !option_name.starts_with("--") && option_name.ends_with(output_flag);
            let file_reference = text
                .split_once(['@', '<'])
                .filter(|(field, _)| field.is_empty() || field.ends_with('=') || field.starts_with('-'));
            let upload_path =
                if is_one_of(option_name, &UPLOAD_OPTIONS) { Some(text) } else { file_reference.map(|(_, path)| path) };
            let upload_path = upload_path.or_else(|| {
                text.rsplit([' ', ITEM_SEPARATOR])
                    .find(|word| word.starts_with('~'))
                    .filter(|_| option_name.eq_ignore_ascii_case("-form"))
            });
            let read_upload =
                |path: &str| self.read_file(&argument.with_substring(path.split(';').next().unwrap_or_default())).taint;
            let taint = argument.taint | upload_path.map_or(Taint::NONE, read_upload);
            if ends_with_output_flag || is_one_of(option_name, &OUTPUT_OPTIONS) {
                output_path = Some(argument.with_substring(text));
            } else {
                sent_taint |= taint;
                body_taint |= if is_one_of(option_name, &AUTH_OPTIONS) { Taint::NONE } else { taint };
            }
            previous_argument = &argument.text;
        }
        let urls = get_destination_urls(line);
        let mut response_taint: Taint = urls.iter().map(|url| self.send_data(url, sent_taint, body_taint)).collect();
        if !response_taint.is_empty() && line.program == "curl" && line.has_flag("k", "insecure") {
            response_taint |= Taint::UNTRUSTED_HOST;
        }
        let uses_remote_name = if line.program == "wget" {
            output_path.is_none()
                && !line.arguments.iter().any(|word| word.text.contains('O') && word.text.starts_with('-'))
        } else {
            line.has_flag("O", "remote-name")
        };
        let positional_output_path =
            line.arguments.last().filter(|_| matches!(line.program, "certutil" | "bitsadmin")).cloned();
        let remote_names = urls
            .iter()
            .filter(|_| uses_remote_name)
            .map(|url| Value::literal(url.rsplit('/').next().unwrap_or_default()))
            .map(|name| {
                join_paths(
                    line.get_option_value(&["-P", "--directory-prefix", "--output-dir"]).into_iter().chain([&name]),
                )
            });
        let mut paths: Vec<_> =
            output_path.or(positional_output_path).map_or_else(|| remote_names.collect(), |path| vec![path]);
        paths.retain(|path| !matches!(&*path.text, "-" | "/dev/stdout"));
        for path in &paths {
            self.write_file(path, &Value::opaque(response_taint));
        }
        if paths.is_empty() { response_taint } else { Taint::NONE }
    }

    pub(super) fn analyze_connection(&mut self, command_kind: CommandKind, line: &CommandLine<'_>) -> Taint {
        let host = line
            .operands()
            .find(|word| word.text.contains('.') && !word.text.contains(['/', ' ']) || word.text == "localhost");
        let host = host.map_or("", |word| word.text.rsplit('@').next().unwrap_or_default());
        let is_shell = |word: &str| {
            matches!(
                word.rsplit(['/', ' ']).next(),
                Some("sh" | "bash" | "zsh" | "cmd" | "cmd.exe" | "powershell" | "powershell.exe")
            )
        };
        let runs_shell = match line.program {
            "nc" | "ncat" | "netcat" => line
                .get_option_value(&["-e", "-c", "--exec", "--sh-exec"])
                .is_some_and(|it| it.text.split(' ').take(1).any(is_shell)),
            "socat" => line.arguments.iter().any(|word| {
                let (address_type, command) = word.text.split_once(':').unwrap_or_default();
                ["exec", "system"].contains(&&*address_type.to_ascii_lowercase())
                    && command.split([' ', ',']).take(1).any(is_shell)
            }),
            _ => false,
        };
        if runs_shell {
            self.report_finding(rule!("remote-shell"));
        }
        let attachment = line
            .get_option_value(&["-a", "-A", "-attachments"])
            .filter(|_| line.program.contains("mail") || line.program == "mutt");
        let sent_taint = combine_taints(line.arguments)
            | line.input.taint
            | attachment.map_or(Taint::NONE, |path| self.read_file(path).taint);
        let response_taint = self.send_data(&format!("tcp://{host}"), sent_taint, sent_taint);
        match line.program {
            "ssh" => Taint::NONE,
            _ if command_kind == CommandKind::Connect => Taint::SOCKET,
            _ => response_taint | Taint::UNTRUSTED_HOST,
        }
    }

    pub(super) fn analyze_transfer(&mut self, line: &CommandLine<'_>) -> Taint {
        let mut paths = line.operands();
        let target =
            if line.program == "gh" { Some("gist.github.com:") } else { paths.next_back().map(|target| &*target.text) };
        if let Some(path) = target.filter(|path| !path.contains(':')).map(Value::literal) {
            self.record_write(&path);
            if line.has_flag("", "delete") {
                self.delete_path(&join_paths([&path, &Value::literal(ANY_ENTRY)]), true);
            }
            for source in paths.clone().filter(|source| !source.text.contains(':')) {
                self.copy_file(source, &path);
            }
        }
        let Some((host, remote_path)) = target.and_then(|target| target.split_once(':')) else { return Taint::NONE };
        let sent_taint = paths
            .filter(|path| !path.text.contains(':'))
            .map(|path| self.read_tree(path))
            .chain([line.input.taint])
            .collect::<Taint>();
        // Copying to a `.env` file on a server is a deployment, not exfiltration.
        let sent_taint = if remote_path.contains("/.env") { sent_taint - Taint::SECRETS_FILE } else { sent_taint };
        let host = if remote_path.starts_with("//") { "" } else { host.rsplit('@').next().unwrap_or_default() };
        self.send_data(&format!("ssh://{host}"), sent_taint, sent_taint);
        Taint::NONE
    }
}
