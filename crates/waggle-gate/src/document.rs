//! Expands a file into documents to scan: its own text, archive members, and encoded or obfuscated content.

use std::borrow::Cow;
use std::ops::Range;

use waggle_types::archive::ArchiveMember;
use waggle_types::package::limits::{MAX_COMPRESSION_RATIO, RATIO_CHECK_THRESHOLD_BYTES};
use waggle_types::{archive, text};

use crate::code::{Language, Snippet};

use crate::format::BinaryFormat;
use crate::hit::{Hit, Position};
use crate::layout::CodeLayout;
use crate::pattern::Pattern;
use crate::roles::Role;
use crate::rules::rule;
use crate::{encoded, hidden};

/// The maximum nesting depth of archives and encodings. Deeper content is reported as `sealed-content`.
const MAX_NESTING_DEPTH: usize = 4;
/// The minimum length of a string extracted from a binary file. Shorter strings occur by chance in any image.
const MIN_STRING_LENGTH: usize = 24;

const ZIP_MAGIC: &[u8] = b"PK\x03\x04";

/// A text to scan: a file, an archive member or decoded content.
pub(crate) struct Document<'a> {
    /// The path in the package. An archive member's path is `ARCHIVE!/MEMBER`.
    pub path: String,
    pub text: Cow<'a, str>,
    /// The language, if the entire document is code.
    pub language: Option<Language>,
    pub snippets: Vec<Snippet>,
    /// The byte ranges of the bodies of fenced code blocks, in ascending order.
    pub fences: Vec<Range<usize>>,
    pub role: Role,
    /// The position that this document was decoded from. Its findings are reported there.
    pub decoded_from: Option<Position>,
}

impl Document<'_> {
    pub(crate) fn find_fence_at(&self, offset: usize) -> Option<&Range<usize>> {
        self.fences
            .get(self.fences.partition_point(|fence| fence.end <= offset))
            .filter(|fence| fence.contains(&offset))
    }

    pub(crate) fn is_code_at(&self, offset: usize) -> bool {
        self.language.is_some() || self.find_fence_at(offset).is_some()
    }
}

/// The documents in one file, and the hits found while expanding it. Document indexes are relative to `documents`.
pub(crate) struct ExpandedFile<'a> {
    pub documents: Vec<Document<'a>>,
    pub hits: Vec<Hit>,
    /// The number of bytes that may still be unpacked from archives.
    remaining_unpack_bytes: u64,
    /// Whether a plugin manifest lists this file as defining hooks or MCP servers.
    declares_commands: bool,
}

impl<'a> ExpandedFile<'a> {
    pub(crate) fn new(path: &str, bytes: &'a [u8], declares_commands: bool) -> Self {
        let remaining_unpack_bytes = (bytes.len() as u64 * MAX_COMPRESSION_RATIO)
            .clamp(RATIO_CHECK_THRESHOLD_BYTES / 8, 4 * RATIO_CHECK_THRESHOLD_BYTES)
            .max(4 * bytes.len() as u64);
        let mut expanded_file =
            Self { documents: Vec::new(), hits: Vec::new(), remaining_unpack_bytes, declares_commands };
        expanded_file.add_document(path.to_owned(), bytes.into(), None, 0);
        expanded_file
    }

    /// Adds a document for `bytes`, then recursively adds its archive members and decoded content.
    fn add_document(&mut self, path: String, bytes: Cow<'a, [u8]>, decoded_from: Option<Position>, depth: usize) {
        if is_zip_application(&bytes) {
            // The offsets in the archive count the shebang line, so that is only disguised as a zip header.
            return self.add_document(
                path,
                [ZIP_MAGIC, &bytes[ZIP_MAGIC.len()..]].concat().into(),
                decoded_from,
                depth,
            );
        }
        let format = match BinaryFormat::from_magic_bytes(&bytes) {
            _ if path.ends_with(".pyc") => Some(BinaryFormat::Executable),
            None | Some(BinaryFormat::Archive) if depth > MAX_NESTING_DEPTH => Some(BinaryFormat::Opaque),
            format => format,
        };
        if let Some(format) = format {
            let index = self.documents.len();
            self.documents.push(Document {
                path: path.clone(),
                text: Cow::Borrowed(""),
                language: None,
                snippets: Vec::new(),
                fences: Vec::new(),
                role: Role::Data,
                decoded_from,
            });
            let rule = match format {
                BinaryFormat::Executable => rule!("native-code"),
                BinaryFormat::WebAssembly => rule!("webassembly"),
                BinaryFormat::Archive if self.unpack_archive(&path, &bytes, decoded_from, depth).is_some() => {
                    rule!("packed-content")
                }
                BinaryFormat::Archive | BinaryFormat::Opaque => rule!("sealed-content"),
            };
            self.hits.push(Hit::in_content(rule, index, 0));
            // A polyglot file is both an archive and a script, so a file with a text extension is also scanned as text.
            let has_text = format == BinaryFormat::WebAssembly || (decoded_from.is_none() && has_text_extension(&path));
            if !has_text || depth > MAX_NESTING_DEPTH {
                return;
            }
        }
        let index = self.documents.len();
        let text = normalize_line_endings(decode_text(&path, bytes));
        let language =
            if decoded_from.is_some() { Language::infer_from_code(&text) } else { Language::from_file(&path, &text) };
        let CodeLayout { snippets, fences, role, is_unparsable } =
            CodeLayout::from_text(&path, &text, language, self.declares_commands && depth == 0, decoded_from.is_some());
        if is_unparsable {
            self.hits.push(Hit::in_content(rule!("unreadable-code"), index, 0));
        }
        self.hits.extend(hidden::find_hidden_text(index, &text));
        let decoded: Vec<_> =
            encoded::decode_blobs(&text).into_iter().chain(hidden::normalize_disguised_lines(&text)).collect();
        self.documents.push(Document { path: path.clone(), text, language, snippets, fences, role, decoded_from });
        for (offset, bytes) in decoded {
            self.add_document(
                path.clone(),
                bytes.into(),
                decoded_from.or(Some(Position { document_index: index, offset })),
                depth + 1,
            );
        }
    }

