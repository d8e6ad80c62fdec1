use std::fmt;
use std::io::{self, Read};
use std::str::FromStr;

use sha2::{Digest as _, Sha256};

use crate::error::{Code, Diagnostic, Result};
use crate::text::serde_as_string;

/// A SHA-256 value, written `sha256:<hex>`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest([u8; 32]);

impl Digest {
    pub fn hash_bytes(bytes: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// Hashes the content of `file`, reading it through `buffer`. A short read that brings the total to the expected
    /// `size` counts as end of file, which saves one `read` call.
    pub fn hash_file(mut file: impl Read, size: u64, buffer: &mut [u8]) -> io::Result<Self> {
        let mut hasher = Sha256::new();
        let mut total_bytes = 0;
        loop {
            let byte_count = file.read(buffer)?;
            hasher.update(&buffer[..byte_count]);
            total_bytes += byte_count as u64;
            if byte_count == 0 || (byte_count < buffer.len() && total_bytes == size) {
                return Ok(Self(hasher.finalize().into()));
            }
        }
    }

    pub fn from_hex(hex: &str) -> Option<Self> {
        let mut bytes = [0; 32];
        let byte_count = base16ct::mixed::decode(hex, &mut bytes).ok()?.len();
        (byte_count == bytes.len()).then_some(Self(bytes))
    }

    pub fn first_byte(&self) -> u8 {
        self.0[0]
    }

    pub fn to_hex(&self) -> String {
        base16ct::lower::encode_string(&self.0)
    }

    /// Returns the first 12 hexadecimal digits, which are enough to distinguish versions in terminal output.
    pub fn to_short_hex(&self) -> String {
        base16ct::lower::encode_string(&self.0[..6])
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "sha256:{}", self.to_hex())
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Digest {
    type Err = InvalidDigest;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.strip_prefix("sha256:").and_then(Self::from_hex).ok_or_else(|| InvalidDigest { text: text.to_owned() })
    }
}

serde_as_string!(Digest);

/// Text that is not a SHA-256 digest.
#[derive(Debug, thiserror::Error)]
#[error("invalid digest `{text}`: expected `sha256:` and 64 hexadecimal digits")]
pub struct InvalidDigest {
    pub text: String,
}

impl Diagnostic for InvalidDigest {
    fn code(&self) -> Code {
        Code::InvalidFile
    }
}
