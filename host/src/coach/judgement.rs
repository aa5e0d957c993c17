//! What a move cost its player, by the formulas that Lichess publishes, so that players can compare.
//!
//! A loss is in the result that they could expect, so a pawn matters less in a decided game.

use cellchess::engine::Tablebases;
use cellchess_rules::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

/// The least loss of expected result that earns each mark.
const LOSSES: [f64; 3] = [0.05, 0.10, 0.15];
/// A mark must clear the least by this much. Of those that do not, Stockfish passes half.
const DOUBT: f64 = 0.025;
/// How the odds of winning grow with each centipawn.
const SLOPE: f64 = 0.003_682_08;
/// For accuracy, any greater lead counts as this one.
const MOST_LEAD: f64 = 1000.0;

impl Mark {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// For a move that scores `played` where the best scores `best`.
    pub fn of(best: Score, played: Score) -> Option<Self> {
        // A win by the endgame tables is a forced mate too.
        let mates = |it: Score| it > Score::DRAW && (it.is_mate() || Tablebases::decided(it));
        let lead = if best >= Score::LEAST_MATE && !mates(played) {
            played
        } else if played <= -Score::LEAST_MATE && !mates(-best) {
            -best
        } else {
            let loss = loss(best, played);
            let earned = |mark: &Self| loss >= LOSSES[*mark as usize].max(LOSSES[0] + DOUBT);
            return Self::ALL.into_iter().rfind(earned);
        };
        // A mate that is missed or allowed matters less, the more the game is decided without it.
        Some(match centipawns(lead) {
            MOST_LEAD.. => Self::Inaccuracy,
            700.0.. => Self::Mistake,
            _ => Self::Blunder,
        })
    }

    /// Whether the move is marked, or a longer search might well mark it.
    pub fn is_in_question(best: Score, played: Score) -> bool {
        Self::of(best, played).is_some() || loss(best, played) >= LOSSES[0] * 0.8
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

/// On the scale of Stockfish, for which the formulas are made. In games that both have searched,
/// its small leads are larger than ours, and its large ones smaller.
fn centipawns(score: Score) -> f64 {
    390.0 * (f64::from(score.get()) / 300.0).asinh()
}

fn logistic(centipawns: f64) -> f64 {
    1.0 / (1.0 + (-SLOPE * centipawns).exp())
}

/// From 0 to 1.
pub fn expected_result(score: Score) -> f64 {
    logistic(centipawns(score))
}

fn loss(best: Score, played: Score) -> f64 {
    (expected_result(best) - expected_result(played)).max(0.0)
}

/// What Lichess calls Win%.
fn win_percent(score: Score) -> f64 {
    100.0 * logistic(centipawns(score).clamp(-MOST_LEAD, MOST_LEAD))
}

/// In percent. The point that is added allows for the search's own errors.
fn move_accuracy(best: Score, played: Score) -> f64 {
    let lost = win_percent(best) - win_percent(played);
    (103.1668 * (-0.04354 * lost).exp() - 3.1669 + 1.0).clamp(0.0, 100.0)
}

/// How much the game swings around the move at `ply`, given White's score in every position.
fn volatility(scores: &[Score], ply: usize) -> f64 {
    let length = ((scores.len() - 1) / 10).clamp(2, 8);
    let window = &scores[(ply + 2).saturating_sub(length)..][..length];
    let percents = || window.iter().map(|&it| win_percent(it));
    let mean = percents().sum::<f64>() / length as f64;
    let variance = percents().map(|it| (it - mean).powi(2)).sum::<f64>() / length as f64;
    variance.sqrt().clamp(0.5, 12.0)
}

/// One side's accuracy in percent. Each of its `moves` has its ply, the best score and its own.
///
/// It is midway between a mean that is weighted by volatility and a harmonic one, so a few
/// blunders are not lost among many easy moves.
pub fn game_accuracy(white_scores: &[Score], moves: &[(usize, Score, Score)]) -> f64 {
    let (mut weighted, mut weights, mut reciprocals) = (0.0, 0.0, 0.0);
    for &(ply, best, played) in moves {
        let (accuracy, weight) = (move_accuracy(best, played), volatility(white_scores, ply));
        weighted += weight * accuracy;
        weights += weight;
        reciprocals += 1.0 / accuracy.max(1.0);
    }
    (weighted / weights + moves.len() as f64 / reciprocals) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Our score for one of Stockfish's. A mate or a win by the tables stays as it is.
    fn ours(centipawns: i16) -> Score {
        let scaled = (300.0 * (f64::from(centipawns) / 390.0).sinh()).round() as i16;
        Score::new(if centipawns.abs() < 2000 {
            scaled
        } else {
            centipawns
        })
    }

    #[test]
    fn each_mark_begins_at_its_loss() {
        for (best, played, symbol) in [
            (0, -81, ""),
            (0, -84, "?!"),
            (0, -109, "?!"),
            (0, -112, "?"),
            (0, -167, "?"),
            (0, -170, "??"),
            (1500, 1200, ""),
            (29_997, 1001, "?!"),
            (29_997, 999, "?"),
            (29_997, 699, "??"),
            (29_997, -29_997, "??"),
            (-1001, -29_997, "?!"),
            (-701, -29_997, "?"),
            (29_997, 29_991, ""),
            (29_997, 19_991, ""),
            (-19_991, -29_997, ""),
        ] {
            let mark = Mark::of(ours(best), ours(played));
            assert_eq!(mark.map_or("", Mark::symbol), symbol, "{best} {played}");
        }
    }

    #[test]
    fn two_blunders_in_forty_moves_are_not_lost_in_the_accuracy() {
        // White twice drops four pawns, and gets them back at once.
        let score = |ply| ours(if [21, 41].contains(&ply) { -400 } else { 0 });
        let scores = Vec::from_iter((0..=80).map(score));
        let moves = (0..80).step_by(2).map(|it| (it, score(it), score(it + 1)));
        let accuracy = game_accuracy(&scores, &Vec::from_iter(moves));
        assert_eq!(accuracy.round(), 85.0);
    }
}