    /// Adds each member of the archive in `bytes`. Returns `None` if the archive cannot be unpacked completely.
    fn unpack_archive(&mut self, path: &str, bytes: &[u8], decoded_from: Option<Position>, depth: usize) -> Option<()> {
        let mut members = Vec::new();
        if archive::is_gzip(bytes) {
            let decoded = archive::gunzip_with_budget(bytes, &mut self.remaining_unpack_bytes)?;
            let name = path.rsplit('/').next().unwrap_or_default().trim_end_matches(".gz");
            members.push((
                if archive::is_archive(&decoded) { path.to_owned() } else { format!("{path}!/{name}") },
                decoded,
            ));
        } else {
            for (name, member) in archive::unpack_with_budget(bytes, &mut self.remaining_unpack_bytes).ok()? {
                let ArchiveMember::File(file) = member else { continue };
                members.push((format!("{path}!/{name}"), file.bytes().to_vec()));
            }
        }
        for (path, bytes) in members {
            self.add_document(path, bytes.into(), decoded_from, depth + 1);
        }
        Some(())
    }
}

/// Returns `true` if `bytes` are a Python zip application: a shebang line without options, and a zip archive.
fn is_zip_application(bytes: &[u8]) -> bool {
    static START: Pattern = Pattern::new(r"\A \#! [\w/]* (/|env\ ) python[\d.]* \n PK\x03\x04");
    bytes.starts_with(b"#!") && START.regex().is_match(bytes)
}

/// Converts line endings to `\n` if `text` has a lone `\r`, which ends a line for a reader and hides the preceding text
/// in a terminal.
fn normalize_line_endings(text: Cow<'_, str>) -> Cow<'_, str> {
    let has_lone_carriage_return =
        memchr::memchr_iter(b'\r', text.as_bytes()).any(|position| !text[position..].starts_with("\r\n"));
    if has_lone_carriage_return { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

fn has_text_extension(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".md") || Language::from_file(path, "").is_some()
}

/// Decodes `bytes` as text. For a binary file, such as an image or a font, returns only its embedded strings. A script
/// or Markdown file is always decoded in full, even if it contains control bytes.
fn decode_text<'a>(path: &str, bytes: Cow<'a, [u8]>) -> Cow<'a, str> {
    let prefix = &bytes[..bytes.len().min(4096)];
    let is_binary = encoding_rs::Encoding::for_bom(prefix).is_none()
        && prefix.iter().filter(|byte| matches!(byte, 0..=8 | 14..=26)).count() * 50 > prefix.len()
        && !prefix.starts_with(b"#!")
        && !has_text_extension(path);
    match bytes {
        _ if is_binary => extract_strings(&bytes).into(),
        Cow::Borrowed(bytes) => text::decode(bytes),
        Cow::Owned(bytes) => text::decode(&bytes).into_owned().into(),
    }
}

/// Returns the printable ASCII strings of at least `MIN_STRING_LENGTH` bytes, joined by newlines.
fn extract_strings(bytes: &[u8]) -> String {
    let is_non_text = |byte: &u8| !byte.is_ascii_graphic() && !byte.is_ascii_whitespace();
    let mut strings = Vec::new();
    let mut rest = bytes;
    while let Some(window) = rest.get(..MIN_STRING_LENGTH) {
        // Searching each window backward skips most non-text bytes.
        let length =
            window.iter().rposition(is_non_text).map(|non_text_index| non_text_index + 1).unwrap_or_else(|| {
                let string = rest.split(is_non_text).next().unwrap_or_default();
                strings.push_mut(string).len()
            });
        rest = &rest[length..];
    }
    String::from_utf8_lossy_owned(strings.join(&b'\n'))
}
