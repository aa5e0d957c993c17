//! Windows and scores as they pass between plies.
//!
//! A mate counts its plies from the position that it scores, as in a job. So no job needs
//! to know how far from the root it stands.

use cellchess_rules::Score;

/// The scores that a search tells apart: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const OPEN: Self = Self {
        alpha: Score::new(-Score::INFINITE.get()),
        beta: Score::INFINITE,
    };

    /// The window that asks only whether a score beats `alpha`.
    pub fn above(alpha: Score) -> Self {
        let beta = Score::new(alpha.get() + 1);
        Self { alpha, beta }
    }

    /// From `below` under `guess` to `over` above it. A far edge, or one among the mates, is open.
    pub fn around(guess: Score, below: i16, over: i16) -> Self {
        const WIDEST: i16 = 1000;
        let edge = |offset: i16, open: Score| {
            let edge = Score::new(guess.get().saturating_add(offset));
            if edge.is_mate() || offset.abs() > WIDEST {
                open
            } else {
                edge
            }
        };
        Self {
            alpha: edge(-below, Self::OPEN.alpha),
            beta: edge(over, Self::OPEN.beta),
        }
    }

    /// The window that holds the mate of `score`, and every shorter one for the same side.
    pub fn mate_within(score: Score) -> Self {
        let mut window = Self::OPEN;
        match score > Score::DRAW {
            true => window.alpha = Score::new(score.get() - 1),
            false => window.beta = Score::new(score.get() + 1),
        }
        window
    }

    /// If it holds only mates for one side: the plies past which no move can matter.
    pub fn mate_horizon(self) -> Option<i16> {
        let nearest = self.alpha.max(-self.beta);
        (nearest >= Score::LEAST_MATE).then(|| Score::MATE.get() - nearest.get())
    }

    /// Whether `score` is exact, and not a bound.
    pub fn holds(self, score: Score) -> bool {
        self.alpha < score && score < self.beta
    }

    pub fn clamp(self, score: Score) -> Score {
        score.clamp(self.alpha, self.beta)
    }

    /// The same window for the opponent, a ply later.
    pub fn for_reply(self) -> Self {
        Self {
            alpha: after_move(self.beta),
            beta: after_move(self.alpha),
        }
    }
}

/// The opponent's score a ply later: a mate is one ply nearer.
pub fn after_move(score: Score) -> Score {
    -shift_mate(score, 1)
}

/// The mover's score a ply earlier: a mate is one ply further.
pub fn before_move(score: Score) -> Score {
    -shift_mate(score, -1)
}

fn shift_mate(score: Score, plies: i16) -> Score {
    let moves = score.is_mate() && score.get().abs() < Score::INFINITE.get();
    Score::new(score.get() + i16::from(moves) * score.get().signum() * plies)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_is_one_ply_further_before_the_move() {
        assert_eq!(before_move(Score::mated_at(0)), -Score::mated_at(1));
        assert_eq!(before_move(-Score::mated_at(1)), Score::mated_at(2));
        assert_eq!(before_move(Score::new(35)), Score::new(-35));
    }

    #[test]
    fn windows_keep_their_shape_for_the_reply() {
        assert_eq!(Window::OPEN.for_reply(), Window::OPEN);
        for alpha in [-29_990, -1, 0, 29_990].map(Score::new) {
            let reply = Window::above(alpha).for_reply();
            assert_eq!(reply, Window::above(reply.alpha));
            assert_eq!(before_move(reply.beta), alpha);
        }
    }
}
