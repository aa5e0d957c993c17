//! Where the annotated games go.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use cellchess_formats::pgn::{FILE_KIND, GameText};
use cellchess_platform::{Replacement, folder_of, resolved};
use cellchess_rules::printable;

use crate::cli::exit::bad_input;
use crate::terminal::write_document;

pub enum Output {
    Standard,
    /// The games wait in a file with no name, so that a run that is killed leaves nothing behind.
    File {
        path: PathBuf,
        games: File,
    },
}

impl Output {
    /// Fails before any work is done if `path` cannot be written. `-` is standard output.
    pub fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self::Standard);
        };
        let games = FILE_KIND
            .check(path)
            .and_then(|()| tempfile::tempfile_in(folder_of(&resolved(path)?)))
            .with_context(|| cannot_write(path))
            .map_err(bad_input)?;
        let path = path.to_owned();
        Ok(Self::File { path, games })
    }

    pub fn file_name(&self) -> Option<String> {
        match self {
            Self::Standard => None,
            Self::File { path, .. } => Some(name_of(path)),
        }
    }

    /// Writes `game` among the `%` lines that stood around its `original`.
    pub fn add(&mut self, game: impl Display, original: &GameText) -> anyhow::Result<()> {
        let (before, after) = (&original.escapes_before, &original.escapes_after);
        let text = format!("{before}{game}\n{after}");
        match self {
            Self::Standard => write_document(&text),
            Self::File { path, games } => {
                (games.write_all(text.as_bytes())).with_context(|| cannot_write(path))
            }
        }
    }

    /// Fails for a file, which may be the only copy of the text that was lost.
    pub fn refuse_loss(&self) -> anyhow::Result<()> {
        self.file_name().map_or(Ok(()), |name| {
            Err(bad_input(format!(
                "{name} is not written, since it would lack text of the input"
            )))
        })
    }

    pub fn commit(self) -> anyhow::Result<()> {
        let Self::File { path, mut games } = self else {
            return Ok(());
        };
        let replace = |mut file: Replacement| {
            games.rewind()?;
            io::copy(&mut games, file.file())?;
            file.commit()
        };
        (FILE_KIND.replacement(&path).and_then(replace)).with_context(|| cannot_write(&path))
    }
}

fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", name_of(path))
}
