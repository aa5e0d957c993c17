//! Syzygy endgame tables in a search. The host reads them; the fabric never does.

mod forecast;
mod root;

use std::path::Path;

use cellchess_rules::{Position, Score};
use cellchess_syzygy::{TableError, Tables, Wdl};

use super::EngineError;

/// A win by the tables scores up to this: more than any evaluation, and less than any mate.
const WIN: i16 = 20_000;

/// Open tables.
pub struct Tablebases {
    tables: Tables,
    most_men: u32,
}

impl Tablebases {
    /// Checks and opens the tables in one folder, or in several that are joined as in `PATH`.
    pub fn open(folders: &Path) -> Result<Self, EngineError> {
        let tables = Tables::open(folders).map_err(|it| EngineError::file(&it.path, it.cause))?;
        let most_men = tables.most_men();
        Ok(Self { tables, most_men })
    }

    /// Names each folder that was passed over, and a file that the others need if any is missing.
    pub fn warnings(&self) -> Vec<String> {
        self.tables.warnings()
    }

    /// The men of the largest table.
    pub fn most_men(&self) -> u32 {
        self.most_men
    }

    /// Whether `score` is a win or a loss that came from a table.
    pub fn decided(score: Score) -> bool {
        !score.is_mate() && score.get().abs() > WIN - 1000
    }

    /// What is wrong with each table that has failed since the last call.
    pub(super) fn take_faults(&self) -> Vec<String> {
        Vec::from_iter(self.tables.take_faults().iter().map(TableError::to_string))
    }

    /// Whether so many captures would bring `position` down to the largest table.
    pub(super) fn are_within(&self, captures: u32, position: &Position) -> bool {
        position.game().is_chess() && position.occupied().count_ones() <= self.most_men + captures
    }

    /// The score of a position `ply` deep in a search. Only just after a capture or a pawn's move
    /// does the table's word hold whatever came before.
    pub(super) fn score(&self, position: &Position, ply: u16) -> Option<Score> {
        let is_known = position.halfmove_clock() == 0 && self.cover(position);
        Some(score_of(
            self.tables.wdl(is_known.then_some(position)?)?,
            ply.into(),
        ))
    }

    fn cover(&self, position: &Position) -> bool {
        self.are_within(0, position) && position.outcome().is_none()
    }
}

fn score_of(wdl: Wdl, plies: u32) -> Score {
    let win = Score::new(WIN - plies.min(999) as i16);
    match wdl {
        Wdl::Win => win,
        Wdl::Loss => -win,
        _ => Score::DRAW,
    }
}
