//! The value of `--game`: a name, or the path of a rule file.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cellchess_formats::Lines;
use cellchess_rules::Game;

use crate::wording::printable_lines;

const MAX_RULE_FILE_BYTES: usize = 64 * 1024;

#[derive(Clone)]
pub enum GameChoice {
    Seeded(fn(u64) -> Game),
    Fixed(Arc<Game>),
}

impl GameChoice {
    /// Reads a rule file at once, so that every command refuses a bad one before it does anything.
    pub fn parse(value: PathBuf) -> Result<Self, String> {
        Ok(match value.to_string_lossy().to_lowercase().as_str() {
            "chess" => Self::Fixed(Game::chess().into()),
            "chess960" => Self::Seeded(Game::chess960),
            "gambit" => Self::Seeded(Game::gambit),
            "simplified" => Self::Seeded(Game::simplified),
            _ => Self::Fixed(
                read(&value)
                    .map_err(|cause| printable_lines(&cause))?
                    .into(),
            ),
        })
    }

    pub fn game(&self, seed: u64) -> Arc<Game> {
        match self {
            Self::Seeded(invent) => invent(seed).into(),
            Self::Fixed(game) => Arc::clone(game),
        }
    }
}

fn read(path: &Path) -> Result<Game, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| {
            file.take(MAX_RULE_FILE_BYTES as u64 + 1)
                .read_to_end(&mut bytes)
        })
        .map_err(|error| match error.kind() {
            ErrorKind::NotFound => "there is no such game or file: give chess, chess960, gambit, \
                                    simplified or the path of a rule file"
                .into(),
            _ => format!("the rule file cannot be read: {error}"),
        })?;
    if bytes.len() > MAX_RULE_FILE_BYTES {
        return Err(format!(
            "a rule file has {MAX_RULE_FILE_BYTES} bytes at most"
        ));
    }
    let lines: Result<Vec<_>, _> = Lines::new(&bytes[..])
        .map(|line| line.map(|it| it.text))
        .collect();
    let text = lines.map_err(|fault| fault.to_string())?.join("\n");
    Game::from_rule_file(&text).map_err(|error| error.to_string())
}
