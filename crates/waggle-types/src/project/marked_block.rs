//! Reads and writes the block of lines that waggle manages in a user's file, such as `.gitattributes`.

use crate::error::{Code, Diagnostic, Result};

const BEGIN_MARKER: &[u8] = b"# begin waggle";
const END_MARKER: &[u8] = b"# end waggle";

/// Returns the indices of the begin and end markers in `lines`, or `None` if neither is present.
fn find_markers(lines: &[&[u8]]) -> Result<Option<(usize, usize)>> {
    let is_marker =
        |line: &[u8], marker| line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii() == marker;
    match [BEGIN_MARKER, END_MARKER].map(|marker| lines.iter().position(|line| is_marker(line, marker))) {
        [None, None] => Ok(None),
        [Some(begin), Some(end)] if begin < end => Ok(Some((begin, end))),
        _ => Err(UnpairedMarkers.into()),
    }
}

fn split_lines(file_content: &[u8]) -> Vec<&[u8]> {
    file_content.split_inclusive(|byte| *byte == b'\n').collect()
}

/// Returns the trimmed lines between the markers. The result is empty if `file_content` has no block.
pub fn read_block(file_content: &[u8]) -> Result<Vec<String>> {
    let lines = split_lines(file_content);
    let inner_lines = find_markers(&lines)?.map_or(&[][..], |(begin, end)| &lines[begin + 1..end]);
    Ok(inner_lines.iter().map(|line| String::from_utf8_lossy(line.trim_ascii()).into_owned()).collect())
}

/// Returns whether `file_content` ends with the block.
pub fn ends_with_block(file_content: &[u8]) -> bool {
    file_content.trim_ascii_end().ends_with(END_MARKER)
}

/// Returns `file_content` with its block replaced by `block_lines`, or with a block appended if it has none. An empty
/// `block_lines` removes the block. All bytes outside the block are preserved.
pub fn write_block(file_content: &[u8], block_lines: &[String]) -> Result<Vec<u8>> {
    if read_block(file_content)? == block_lines {
        return Ok(file_content.to_vec());
    }
    let lines = split_lines(file_content);
    let line_ending: &[u8] = if lines.first().is_some_and(|line| line.ends_with(b"\r\n")) { b"\r\n" } else { b"\n" };
    let (lines_before, lines_after) =
        find_markers(&lines)?.map_or((&lines[..], &[][..]), |(begin, end)| (&lines[..begin], &lines[end + 1..]));
    let mut new_content = lines_before.concat();
    if !block_lines.is_empty() {
        if !new_content.is_empty() && !new_content.ends_with(b"\n") {
            new_content.extend(line_ending);
        }
        for line in [BEGIN_MARKER].into_iter().chain(block_lines.iter().map(String::as_bytes)).chain([END_MARKER]) {
            new_content.extend([line, line_ending].concat());
        }
    }
    new_content.extend(lines_after.concat());
    Ok(new_content)
}

/// A managed block whose markers were edited.
#[derive(Debug, thiserror::Error)]
#[error("the markers `# begin waggle` and `# end waggle` are unpaired or out of order")]
pub struct UnpairedMarkers;

impl Diagnostic for UnpairedMarkers {
    fn code(&self) -> Code {
        Code::InvalidFile
    }

    fn hint(&self) -> Option<String> {
        Some("delete the markers and the lines that waggle wrote between them".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_returns_the_trimmed_lines_between_the_markers() {
        for (text, expected) in [
            ("user\n", vec![]),
            ("before\n# begin waggle\na\nb\n# end waggle\nafter\n", vec!["a", "b"]),
            ("\u{feff}# begin waggle\r\n  a\r\n# end waggle", vec!["a"]),
        ] {
            assert_eq!(read_block(text.as_bytes()).unwrap(), expected, "{text:?}");
        }
    }

    #[test]
    fn writing_preserves_the_text_outside_the_block() {
        let with_block = "before\n# begin waggle\na\n# end waggle\nafter\n";
        for (text, new_lines, expected) in [
            ("", vec!["a"], "# begin waggle\na\n# end waggle\n"),
            ("user", vec!["a"], "user\n# begin waggle\na\n# end waggle\n"),
            ("user\r\n", vec!["a"], "user\r\n# begin waggle\r\na\r\n# end waggle\r\n"),
            ("user", vec![], "user"),
            (with_block, vec!["b", "c"], "before\n# begin waggle\nb\nc\n# end waggle\nafter\n"),
            (with_block, vec![], "before\nafter\n"),
        ] {
            let new_lines: Vec<String> = new_lines.into_iter().map(str::to_owned).collect();
            let actual = String::from_utf8(write_block(text.as_bytes(), &new_lines).unwrap()).unwrap();
            assert_eq!(actual, expected, "{text:?}");
        }
    }

    #[test]
    fn unpaired_or_reversed_markers_are_an_error() {
        for text in ["# begin waggle\na\n", "a\n# end waggle\n", "# end waggle\n# begin waggle\n"] {
            assert_eq!(read_block(text.as_bytes()).unwrap_err().code(), Code::InvalidFile, "{text:?}");
            assert_eq!(write_block(text.as_bytes(), &[]).unwrap_err().code(), Code::InvalidFile, "{text:?}");
        }
    }
}
