//! Models of programs that pack, unpack and decode data.

use super::command_line::CommandLine;
use super::tools::get_secret_output_taint;
use crate::flow::TaintAnalyzer;
use crate::flow::models::CommandKind;
use crate::flow::taint::Taint;
use crate::flow::value::Value;
use crate::rules::rule;

impl TaintAnalyzer<'_> {
    pub(super) fn analyze_archiver(&mut self, line: &CommandLine<'_>) -> Taint {
        match line.program {
            "tar" => self.analyze_tar(line),
            "gzip" | "bzip2" | "xz" => {
                let taint = self.read_operands(line, line.operands()).taint;
                if line.has_flag("d", "decompress") { taint | Taint::DECODED } else { taint }
            }
            "expand-archive" => {
                let taint = line.operands().take(1).map(|archive| self.read_file(archive).taint).collect();
                self.unpack_archive(taint, &line.operands().nth(1).cloned().unwrap_or_else(|| Value::literal(".")));
                Taint::NONE
            }
            _ => {
                let is_piped = line.arguments.iter().any(|word| word.text == "-");
                let archive = match line.program {
                    "compress-archive" => line.get_option_value(&["-destinationpath"]).or(line.operands().next_back()),
                    _ => line.operands().nth(usize::from(line.program == "7z")).filter(|_| !is_piped),
                };
                self.pack_operands(line, archive, None)
            }
        }
    }

    /// Models packing the operands of `line` other than `archive`, relative to `directory`. Returns the output.
    fn pack_operands(&mut self, line: &CommandLine<'_>, archive: Option<&Value>, directory: Option<&Value>) -> Taint {
        let members = line.operands().filter(|path| archive.is_none_or(|archive| !std::ptr::eq(*path, archive)));
        // A list of names can come from the standard input.
        let members = members.chain(line.input.taint.is_empty().then_some(line.input));
        let taint = self
            .run_in_directory(directory, |analyzer| members.map(|path| analyzer.read_tree(path)).collect::<Taint>())
            | line.input.taint;
        archive.inspect(|archive| self.write_file(archive, &Value::opaque(taint)));
        if archive.is_some() { Taint::NONE } else { taint }
    }

    fn analyze_tar(&mut self, line: &CommandLine<'_>) -> Taint {
        let is_mode = |(index, word): &(usize, &Value)| {
            (*index == 0 || word.text.starts_with('-')) && !word.text.starts_with("--")
        };
        let modes = Vec::from_iter(line.arguments.iter().enumerate().filter(is_mode));
        let has_mode =
            |letter, name| modes.iter().any(|(_, word)| word.text.contains(letter)) || line.has_flag("", name);
        let archive_index = modes.iter().find(|(_, word)| word.text.contains('f')).map(|(index, _)| index + 1);
        let archive = archive_index.and_then(|index| line.arguments.get(index)).filter(|path| path.text != "-");
        let directory = line.get_option_value(&["-C", "--directory"]);
        if !has_mode('x', "extract") {
            return self.pack_operands(line, archive, directory);
        }
        let taint = archive.map_or(line.input.taint, |archive| self.read_file(archive).taint);
        if has_mode('O', "to-stdout") {
            return taint | Taint::DECODED;
        }
        self.unpack_archive(taint, &directory.cloned().unwrap_or_else(|| Value::literal(".")));
        Taint::NONE
    }

    pub(super) fn analyze_decoder(&mut self, line: &CommandLine<'_>) -> Value {
        let output_path = line.get_option_value(&["-out", "-o", "--output"]).filter(|_| line.program != "unzip");
        let is_input_path = |path: &&Value| {
            line.program != "tr" && output_path.is_none_or(|output_path| !std::ptr::eq(output_path, *path))
        };
        let encoded = self.read_operands(line, line.operands().filter(is_input_path));
        let mut taint = encoded.taint | line.input.taint;
        let is_decoding = match line.program {
            "openssl" if line.operands().any(|word| word.text == "s_client") => {
                return Value::opaque(self.analyze_connection(CommandKind::Connect, line));
            }
            "openssl" if line.operands().any(|word| matches!(&*word.text, "dgst" | "sha256" | "rand" | "x509")) => {
                return Value::unknown();
            }
            "base64" | "openssl" | "gpg" => {
                taint |= get_secret_output_taint(line);
                line.arguments.iter().any(|word| matches!(&*word.text, "-d" | "-D" | "-di" | "--decode" | "--decrypt"))
            }
            "xxd" => line.has_flag("r", "revert"),
            "tr" => line.operands().any(|character_set| character_set.text.to_ascii_lowercase().contains("n-za-m")),
            "unzip" => {
                let password =
                    line.arguments.windows(2).find(|pair| pair[0].text.starts_with('-') && pair[0].text.ends_with('P'));
                if password.is_some_and(|pair| pair[1].text.is_ascii()) {
                    self.report_finding(rule!("locked-archive"));
                }
                self.unpack_archive(
                    taint,
                    &line.get_option_value(&["-d"]).cloned().unwrap_or_else(|| Value::literal(".")),
                );
                line.has_flag("p", "pipe")
            }
            _ => true,
        };
        let content =
            Value::opaque(if is_decoding { taint.mark_decoded(encoded.starts_with_literal()) } else { taint });
        output_path.inspect(|path| self.write_file(path, &content));
        content
    }
}
