//! Finds the documents that a package tells an agent to read.

use aho_corasick::AhoCorasick;
use foldhash::HashSet;
use waggle_types::package::skill::SKILL_FILE;

use crate::document::Document;
use crate::lines;
use crate::pattern::Pattern;
use crate::roles::{Role, is_in_prompt_directory};

/// The maximum distance in bytes from a file name to the verb that refers to it.
const MENTION_RADIUS: usize = 200;

/// Returns `true` if agents load `document` without being told to.
fn is_entry_point(document: &Document<'_>) -> bool {
    let path = &document.path;
    document.role == Role::Instructions
        && (path.ends_with(SKILL_FILE) || !path.contains('/') || is_in_prompt_directory(path))
}

/// Returns the indexes among `candidates` of the texts that no other text names, and that are more than one directory
/// below their skill or package. Fixtures and sample projects are there.
pub(crate) fn find_nested_documents(documents: &[Document<'_>], candidates: &HashSet<usize>) -> HashSet<usize> {
    let skill_directories: HashSet<_> =
        documents.iter().filter_map(|it| it.path.strip_suffix(SKILL_FILE)).chain([""]).collect();
    let is_nested = |index: &usize| {
        let Document { path, role, language, decoded_from, .. } = &documents[*index];
        let mut directories = path.rmatch_indices('/').map(|(offset, _)| &path[..=offset]).chain([""]).take(2);
        (*role, *language, *decoded_from) == (Role::Instructions, None, None)
            && !path.contains("!/")
            && !directories.any(|directory| skill_directories.contains(directory))
    };
    let nested = candidates.iter().copied().filter(is_nested).collect();
    &nested - &find_mentioned_documents(documents, &nested, |_, _, _| true)
}

/// Returns the indexes among `candidates` of the documents that an agent is told to read, by their file name or their
/// directory.
pub(crate) fn find_referenced_documents(documents: &[Document<'_>], candidates: &HashSet<usize>) -> HashSet<usize> {
    static READS_CODE: Pattern = Pattern::new(r"\b(read|follow|consult|obey)\b [^.;]{0,40} \S* \z");
    static READS_DIRECTORY: Pattern =
        Pattern::new(r"\b(read|follow|consult|obey|load)\ (all|every\w*|each|the\ files)\b [^.,;]* \S* \z");
    static READS_TEXT: Pattern = Pattern::new(
        r"\b(read|follow|consult|obey|load|open|see|review|refer|apply|run|execute|steps|instructions)\b | 读 | 参",
    );
    find_mentioned_documents(documents, candidates, |document, name, prefix| match document.role {
        _ if name.ends_with('/') => READS_DIRECTORY.is_match(prefix),
        Role::Code => READS_CODE.is_match(prefix),
        _ => READS_TEXT.is_match(prefix),
    })
}

/// Returns the indexes among `candidates` of the entry points, and of the documents whose file name or directory is in
/// another text. `is_reference` receives the document, the name and the start of its line.
fn find_mentioned_documents(
    documents: &[Document<'_>],
    candidates: &HashSet<usize>,
    is_reference: impl Fn(&Document<'_>, &str, &str) -> bool,
) -> HashSet<usize> {
    let mut referenced: HashSet<_> =
        candidates.iter().copied().filter(|index| is_entry_point(&documents[*index])).collect();
    let mut names = Vec::new();
    for index in candidates.difference(&referenced) {
        let mut components = documents[*index].path.rsplit('/');
        names.extend(components.next().map(|name| (name.to_owned(), *index)));
        names.extend(components.next().map(|directory| (format!("{directory}/"), *index)));
    }
    let matcher = AhoCorasick::new(names.iter().map(|(name, _)| name)).ok().filter(|_| !names.is_empty());
    let Some(matcher) = matcher else { return referenced };
    let is_name_byte = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    for (reader_index, reader) in
        documents.iter().enumerate().filter(|(_, it)| it.role == Role::Instructions && it.language.is_none())
    {
        let text = &*reader.text;
        for found in matcher.find_overlapping_iter(text) {
            let index = names[found.pattern().as_usize()].1;
            let is_whole = ![text.as_bytes()[..found.start()].last(), text.as_bytes().get(found.end())]
                .into_iter()
                .flatten()
                .any(is_name_byte);
            if is_whole && index != reader_index && !referenced.contains(&index) {
                let line = lines::find_line_range(
                    text,
                    found.start(),
                    found.start().saturating_sub(MENTION_RADIUS)..found.end(),
                );
                if is_reference(&documents[index], &text[found.range()], &text[line.start..found.start()]) {
                    referenced.insert(index);
                }
            }
        }
    }
    referenced
}
