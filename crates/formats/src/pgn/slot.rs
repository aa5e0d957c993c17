//! One game's place in a PGN file that may hold others.
//!
//! Each save copies the file with this game replaced, so the other games keep their text. They keep
//! every byte too, unless the file is UTF-16, which becomes UTF-8.

use std::fs::File;
use std::io::{self, BufRead, ErrorKind, Read, Seek, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use cellchess_platform::input::is_standard_input;
use cellchess_platform::{Replacement, folder_of, resolved};
use encoding_rs::Encoding;

use super::file_kind::FILE_KIND;
use super::game_text::GameText;
use super::reader::Reader;
use super::scoresheet::Scoresheet;
use crate::lines::Lines;
use crate::text::transcoded;

/// The place in a PGN file to which one game is saved, again and again.
pub struct Slot {
    path: PathBuf,
    /// The game as it stands in the file, and its offset when last seen.
    saved: Option<(u64, Vec<u8>)>,
}

impl Slot {
    /// A place after the games of `path`, which need not exist yet, and the last of those games.
    pub fn open(path: &Path) -> io::Result<(Self, Option<GameText>)> {
        if is_standard_input(path) {
            return Err(io::Error::other("saving needs a file"));
        }
        FILE_KIND.check(path)?;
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
        let mut head = Vec::new();
        old.take(3).read_to_end(&mut head)?;
        // Without the mark, programs on Windows take UTF-8 for their own code page.
        if Encoding::for_bom(&head).is_some() {
            new.write_all("\u{feff}".as_bytes())?;
        }
        old.rewind()?;
        let mut lines = Lines::new(old);
        lines.next();
        let line_end = if lines.crlf { "\r\n" } else { "\n" };

        let found = self.find(old)?;
        let place = found.clone().unwrap_or(u64::MAX..u64::MAX);
        let mut others = text_from(old, 0)?;
        let mut offset = io::copy(&mut others.by_ref().take(place.start), new)?;
        if found.is_none() && offset > 0 {
            let mut tail = Vec::new();
            new.seek_relative(-(offset.min(4) as i64))?;
            new.read_to_end(&mut tail)?;
            let is_there = |count| tail.ends_with(line_end.repeat(count).as_bytes());
            let missing = [2, 1].into_iter().position(is_there).unwrap_or(2);
            new.write_all(line_end.repeat(missing).as_bytes())?;
            offset += (missing * line_end.len()) as u64;
        }
        let text = game.to_string().replace('\n', line_end).into_bytes();
        new.write_all(&text)?;
        skip(&mut others, place.end - place.start)?;
        io::copy(&mut others, new)?;
        Ok((offset, text))
    }

    /// Where the saved game is now. If someone has changed it, it is theirs and is not found.
    fn find(&self, mut file: &File) -> io::Result<Option<Range<u64>>> {
        let Some((offset, text)) = &self.saved else {
            return Ok(None);
        };
        let expected = *offset..offset + text.len() as u64;
        // One byte more shows that nothing has been added to it.
        if read_range(file, expected.start..expected.end + 1)? == *text {
            return Ok(Some(expected));
        }
        file.rewind()?;
        let places = games(file).filter_map(|game| game.bytes);
        let (mut rest, mut read, mut found) = (text_from(File::open(&self.path)?, 0)?, 0, None);
        let mut candidate = vec![0; text.len()];
        for place in places.filter(|it| it.end - it.start == text.len() as u64) {
            skip(&mut rest, place.start - read)?;
            rest.read_exact(&mut candidate)?;
            read = place.end;
            let same = (candidate == *text).then_some(place);
            found = (found.into_iter().chain(same)).min_by_key(|it| it.start.abs_diff(*offset));
        }
        Ok(found)
    }

    fn existing(&self) -> io::Result<Option<File>> {
        match File::open(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            opened => opened.map(Some),
        }
    }
}

fn games(file: &File) -> Reader<&File> {
    Reader::new(Lines::new(file))
}

/// Offsets count transcoded bytes, so they are reached by reading and not by seeking.
fn text_from(mut file: impl Read + Seek, offset: u64) -> io::Result<impl BufRead> {
    file.rewind()?;
    let mut text = transcoded(file);
    skip(&mut text, offset).map(|()| text)
}

fn skip(text: impl Read, bytes: u64) -> io::Result<()> {
    io::copy(&mut text.take(bytes), &mut io::sink()).map(drop)
}

fn read_range(file: &File, bytes: Range<u64>) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    let mut range = text_from(file, bytes.start)?.take(bytes.end - bytes.start);
    range.read_to_end(&mut text).map(|_| text)
}
