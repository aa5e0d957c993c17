//! One game's place in a PGN file that may hold others.
//!
//! Each save copies the file with this game replaced, so the other games keep every byte.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use cellchess_platform::{Replacement, folder_of, resolved};

use super::game_text::GameText;
use super::reader::Reader;
use super::scoresheet::Scoresheet;
use crate::lines::Lines;

/// The place in a PGN file to which one game is saved, again and again.
pub struct Slot {
    path: PathBuf,
    /// The game as it stands in the file, and its offset when last seen.
    saved: Option<(u64, Vec<u8>)>,
}

impl Slot {
    /// A place after the games of `path`, which need not exist yet, and the last of those games.
    pub fn open(path: &Path) -> io::Result<(Self, Option<GameText>)> {
        Replacement::check(path)?;
        let slot = Self {
            path: resolved(path)?,
            saved: None,
        };
        let last = slot.existing()?.and_then(|file| games(&file).last());
        Ok((slot, last))
    }

    /// The file, with links resolved.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes the game at `bytes` the one that saves replace.
    pub fn adopt(&mut self, bytes: Range<u64>) -> io::Result<()> {
        self.saved = Some((bytes.start, read_range(&File::open(&self.path)?, bytes)?));
        Ok(())
    }

    /// Leaves the saved game as it is. The next save adds a new one.
    pub fn release(&mut self) {
        self.saved = None;
    }

    /// Writes `game` in the place of its last save, or else after the other games.
    pub fn save(&mut self, game: &Scoresheet) -> io::Result<()> {
        // Programs that share the file take turns, where the system can lock a folder.
        let folder = File::open(folder_of(&self.path));
        let _ = folder.as_ref().map(File::lock);

        let mut copy = Replacement::of(&self.path)?;
        let saved = match self.existing()? {
            Some(old) => self.splice(&old, game, copy.file())?,
            None => {
                let text = game.to_string().into_bytes();
                copy.file().write_all(&text)?;
                (0, text)
            }
        };
        copy.commit()?;
        self.saved = Some(saved);
        Ok(())
    }

    /// Writes `old` to `new` with `game` in its place, and tells what it wrote for it and where.
    fn splice(
        &self,
        mut old: &File,
        game: &Scoresheet,
        new: &mut File,
    ) -> io::Result<(u64, Vec<u8>)> {
        let mut lines = Lines::new(BufReader::new(old));
        let is_empty = lines.next().is_none();
        let (encoding, line_end) = (lines.encoding, if lines.crlf { "\r\n" } else { "\n" });
        let encode = |text: &str| encoding.encode(&text.replace('\n', line_end));

        let length = old.metadata()?.len();
        let found = self.find(old)?;
        let place = found.clone().unwrap_or(length..length);
        old.rewind()?;
        io::copy(&mut old.take(place.start), new)?;
        if found.is_none() && !is_empty {
            let tail = read_range(old, length.saturating_sub(8)..length)?;
            let present = ["\n\n", "\n"]
                .iter()
                .position(|ends| tail.ends_with(&encode(ends)));
            new.write_all(&encode(&"\n".repeat(present.unwrap_or(2))))?;
        }
        let saved = (new.stream_position()?, encode(&game.to_string()));
        new.write_all(&saved.1)?;
        old.seek(SeekFrom::Start(place.end))?;
        io::copy(&mut old, new)?;
        Ok(saved)
    }

    /// Where the saved game is now. If someone has changed it, it is theirs and is not found.
    fn find(&self, mut file: &File) -> io::Result<Option<Range<u64>>> {
        let Some((offset, text)) = &self.saved else {
            return Ok(None);
        };
        let expected = *offset..offset + text.len() as u64;
        if expected.end == file.metadata()?.len() && read_range(file, expected.clone())? == *text {
            return Ok(Some(expected));
        }
        file.rewind()?;
        let places = games(file).filter_map(|game| game.bytes);
        let mut places = Vec::from_iter(places.filter(|it| it.end - it.start == text.len() as u64));
        places.sort_by_key(|place| place.start.abs_diff(*offset));
        for place in places {
            if read_range(file, place.clone())? == *text {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    fn existing(&self) -> io::Result<Option<File>> {
        match File::open(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            opened => opened.map(Some),
        }
    }
}

fn games(file: &File) -> Reader<BufReader<&File>> {
    Reader::new(Lines::new(BufReader::new(file)))
}

fn read_range(mut file: &File, bytes: Range<u64>) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    file.seek(SeekFrom::Start(bytes.start))?;
    file.take(bytes.end - bytes.start).read_to_end(&mut text)?;
    Ok(text)
}
