//! The games that are kept: a file each in the user's data folder, and the files that `--pgn` named.

use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, anyhow, bail};
use cellchess_formats::Lines;
use cellchess_formats::pgn::{GameText, Reader, Scoresheet, Slot, UNFINISHED};
use cellchess_platform::Replacement;
use cellchess_platform::input::{self, Bytes};
use cellchess_rules::{Game, printable};
use chrono::Local;

use crate::store::data_folder;

const GAMES: &str = "games";
/// One path a line.
const OTHER_FILES: &str = "game-files.txt";
/// The most games that a list takes from a file that is not a kept one, and may have millions.
pub const MOST_GAMES: usize = 20_000;

/// A game in a list. Its moves are read only when it is opened.
#[derive(Clone)]
pub struct Entry {
    pub path: PathBuf,
    /// Its place in the file, from 0.
    pub index: usize,
    pub date: String,
    pub players: String,
    /// The game's name, unless it is chess.
    pub variant: Option<String>,
    pub moves: usize,
    pub result: &'static str,
}

impl Entry {
    fn new(path: &Path, index: usize, text: &GameText) -> Self {
        let tags = text.tags();
        Self {
            path: path.to_owned(),
            index,
            date: tags.known("Date").unwrap_or_default().into(),
            players: tags.players().unwrap_or("? - ?".into()),
            variant: tags.known("Variant").map(String::from),
            moves: text.plies().div_ceil(2),
            result: text.best_known_result(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.result != UNFINISHED
    }

    /// One line of `width` columns, or of 50 if that is more.
    pub fn row(&self, width: usize) -> String {
        let variant = self
            .variant
            .as_ref()
            .map_or(String::new(), |it| format!(" ({it})"));
        let (date, players) = (
            printable(&self.date),
            printable(&format!("{}{variant}", self.players)),
        );
        let result = if self.is_finished() {
            self.result
        } else {
            "unfinished"
        };
        format!(
            "{date:<10.10}  {players:<0$.0$} {1:>4} {2:<5}  {result}",
            width.max(50) - 35,
            self.moves,
            if self.moves == 1 { "move" } else { "moves" }
        )
    }

    /// The game. `game` is for tags that name none.
    pub fn open(&self, game: &Arc<Game>) -> anyhow::Result<Scoresheet> {
        self.replay(&self.text()?, game)
    }

    /// The game, and its place in its file.
    pub fn resume(&self) -> anyhow::Result<(Scoresheet, Slot)> {
        let (text, name) = (self.text()?, self.path.display());
        let sheet = self.replay(&text, &Game::chess().into())?;
        let (mut slot, _) =
            Slot::open(&self.path).with_context(|| format!("cannot save to {name}"))?;
        if let Some(bytes) = text.bytes {
            slot.adopt(bytes)
                .with_context(|| format!("cannot read {name}"))?;
        }
        Ok((sheet, slot))
    }

    fn text(&self) -> anyhow::Result<GameText> {
        let name = self.path.display();
        match games(&self.path)
            .with_context(|| format!("cannot read {name}"))?
            .nth(self.index)
        {
            Some(text) => Ok(text),
            None => bail!("{name} no longer has that game"),
        }
    }

    fn replay(&self, text: &GameText, game: &Arc<Game>) -> anyhow::Result<Scoresheet> {
        text.replay(game)
            .map_err(|fault| anyhow!("{}, {fault}", self.path.display()))
    }
}

fn games(path: &Path) -> io::Result<Reader<Bytes>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    Ok(Reader::new(Lines::new(input::open(path)?)))
}

/// The games of one file, in its order: all of a kept file, and the first of any other.
pub fn games_in(path: &Path) -> io::Result<Vec<Entry>> {
    let is_kept = kept_files().contains(&path.canonicalize()?);
    first_games(path, if is_kept { usize::MAX } else { MOST_GAMES })
}

fn first_games(path: &Path, most: usize) -> io::Result<Vec<Entry>> {
    let games = games(path)?.take(most).enumerate();
    Ok(games
        .map(|(index, text)| Entry::new(path, index, &text))
        .collect())
}

/// Every kept game, the latest first.
pub fn kept_games() -> Vec<Entry> {
    let files = kept_files().into_iter();
    let games = files.flat_map(|path| first_games(&path, usize::MAX));
    games.flat_map(|games| games.into_iter().rev()).collect()
}

/// The latest first. One that has gone is passed over.
fn kept_files() -> Vec<PathBuf> {
    let Some(data) = data_folder() else {
        return Vec::new();
    };
    // Earlier releases left their `interrupted` files in the data folder itself.
    let own = [data.join(GAMES), data.clone()]
        .into_iter()
        .flat_map(|it| it.read_dir())
        .flatten()
        .flatten();
    let own = own
        .map(|it| it.path())
        .filter(|it| it.extension().is_some_and(|it| it == "pgn"));
    let mut files = Vec::from_iter(
        own.chain(other_files(&data))
            .flat_map(|it| it.canonicalize()),
    );
    files.sort_by_cached_key(|path| {
        Reverse((
            path.metadata().and_then(|it| it.modified()).ok(),
            path.clone(),
        ))
    });
    files.dedup();
    files
}

/// Adds a file of the user's own to the list. Its games are safe whether or not that works.
pub(super) fn remember(path: &Path) {
    let Some(data) = data_folder().filter(|data| !path.starts_with(data)) else {
        return;
    };
    let mut files = other_files(&data);
    if !files.iter().any(|file| file == path) {
        files.retain(|file| file.exists());
        files.push(path.to_owned());
        let text = String::from_iter(files.iter().map(|file| format!("{}\n", file.display())));
        let _ = std::fs::create_dir_all(&data)
            .and_then(|()| Replacement::write(&data.join(OTHER_FILES), text));
    }
}

/// A place for one game, in the user's data folder or else in the temporary one.
pub(super) fn new_slot() -> Option<Slot> {
    let temporary = std::iter::once_with(|| Some(tempfile::tempdir().ok()?.keep())).flatten();
    let folders = data_folder()
        .map(|data| data.join(GAMES))
        .into_iter()
        .chain(temporary);
    let now = Local::now().format("%Y-%m-%d-%H%M%S");
    folders
        .filter(|folder| std::fs::create_dir_all(folder).is_ok())
        .find_map(|folder| {
            let numbered = (2..).map(|number: u32| format!("{now}-{number}.pgn"));
            let mut paths = std::iter::once(format!("{now}.pgn"))
                .chain(numbered)
                .map(|name| folder.join(name));
            Some(Slot::open(&paths.find(|it| !it.exists())?).ok()?.0)
        })
}

fn other_files(data: &Path) -> Vec<PathBuf> {
    let text = std::fs::read_to_string(data.join(OTHER_FILES)).unwrap_or_default();
    text.lines().map(PathBuf::from).collect()
}
