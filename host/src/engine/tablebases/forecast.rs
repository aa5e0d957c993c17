//! The result of a position in a game that has a past.
//!
//! A table knows neither the halfmove clock nor the positions that have stood twice, and may round
//! a distance down by a ply. Where those could turn a win into a draw, a short search decides.

use cellchess_rules::Position;
use cellchess_syzygy::{Tables, Wdl};

use crate::engine::FIFTY_MOVES;

/// The plies after a move within which a repetition is looked for.
const LOOKAHEAD: u8 = 2;
/// The positions whose moves one search may try, since each takes dozens of probes.
const BUDGET: u32 = 200;

pub(super) struct Forecast<'a> {
    tables: &'a Tables,
    /// The keys of the positions that would stand for the third time.
    repeated: &'a [u64],
    budget: u32,
}

impl<'a> Forecast<'a> {
    pub fn new(tables: &'a Tables, repeated: &'a [u64]) -> Self {
        Self {
            tables,
            repeated,
            budget: BUDGET,
        }
    }

    /// For the mover. A win that is not proved to come in time counts as cursed.
    pub fn result(&mut self, position: &Position) -> Option<Wdl> {
        self.within(
            position,
            if self.repeated.is_empty() {
                0
            } else {
                LOOKAHEAD
            },
        )
    }

    fn within(&mut self, position: &Position, lookahead: u8) -> Option<Wdl> {
        if self.repeated.contains(&position.key()) {
            return Some(Wdl::Draw);
        }
        let (wdl, clock) = (self.tables.wdl(position)?, position.halfmove_clock());
        let too_late = match wdl {
            _ if clock == 0 || position.outcome().is_some() => return Some(wdl),
            Wdl::Win => Wdl::CursedWin,
            Wdl::Loss => Wdl::BlessedLoss,
            _ => return Some(wdl),
        };
        let plies_left = u32::from(FIFTY_MOVES.saturating_sub(clock));
        let dtz = self.tables.dtz(position, wdl).unwrap_or_default();
        if dtz.plies.max(1) > plies_left {
            return Some(too_late);
        }
        let is_in_time = dtz.plies + u32::from(dtz.is_rounded) <= plies_left;
        if self.budget == 0 || is_in_time && lookahead == 0 {
            return Some(if is_in_time { wdl } else { too_late });
        }

        self.budget -= 1;
        for mv in position.legal_moves() {
            let result = -self.within(&position.after(mv), lookahead.saturating_sub(1))?;
            match wdl {
                Wdl::Win if result == Wdl::Win => return Some(result),
                Wdl::Loss if result > Wdl::Loss => return Some(result),
                _ => {}
            }
        }
        Some(if wdl == Wdl::Win { too_late } else { wdl })
    }
}
