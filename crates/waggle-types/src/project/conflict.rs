//! Parses files that contain git conflict markers.

/// Returns the `[ours, theirs]` versions of `text`, or `None` if it has no conflict markers. The merge base of a
/// diff3-style conflict is omitted.
pub(super) fn split_sides(text: &str) -> Option<[String; 2]> {
    #[derive(Clone, Copy, PartialEq)]
    enum Region {
        Common,
        Ours,
        Base,
        Theirs,
    }

    if !text.lines().any(|line| line.starts_with("<<<<<<<")) {
        return None;
    }
    let mut ours = String::new();
    let mut theirs = String::new();
    let mut region = Region::Common;
    for line in text.split_inclusive('\n') {
        match (line.get(..7), region) {
            (Some("<<<<<<<"), _) => region = Region::Ours,
            (Some("|||||||"), Region::Ours) => region = Region::Base,
            (Some("======="), Region::Ours | Region::Base) => region = Region::Theirs,
            (Some(">>>>>>>"), Region::Theirs) => region = Region::Common,
            (_, Region::Common) => {
                ours.push_str(line);
                theirs.push_str(line);
            }
            (_, Region::Ours) => ours.push_str(line),
            (_, Region::Theirs) => theirs.push_str(line),
            (_, Region::Base) => {}
        }
    }
    Some([ours, theirs])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_without_an_opening_marker_has_no_conflict() {
        for text in ["", "a\n", "title\n=======\n", "a = \"<<<<<<<\"\n"] {
            assert_eq!(split_sides(text), None, "{text:?}");
        }
    }

    #[test]
    fn each_side_has_the_common_lines_and_its_own() {
        for (text, expected) in [
            ("a\n<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> topic\nd\n", ["a\nb\nd\n", "a\nc\nd\n"]),
            ("<<<<<<< HEAD\nb\n||||||| base\nold\n=======\nc\n>>>>>>> topic\n", ["b\n", "c\n"]),
            ("<<<<<<< HEAD\r\n=======\r\nc\r\n>>>>>>> topic\r\n", ["", "c\r\n"]),
            ("<<<<<<<\na\n=======\nb\n>>>>>>>\n<<<<<<<\nc\n=======\nd\n>>>>>>>\n", ["a\nc\n", "b\nd\n"]),
            ("=======\n<<<<<<<\na\n=======\nb\n>>>>>>>\n", ["=======\na\n", "=======\nb\n"]),
        ] {
            assert_eq!(split_sides(text), Some(expected.map(str::to_owned)), "{text:?}");
        }
    }
}
