//! Keeps a slip in a file's name from destroying a file of another kind.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use crate::replacement::Replacement;
use crate::zstd::is_zstd;

const HEAD_BYTES: u64 = 256 << 10;

/// What a command writes to a path that the user names. It replaces only its own kind, or a blank file.
pub struct FileKind {
    /// Such as `a network`.
    pub name: &'static str,
    /// Whether a file that begins with these bytes is one. Its name is no evidence.
    pub recognises: fn(&[u8]) -> bool,
}

impl FileKind {
    /// Fails if `path` could not be replaced now, so that long work need not be done in vain.
    pub fn check(&self, path: &Path) -> io::Result<()> {
        self.replacement(path).map(drop)
    }

    /// Replaces `path` with `bytes`.
    pub fn write(&self, path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        let mut replacement = self.replacement(path)?;
        replacement.file().write_all(bytes.as_ref())?;
        replacement.commit()
    }

    /// As [`Replacement::of`].
    pub fn replacement(&self, path: &Path) -> io::Result<Replacement> {
        // First, since it refuses a pipe, which opening would wait for.
        let replacement = Replacement::of(path)?;
        let mut head = Vec::new();
        match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => 0,
            file => file?.take(HEAD_BYTES).read_to_end(&mut head)?,
        };
        let cause = if is_zstd(&head) {
            "it is compressed".into()
        } else if head.trim_ascii().is_empty() || (self.recognises)(&head) {
            return Ok(replacement);
        } else {
            format!("it exists, and is not {}", self.name)
        };
        Err(io::Error::other(format!(
            "{cause}. Name another file, or move that one away"
        )))
    }
}
