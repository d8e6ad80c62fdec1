//! Detects binary file formats by their magic numbers.

use waggle_types::archive;

/// The number of leading bytes needed to detect any format. The tar magic number has the highest offset.
pub(crate) const MAGIC_PREFIX_LENGTH: usize = archive::TAR_MAGIC.end;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BinaryFormat {
    Executable,
    /// A WebAssembly module, which can only compute and call the functions that its host passes to it.
    WebAssembly,
    /// An archive in a format that the gate can unpack.
    Archive,
    /// Encrypted data, or an archive in an unsupported format.
    Opaque,
}

const EXECUTABLE_MAGICS: [&[u8]; 8] = [
    b"\x7fELF",
    b"MZ\x90\0",
    // Mach-O in each word size and byte order, then universal binaries. Java class files also start with 0xCAFEBABE.
    b"\xcf\xfa\xed\xfe",
    b"\xce\xfa\xed\xfe",
    b"\xfe\xed\xfa\xcf",
    b"\xfe\xed\xfa\xce",
    b"\xca\xfe\xba\xbe",
    b"\xca\xfe\xba\xbf",
];
const OPAQUE_MAGICS: [&[u8]; 5] = [b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"Salted__"];

impl BinaryFormat {
    pub(crate) fn from_magic_bytes(bytes: &[u8]) -> Option<Self> {
        let has_magic = |magics: &[&[u8]]| magics.iter().any(|magic| bytes.starts_with(magic));
        let is_bzip2 = matches!(bytes, [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..]);
        if has_magic(&EXECUTABLE_MAGICS) {
            Some(Self::Executable)
        } else if bytes.starts_with(b"\0asm") {
            // A WASI runtime gives a module files and sockets.
            Some(if memchr::memmem::find(bytes, b"path_open").is_some() { Self::Executable } else { Self::WebAssembly })
        } else if has_magic(&OPAQUE_MAGICS) || is_bzip2 {
            Some(Self::Opaque)
        } else if archive::is_archive(bytes) {
            Some(Self::Archive)
        } else {
            None
        }
    }
}
