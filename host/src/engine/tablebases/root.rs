//! A search whose root is in the tables.
//!
//! The tables give each move's result and a sure way forward. The fabric still searches the best
//! moves: it may find a mate, it knows which draws keep the opponent working, and it does not give
//! a piece away only to zero the clock.

use std::cmp::Reverse;

use cellchess_rules::{Move, Position, Score};
use cellchess_syzygy::{Dtz, Wdl};

use super::forecast::Forecast;
use super::{Tablebases, score_of};
use crate::engine::{Analysis, Limits, Line, Source};

/// How far a winning or losing line follows the tables.
const LINE_PLIES: usize = 12;
/// The search may choose among wins until the halfmove clock shows that it is getting nowhere.
const PATIENCE: u16 = 20;

/// What the tables say of a move.
#[derive(Clone, Copy)]
struct RootMove {
    mv: Move,
    wdl: Wdl,
    /// None without the `.rtbz` file.
    dtz: Option<Dtz>,
}

/// The moves worth searching, best first, each with its line by the tables.
pub(in crate::engine) struct RootLines {
    lines: Vec<(RootMove, Line)>,
    wanted: usize,
    /// The search orders the wins and the losses too, and not only the draws.
    search_leads: bool,
}

impl Tablebases {
    /// None unless the tables know every move of `position`.
    pub(in crate::engine) fn root(
        &self,
        position: &Position,
        earlier: &[Position],
        limits: &Limits,
    ) -> Option<RootLines> {
        let mut moves = self.ranked(position)?;
        let mut chosen = Vec::from_iter(moves.iter().map(|it| it.mv));
        limits.keep_chosen(&mut chosen);
        moves.retain(|it| chosen.contains(&it.mv));
        let repeated = position.repeated_keys(earlier);
        let mut forecast = Forecast::new(&self.tables, &repeated);
        for root_move in &mut moves {
            root_move.wdl = -forecast.result(&position.after(root_move.mv))?;
        }
        moves.sort_by_key(|it| Reverse(it.wdl));
        let (best, wanted) = (*moves.first()?, limits.lines.max(1));
        moves.truncate(moves.partition_point(|it| it.wdl == best.wdl).max(wanted));

        let gives_away = best.wdl == Wdl::Win
            && repeated.is_empty()
            && position.halfmove_clock() < PATIENCE
            && loses_a_man(position, &self.line(position, best));
        let line = |(rank, it): (usize, &RootMove)| {
            let timed = if gives_away { &best } else { it };
            let score = score_of(it.wdl, timed.dtz.unwrap_or_default().plies);
            let pv = match rank < wanted && !gives_away {
                true => self.line(position, *it),
                false => vec![it.mv],
            };
            (*it, Line { score, pv })
        };
        Some(RootLines {
            lines: moves.iter().enumerate().map(line).collect(),
            wanted,
            search_leads: gives_away || moves.iter().any(|it| it.dtz.is_none()),
        })
    }

    /// As if the game had no past. The winner hurries, and the loser holds out.
    fn ranked(&self, position: &Position) -> Option<Vec<RootMove>> {
        let mut moves = Vec::new();
        for mv in self.cover(position).then(|| position.legal_moves())? {
            let next = position.after(mv);
            let reply = self.tables.wdl(&next)?;
            let (wdl, dtz) = (-reply, self.tables.dtz_of_move(&next, reply));
            moves.push(RootMove { mv, wdl, dtz });
        }
        moves.sort_by_cached_key(|&RootMove { mv, wdl, dtz }| {
            let dtz = dtz.map_or(i64::MAX, |it| {
                i64::from(2 * it.plies + u32::from(it.is_rounded))
            });
            let delay = if wdl > Wdl::Draw { dtz } else { -dtz };
            let mates = (position.after(mv).outcome()).is_some_and(|it| it.winner().is_some());
            (Reverse(wdl), !mates, delay, Reverse(mv.promotion()))
        });
        Some(moves)
    }

    fn line(&self, position: &Position, first: RootMove) -> Vec<Move> {
        let (mut pv, mut at) = (vec![first.mv], position.after(first.mv));
        while matches!(first.wdl, Wdl::Win | Wdl::Loss)
            && pv.len() < LINE_PLIES
            && let Some(next) = self.ranked(&at).and_then(|moves| moves.first().copied())
            && next.dtz.is_some()
        {
            pv.push(next.mv);
            at = at.after(next.mv);
        }
        pv
    }
}

/// Whether the opponent captures anything in `line`.
fn loses_a_man(position: &Position, line: &[Move]) -> bool {
    let men = |at: &Position| at.occupied_by(position.side_to_move()).count_ones();
    men(&line.iter().fold(position.clone(), |at, &mv| at.after(mv))) < men(position)
}

impl RootLines {
    /// `limits`, for a search of these moves alone.
    pub fn narrow(&self, limits: &Limits) -> Limits {
        (limits.clone()).among(self.lines.iter().map(|(it, _)| it.mv).collect())
    }

    /// Whether the search must find the way to a capture or a pawn's move, by probing below the root.
    pub fn lacks_distances(&self) -> bool {
        self.lines.iter().any(|(it, _)| it.dtz.is_none())
    }

    /// What the search `found`, with the tables' word on it.
    pub fn correct(&self, position: &Position, found: &Analysis) -> Analysis {
        let searched = |mv: Move| found.lines.iter().position(|it| it.pv.first() == Some(&mv));
        let is_mated = found.score().is_some_and(|it| it <= -Score::LEAST_MATE);
        let mut lines = self.lines.clone();
        for (root_move, line) in &mut lines {
            let Some(theirs) = searched(root_move.mv).map(|rank| &found.lines[rank]) else {
                continue;
            };
            let agrees = line.score.get().signum() == theirs.score.get().signum();
            // A loser's other moves may be mated later than the search has looked.
            let is_mate = (line.score > Score::DRAW || is_mated) && theirs.ends_in_mate(position);
            // With no distance, nothing says that the rest of the fifty moves is enough.
            let is_unsure = root_move.dtz.is_none() && position.halfmove_clock() > 0;
            if line.score != Score::DRAW && (agrees && is_mate || is_unsure) {
                line.clone_from(theirs);
            } else if line.pv.len() == 1 {
                line.pv.clone_from(&theirs.pv);
            }
        }
        lines.sort_by_key(|(it, line)| {
            let is_led = self.search_leads || it.wdl == Wdl::Draw || is_mated;
            let rank = searched(it.mv).filter(|_| is_led).unwrap_or(usize::MAX);
            let mate = Some(line.score).filter(|&score| score >= Score::LEAST_MATE);
            (Reverse(it.wdl), Reverse(mate), rank)
        });
        let lines = lines.into_iter().take(self.wanted);
        Analysis {
            lines: lines.map(|(_, line)| line).collect(),
            source: Source::Tablebase,
            table_hits: found.table_hits + self.lines.len() as u64,
            ..found.clone()
        }
    }
}
