//! What a move cost its player: in the result that they could expect, and not in pawns, so that a
//! pawn matters less in a game that is already decided.

use cellchess::engine::Tablebases;
use cellchess_rules::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

/// The least loss of expected result that earns each mark.
const LOSSES: [(f64, Mark); 3] = [
    (0.20, Mark::Blunder),
    (0.12, Mark::Mistake),
    (0.07, Mark::Inaccuracy),
];
/// A move's accuracy halves with each loss of this much.
const HALVING_LOSS: f64 = 0.12;

impl Mark {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// For a move that scores `played` where the best scores `best`.
    pub fn of(best: Score, played: Score) -> Option<Self> {
        let by_loss = LOSSES
            .iter()
            .find(|it| loss(best, played) >= it.0)
            .map(|it| it.1);
        // A win by the endgame tables is a forced mate too.
        let mates = |it: Score| it > Score::DRAW && (it.is_mate() || Tablebases::decided(it));
        let misses_mate = best >= Score::LEAST_MATE && !mates(played);
        let allows_mate = played <= -Score::LEAST_MATE && !mates(-best);
        by_loss.or((misses_mate || allows_mate).then_some(Self::Inaccuracy))
    }

    /// Its number in PGN.
    pub fn glyph(self) -> u16 {
        [6, 2, 4][self as usize]
    }

    pub fn symbol(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// For one of them, and for several.
    pub fn names(self) -> [&'static str; 2] {
        [
            ["inaccuracy", "inaccuracies"],
            ["mistake", "mistakes"],
            ["blunder", "blunders"],
        ][self as usize]
    }
}

/// From 0 to 1.
pub fn accuracy(best: Score, played: Score) -> f64 {
    0.5f64.powf(loss(best, played) / HALVING_LOSS)
}

/// From 0 to 1, by Elo's curve.
pub fn expected_result(score: Score) -> f64 {
    1.0 / (1.0 + 10f64.powf(-f64::from(score.get()) / 600.0))
}

fn loss(best: Score, played: Score) -> f64 {
    (expected_result(best) - expected_result(played)).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_counts_for_less_in_a_decided_game() {
        let judged = |best, played| Mark::of(Score::new(best), Score::new(played));
        assert_eq!(judged(20, -20), None);
        assert_eq!(judged(0, -90), Some(Mark::Inaccuracy));
        assert_eq!(judged(0, -160), Some(Mark::Mistake));
        assert_eq!(judged(0, -300), Some(Mark::Blunder));
        assert_eq!(judged(1500, 1200), None);
        assert_eq!(judged(29_997, 1200), Some(Mark::Inaccuracy));
        assert_eq!(judged(-1200, -29_997), Some(Mark::Inaccuracy));
        assert_eq!(judged(29_997, 29_991), None);
        assert_eq!(judged(29_997, 19_991), None);
        assert_eq!(judged(-19_991, -29_997), None);
    }
}
