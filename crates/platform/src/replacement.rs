//! Writes a file so that a crash leaves the old one or the new one, and never half of either.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::draft::Draft;

/// A file that takes another's place once it is whole. Dropped before that, it vanishes.
///
/// A path that the user names is written through a [`FileKind`](crate::FileKind).
pub struct Replacement {
    draft: Draft,
    target: PathBuf,
}

impl Replacement {
    /// Fails at once if `path` cannot be written. It need not exist.
    pub fn of(path: &Path) -> io::Result<Self> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("it names a folder"));
        }
        let target = resolved(path)?;
        let permissions = match fs::metadata(&target) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
            Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a regular file")),
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            Ok(old) => Some(old.permissions()),
        };
        let draft = Draft::create(folder_of(&target))?;
        permissions.map_or(Ok(()), |old| draft.file.set_permissions(old))?;
        Ok(Self { draft, target })
    }

    /// Replaces `path` with `bytes`.
    pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        let mut replacement = Self::of(path)?;
        replacement.file().write_all(bytes.as_ref())?;
        replacement.commit()
    }

    pub fn file(&mut self) -> &mut File {
        &mut self.draft.file
    }

    pub fn commit(self) -> io::Result<()> {
        self.draft.file.sync_all()?;
        self.draft.rename_to(&self.target)
    }
}

/// Renaming over a link would replace the link and not its file.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| {
        let target = fs::read_link(path).map(|target| path.with_file_name(target));
        std::path::absolute(target.as_deref().unwrap_or(path))
    })
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
