//! Archive builders that do not validate entry names, so that tests can create malformed archives.

use std::io::{Cursor, Write};

use tar::EntryType;

pub(crate) enum ArchiveEntry<'a> {
    File(&'a str, &'a [u8]),
    Executable(&'a str, &'a [u8]),
    Symlink(&'a str, &'a str),
    Special(&'a str, EntryType, &'a str),
}

pub(crate) fn build_tar_gz(entries: &[ArchiveEntry<'_>]) -> Vec<u8> {
    let mut builder = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    for entry in entries {
        let (name, kind, mode, content, target) = match *entry {
            ArchiveEntry::File(name, content) => (name, EntryType::Regular, 0o644, content, ""),
            ArchiveEntry::Executable(name, content) => (name, EntryType::Regular, 0o755, content, ""),
            ArchiveEntry::Symlink(name, target) => (name, EntryType::Symlink, 0o777, &[][..], target),
            ArchiveEntry::Special(name, kind, target) => (name, kind, 0o644, &[][..], target),
        };
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.as_old_mut().linkname[..target.len()].copy_from_slice(target.as_bytes());
        header.set_entry_type(kind);
        header.set_mode(mode);
        header.set_size(content.len() as u64);
        header.set_cksum();
        builder.append(&header, content).unwrap();
    }
    builder.into_inner().unwrap().finish().unwrap()
}

pub(crate) fn build_zip(entries: &[ArchiveEntry<'_>]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default();
    for entry in entries {
        match *entry {
            ArchiveEntry::File(name, content) | ArchiveEntry::Executable(name, content) => {
                let mode = if matches!(entry, ArchiveEntry::Executable(..)) { 0o755 } else { 0o644 };
                writer.start_file(name, options.unix_permissions(mode)).unwrap();
                writer.write_all(content).unwrap();
            }
            ArchiveEntry::Symlink(name, target) => writer.add_symlink(name, target, options).unwrap(),
            ArchiveEntry::Special(..) => panic!("a special entry can only go into a tar file"),
        }
    }
    writer.finish().unwrap().into_inner()
}
