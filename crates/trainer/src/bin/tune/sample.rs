//! A position from a game, as a line of the positions file: `FEN; score; result`.

use std::{fmt, sync::Arc};

use anyhow::{Context, bail, ensure};
use cellchess_rules::{Game, Position};

#[derive(Debug, PartialEq)]
pub struct Sample {
    pub position: Position,
    /// What the search thought, in centipawns for White.
    pub score: i16,
    /// White's points from the game: 0, 0.5 or 1.
    pub result: f32,
}

impl Sample {
    pub fn parse(game: &Arc<Game>, line: &str) -> anyhow::Result<Self> {
        let [fen, score, result] = Vec::from_iter(line.split(';').map(str::trim))[..] else {
            bail!("expected `FEN; score; result`");
        };
        let result = result.parse().context("bad result")?;
        ensure!((0.0..=1.0).contains(&result), "a result is from 0 to 1");
        Ok(Self {
            position: Position::from_fen(game, fen)?,
            score: score.parse().context("bad score")?,
            result,
        })
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let fen = self.position.fen();
        write!(out, "{fen}; {}; {}", self.score, self.result)
    }
}
