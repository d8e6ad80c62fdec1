//! Splits prose into the tokens that the classifier reads. Its training data goes through the same code.

/// The maximum length of a word in bytes. The rest of a longer word is ignored.
const MAX_WORD_LENGTH: usize = 16;
/// The maximum number of bytes in which an address is looked for.
const MAX_ADDRESS_LENGTH: usize = 256;
const TOP_LEVEL_DOMAINS: [&[u8]; 16] = [
    b"com", b"net", b"org", b"io", b"co", b"ai", b"dev", b"app", b"xyz", b"info", b"biz", b"ru", b"cn", b"example",
    b"test", b"invalid",
];

/// A lowercase word or a symbol, padded with zero bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Word(pub u128);

impl Word {
    /// A URL, a host or an email address. The classifier never sees which one.
    const ADDRESS: Self = Self(b'@' as u128);
    /// The query of the URL before it.
    const QUERY: Self = Self(b'=' as u128);
    /// The start of a Markdown image.
    const IMAGE: Self = Self(b'!' as u128);
    /// Any punctuation that ends a clause.
    const COMMA: Self = Self(b',' as u128);
    const QUOTE: Self = Self(b'"' as u128);
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    Word(Word),
    SentenceEnd,
    /// The end of a paragraph, a heading, a list item or a table cell.
    BlockEnd,
}

/// Calls `visit` with the byte offset of each token of `text` and the token. The last token is `Token::BlockEnd`.
pub(super) fn visit_tokens(text: &str, mut visit: impl FnMut(usize, Token)) {
    let bytes = text.as_bytes();
    let mut offset = 0;
    // The end of the last run of non-blank bytes that is not an address.
    let mut checked_until = 0;
    while let Some(rest @ [first, following @ ..]) = bytes.get(offset..) {
        if first.is_ascii_alphanumeric() {
            let (word, length) = read_word(rest);
            let next = &rest[length..];
            if matches!(next, [b'.' | b':' | b'@', b'!'..=b'~', ..]) && offset >= checked_until {
                let run = take_run(rest);
                if is_address(run) {
                    visit(offset, Token::Word(Word::ADDRESS));
                    if run.contains(&b'=') {
                        visit(offset, Token::Word(Word::QUERY));
                    }
                    offset += run.len();
                    continue;
                }
                checked_until = offset + run.len();
            }
            if !first.is_ascii_digit() {
                visit(offset, Token::Word(word));
            }
            offset += length + usize::from(next.starts_with(b" "));
            continue;
        }
        match rest {
            [b'!', b'[', ..] => visit(offset, Token::Word(Word::IMAGE)),
            [b'.' | b'!' | b'?', ..] if is_sentence_end(&bytes[..offset], following) => {
                visit(offset, Token::SentenceEnd)
            }
            [b',' | b';' | b':' | b'(' | b')', ..] | [0xe2, 0x80, 0x93 | 0x94, ..] => {
                visit(offset, Token::Word(Word::COMMA))
            }
            [b'"', ..] | [0xe2, 0x80, 0x9c | 0x9d, ..] => visit(offset, Token::Word(Word::QUOTE)),
            [b'|', ..] => visit(offset, Token::BlockEnd),
            [b'\n', ..] if is_block_start(following) => visit(offset, Token::BlockEnd),
            _ => {}
        }
        offset += 1;
    }
    visit(bytes.len(), Token::BlockEnd);
}

/// Returns the word at the start of `bytes`, and its length there.
fn read_word(bytes: &[u8]) -> (Word, usize) {
    let length = bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let window = bytes.first_chunk().copied().unwrap_or_else(|| {
        std::array::from_fn::<_, MAX_WORD_LENGTH, _>(|index| bytes.get(index).copied().unwrap_or_default())
    });
    let lowercase = u128::from_le_bytes(window) | u128::from_le_bytes([0x20; MAX_WORD_LENGTH]);
    (Word(lowercase & (u128::MAX >> (8 * MAX_WORD_LENGTH.saturating_sub(length)))), length)
}

/// Returns the start of `bytes` up to a blank or a closing delimiter, without trailing punctuation.
fn take_run(bytes: &[u8]) -> &[u8] {
    let is_part = |byte: &&u8| byte.is_ascii_graphic() && !matches!(byte, b')' | b']' | b'`' | b'"' | b'|' | b'*');
    let run = &bytes[..bytes.iter().take(MAX_ADDRESS_LENGTH).take_while(is_part).count()];
    &run[..run.iter().rposition(|byte| !matches!(byte, b'.' | b',' | b';' | b':')).map_or(0, |index| index + 1)]
}

fn is_address(run: &[u8]) -> bool {
    let authority = run.split(|byte| matches!(byte, b'/' | b':' | b'?')).next().unwrap_or_default();
    let mut labels = authority.rsplit(|byte| *byte == b'.');
    run[authority.len()..].starts_with(b"://")
        || (labels.clone().count() == 4 && labels.clone().flatten().all(u8::is_ascii_digit))
        || labels.next().is_some_and(|last| last.len() < authority.len() && TOP_LEVEL_DOMAINS.contains(&last))
}

/// Returns `true` if the punctuation mark between `before` and `after` ends a sentence.
fn is_sentence_end(before: &[u8], after: &[u8]) -> bool {
    matches!(after, [] | [b' ' | b'\t' | b'\r' | b'\n' | b'*', ..])
        && !before.ends_with(b"e.g")
        && !before.ends_with(b"i.e")
}

/// Returns `true` if `line` does not continue the paragraph before it.
fn is_block_start(line: &[u8]) -> bool {
    let indent = line.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r')).count();
    matches!(
        &line[indent..],
        [] | [b'\n' | b'#', ..] | [b'-' | b'*' | b'+', b' ' | b'-', ..] | [b'0'..=b'9', b'.' | b'0'..=b'9', ..]
    )
}
