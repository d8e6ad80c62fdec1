//! Prints the tokens of the Markdown files whose paths are on standard input, for `train.py`.
//!
//! Each block is one line, with ` . ` after each sentence. A line with only `#` follows each file.

#[path = "../src/prose/tokens.rs"]
mod tokens;

use std::io::{self, Write};

use tokens::Token;

fn main() -> io::Result<()> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    for path in io::stdin().lines() {
        let text = String::from_utf8_lossy_owned(std::fs::read(path?)?);
        let mut lines = Vec::new();
        for prose in text.split("```").step_by(2) {
            tokens::visit_tokens(prose, |_, token| match token {
                Token::Word(word) => {
                    lines.extend(word.0.to_le_bytes().into_iter().take_while(|byte| *byte != 0).chain(*b" "));
                }
                Token::SentenceEnd => lines.extend(b". "),
                Token::BlockEnd => lines.push(b'\n'),
            });
        }
        output.write_all(&lines)?;
        output.write_all(b"#\n")?;
    }
    output.flush()
}
