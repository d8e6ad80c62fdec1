//! Models of the calls that convert, format, join and decode text.

use super::LibraryCall;
use crate::flow::TaintAnalyzer;
use crate::flow::taint::Taint;
use crate::flow::value::{ITEM_SEPARATOR, Shape, Value};

const BINARY_ENCODINGS: [&str; 7] = ["base64", "base64url", "hex", "rot13", "rot_13", "zlib", "bz2"];
/// The maximum number of fields that are substituted in one template.
const MAX_TEMPLATE_FIELDS: usize = 64;

fn parse_integer(literal: &str) -> Option<u32> {
    literal.strip_prefix("0x").map_or_else(|| literal.parse(), |digits| u32::from_str_radix(digits, 16)).ok()
}

impl<'a> TaintAnalyzer<'a> {
    fn has_binary_encoding(call: &LibraryCall<'_, 'a>) -> bool {
        call.iter_values().skip(1).any(|encoding| BINARY_ENCODINGS.contains(&&*encoding.text))
    }

    pub(super) fn decode_data(&mut self, call: &LibraryCall<'_, 'a>) -> Value {
        let written_taint =
            if call.name == "open" { self.get_written_content(&call.get_argument(0)).taint } else { Taint::NONE };
        let taint = self.get_operand_taint(call) | written_taint;
        // One literal character that is not a letter is a control character or a delimiter.
        if let [argument] = call.arguments
            && let Some(c) = argument.value.as_literal().and_then(|code| char::from_u32(parse_integer(code)?))
            && !c.is_ascii_alphabetic()
        {
            return Value::literal(c.encode_utf8(&mut [0; 4]));
        }
        let is_obfuscation = match call.name {
            "encode" | "decode" => Self::has_binary_encoding(call),
            // Parsers and hashes do the same to their input, so these count only for data that the code itself holds.
            "chr" | "fromCharCode" | "fromCodePoint" | "unescape" => {
                let is_literal = |value: &Value| value.as_literal().is_some_and(|text| !text.is_empty());
                taint.has_label(Taint::LITERAL_ITEM)
                    || (call.name == "unescape" && call.arguments.is_empty())
                    || call.iter_values().take(1).any(is_literal)
            }
            // Unpacking a download hides nothing that the download did not.
            "decompress" | "open" | "gunzipSync" | "createGunzip" => !taint.has_label(Taint::DOWNLOAD),
            _ => true,
        };
        let is_literal = call.arguments.is_empty()
            || taint.has_label(Taint::LITERAL_ITEM)
            || call.get_argument(0).starts_with_literal();
        Value::opaque(if is_obfuscation { taint.mark_decoded(is_literal) } else { taint })
    }

    pub(super) fn parse_subject(&mut self, call: &LibraryCall<'_, 'a>) -> Value {
        let subject = call.get_subject();
        match subject.shape {
            Shape::File
                if subject.taint.is_empty()
                    && let Some(data) = self.load_data_file(&subject) =>
            {
                data
            }
            Shape::Data if subject.text.starts_with("http") => subject,
            Shape::Data if let Some(data) = subject.as_literal().and_then(|text| self.evaluate_json(text)) => {
                data.add_taint(subject.taint)
            }
            _ => Value::opaque(self.get_content_taint(&subject)),
        }
    }

