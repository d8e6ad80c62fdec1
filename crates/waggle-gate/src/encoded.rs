//! Finds base64 and hexadecimal blobs in text, and decodes those that contain text, an archive or an executable.

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, GeneralPurposeConfig};

use crate::format::{BinaryFormat, MAGIC_PREFIX_LENGTH};

/// The minimum number of digits in a blob. A shorter blob encodes only a few words.
const MIN_ENCODED_LENGTH: usize = 32;
/// The minimum length of a line whose blob continues on the next line. Encoders wrap at 64 or 76 characters.
const MIN_WRAPPED_LINE_LENGTH: usize = 60;
/// The length of a 512-bit digest in hexadecimal. A digest can start with an executable's magic number by chance, and
/// no executable is this short.
const MAX_DIGEST_LENGTH: usize = 128;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(base64::engine::DecodePaddingMode::Indifferent),
);

fn is_base64_digit(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/')
}

fn is_hexadecimal(digits: &[u8]) -> bool {
    digits.iter().all(u8::is_ascii_hexdigit)
}

/// Returns the byte offset and the decoded content of each blob in `text`.
pub(crate) fn decode_blobs(text: &str) -> Vec<(usize, Vec<u8>)> {
    let bytes = text.as_bytes();
    let mut blobs = Vec::new();
    let mut start = 0;
    while let Some(window) = bytes.get(start..start + MIN_ENCODED_LENGTH) {
        // Searching each window backward skips most ordinary text.
        if let Some(gap) = window.iter().rposition(|byte| !is_base64_digit(byte)) {
            start += gap + 1;
            continue;
        }
        let mut digits: Vec<u8> = Vec::new();
        let mut end = start;
        loop {
            let line_length = bytes[end..].iter().take_while(|byte| is_base64_digit(byte)).count();
            digits.extend(&bytes[end..end + line_length]);
            end += line_length;
            let gap = bytes[end..].iter().take(16).take_while(|byte| byte.is_ascii_whitespace()).count();
            if line_length < MIN_WRAPPED_LINE_LENGTH || line_length % 4 != 0 || !bytes[end..end + gap].contains(&b'\n')
            {
                break;
            }
            end += gap;
        }
        if let Some(decoded) = decode_digits(&digits) {
            blobs.push((start, decoded));
        }
        start = end;
    }
    blobs
}

/// Decodes `digits` as hexadecimal or base64. Returns `None` unless the result is text or a known binary format.
fn decode_digits(digits: &[u8]) -> Option<Vec<u8>> {
    let decode_digits = |digits: &[u8]| {
        if is_hexadecimal(digits) {
            base16ct::mixed::decode_vec(&digits[..digits.len() / 2 * 2]).ok()
        } else {
            BASE64.decode(&digits[..digits.len() - usize::from(digits.len() % 4 == 1)]).ok()
        }
    };
    let start = decode_digits(digits.get(..MIN_ENCODED_LENGTH)?)?;
    // Hexadecimal needs two digits per byte and base64 fewer, so this prefix covers every magic number.
    match decode_digits(&digits[..digits.len().min(2 * MAGIC_PREFIX_LENGTH)])
        .as_deref()
        .and_then(BinaryFormat::from_magic_bytes)
    {
        Some(BinaryFormat::Executable) if is_hexadecimal(digits) && digits.len() <= MAX_DIGEST_LENGTH => return None,
        Some(_) => return decode_digits(digits),
        None => {}
    }
    // PowerShell's encoded commands are UTF-16.
    let is_utf16 = start.iter().skip(1).step_by(2).all(|byte| *byte == 0);
    let is_text = |bytes: &[u8]| {
        let valid_prefix = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        valid_prefix.len() + 3 >= bytes.len() && !valid_prefix.contains(|c: char| c.is_control() && !c.is_whitespace())
    };
    if is_utf16 {
        decode_digits(digits)
            .map(|utf16_bytes| utf16_bytes.into_iter().step_by(2).collect::<Vec<_>>())
            .filter(|text| is_text(text))
    } else if is_text(&start) {
        decode_digits(digits)
    } else {
        None
    }
}
