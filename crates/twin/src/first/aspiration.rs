//! The root's window, which a core may choose and widen by itself.

use cellchess_protocol::policy::{FIRST_WIDENING, WIDENINGS};
use cellchess_rules::Score;

use super::node::is_near_mate;

const OPEN: i32 = Score::INFINITE.get() as i32;

pub(super) struct Aspiration {
    pub alpha: i32,
    pub beta: i32,
    widenings: usize,
}

impl Aspiration {
    pub fn fixed(alpha: i32, beta: i32) -> Self {
        let widenings = 0;
        Self {
            alpha,
            beta,
            widenings,
        }
    }

    pub fn around(guess: i32, half_width: i32) -> Self {
        match is_near_mate(guess) {
            true => Self::fixed(-OPEN, OPEN),
            false => Self::fixed(guess - half_width, guess + half_width + 1),
        }
    }

    /// Moves the edge that `score` has reached, if there is one.
    pub fn widens_for(&mut self, score: i32) -> bool {
        let step =
            (self.widenings < WIDENINGS).then(|| i32::from(FIRST_WIDENING) << self.widenings);
        if score <= self.alpha && self.alpha != -OPEN {
            self.alpha = step.map_or(-OPEN, |step| self.alpha - step);
        } else if score >= self.beta && self.beta != OPEN {
            self.beta = step.map_or(OPEN, |step| self.beta + step);
        } else {
            return false;
        }
        self.widenings += 1;
        true
    }
}