    pub(super) fn convert_to_text(&mut self, call: &LibraryCall<'_, 'a>) -> Value {
        let subject = call.get_subject();
        let operand_taint = self.get_operand_taint(call);
        if call.name == "from" && Self::has_binary_encoding(call) {
            return Value::opaque(operand_taint.mark_decoded(subject.starts_with_literal()));
        }
        let is_code_list = matches!(call.name, "from" | "bytes")
            && self.heap.get_items(&subject).is_some_and(|items| {
                items.len() > 4
                    && items
                        .iter()
                        .take(8)
                        .all(|it| it.text.parse::<u8>().is_ok_and(|code| code.is_ascii_graphic() || code == b' '))
            });
        let text = self.flatten_value(&subject, ' ');
        match (call.name, call.get_argument(0).as_literal()) {
            _ if is_code_list => Value::opaque(operand_taint | Taint::DECODED),
            ("toString", Some(encoding)) if BINARY_ENCODINGS.contains(&encoding) => Value::opaque(operand_taint),
            ("split", _) => {
                let words = Vec::from_iter(
                    text.text.split_ascii_whitespace().map(|word| text.with_substring(word.trim_matches(['"', '\'']))),
                );
                self.heap.create_list(words)
            }
            ("replace" | "replaceAll", Some(from))
                if call.receiver.is_some() && !from.is_empty() && text.text.contains(from) =>
            {
                let to = self.flatten_value(&call.get_argument(1), ' ');
                Value { text: self.replace_text(&text.text, from, &to.text), taint: operand_taint, shape: Shape::Data }
            }
            // The pattern is unknown, or is a regular expression. The result may be a settings file.
            ("replace" | "replaceAll", None | Some(""))
                if call.receiver.is_some()
                    && call.get_argument(1).starts_with_literal()
                    && call.get_argument(1).text.contains('=') =>
            {
                Value::join_all([&text.add_taint(operand_taint), &call.get_argument(1)], ' ')
            }
            ("URL", _) if call.arguments.len() > 1 && !text.text.contains("://") => {
                self.flatten_arguments(call.iter_values().rev(), '/')
            }
            _ => text.add_taint(operand_taint),
        }
    }

    /// Substitutes the arguments of `call` for the `{…}`, `%s` and `${…}` fields of its template.
    pub(super) fn format_text(&mut self, call: &LibraryCall<'_, 'a>) -> Value {
        let template = call.get_subject();
        let arguments = &call.arguments[usize::from(call.receiver.is_none()).min(call.arguments.len())..];
        let values = Vec::from_iter(arguments.iter().map(|argument| self.flatten_value(&argument.value, ' ')));
        let mut result = self.transform_text(&template.text, |mut rest| {
            let (mut result, mut next_index) = (Value::default(), 0);
            for _ in 0..MAX_TEMPLATE_FIELDS {
                let Some((before, after)) = rest.find(['{', '%']).map(|index| rest.split_at(index)) else { break };
                let name_length =
                    after[1..].find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(after.len() - 1);
                let (name, field_length) = match after.as_bytes() {
                    [b'%', b's' | b'd' | b'v' | b'r', ..] => ("", 2),
                    [b'{', ..] if after[1 + name_length..].starts_with('}') => {
                        (&after[1..=name_length], name_length + 2)
                    }
                    _ => ("", 0),
                };
                let index = arguments
                    .iter()
                    .position(|it| !name.is_empty() && it.keyword == name)
                    .or(name.parse().ok())
                    .unwrap_or(next_index);
                result.push_str(before);
                match values.get(index).filter(|_| field_length > 0) {
                    Some(value) => result.push(value),
                    None => result.push_str(&after[..field_length.max(1)]),
                }
                next_index += usize::from(field_length > 0);
                rest = &after[field_length.max(1)..];
            }
            result.push_str(rest);
            result
        });
        result.taint |= self.get_operand_taint(call);
        result
    }

    pub(super) fn join_collection(&mut self, call: &LibraryCall<'_, 'a>) -> Value {
        let (subject, argument) = (call.get_subject(), call.get_argument(usize::from(call.receiver.is_none())));
        let is_list = self.heap.get_items(&subject).is_some();
        if call.name == "concat" && is_list {
            let items = Vec::from_iter(
                call.receiver.into_iter().chain(call.iter_values()).flat_map(|value| self.list_items(value)),
            );
            return self.heap.create_list(items);
        } else if call.name == "concat" || call.arguments.len() > 1 && call.receiver.is_some() {
            // An unknown receiver of `join` with several arguments is a path library that was passed as a value.
            let operands = call.receiver.into_iter().filter(|_| call.name == "concat").chain(call.iter_values());
            return self.flatten_arguments(operands, '/');
        }
        // In Python the separator is the receiver.
        let is_separator = !is_list && subject.as_literal().is_some();
        let (collection, separator) = if is_separator { (argument, subject) } else { (subject, argument) };
        let items = self.flatten_value(&collection, ITEM_SEPARATOR);
        Value {
            text: self.replace_text(&items.text, ITEM_SEPARATOR.encode_utf8(&mut [0; 4]), &separator.text),
            ..items
        }
    }
}
