//! The chances of a win, a draw and a loss that go with a score.

use cellchess_rules::{History, Outcome, Score};

use crate::engine::{Line, Source};

/// The score at which half of all games are won, and how slowly the share rises, in centipawns.
/// docs/uci.md says how they were fitted.
const EVEN_ODDS: f64 = 125.0;
const SPREAD: f64 = 60.0;

/// In thousandths, for the side to move.
pub(super) fn wdl(history: &History, line: &Line, source: Source) -> [u16; 3] {
    let score = line.score;
    let is_level = score == Score::DRAW;
    if is_dead(history) || is_level && (source == Source::Tablebase || ends_drawn(history, line)) {
        return [0, 1000, 0];
    }
    let wins = |score: Score| {
        (1000.0 / (1.0 + ((EVEN_ODDS - f64::from(score.get())) / SPREAD).exp())).round() as u16
    };
    let (won, lost) = (wins(score), wins(-score));
    [won, 1000u16.saturating_sub(won + lost), lost]
}

/// A draw that nobody has to claim.
fn is_dead(history: &History) -> bool {
    matches!(
        history.outcome(),
        Some(Outcome::Stalemate | Outcome::InsufficientMaterial)
    )
}

/// Whether the rules draw the game at some point of `line`.
fn ends_drawn(history: &History, line: &Line) -> bool {
    let mut game = history.clone();
    line.pv.iter().any(|&mv| {
        game.play(mv);
        game.outcome().is_some_and(|it| it.winner().is_none())
    })
}
