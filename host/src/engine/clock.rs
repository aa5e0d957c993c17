//! How much of a game clock one move may spend.

use std::time::Duration;

/// A move gets its share of the clock as if this many were left.
const HORIZON_MOVES: u32 = 32;
/// The overhead of this many later moves is held back, unless their increments pay for it.
const RESERVED_MOVES: u32 = 12;
/// That reserve is spent as if this many moves were left, so that it outlasts the longest games.
const SCRAMBLE_MOVES: u32 = 400;

/// The mover's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clock {
    /// The time left.
    pub left: Duration,
    /// What each move adds.
    pub increment: Duration,
    /// The moves until more time comes, if any will.
    pub moves_to_go: Option<u32>,
    /// The most that a move loses outside its search.
    pub overhead: Duration,
}

impl Clock {
    /// The time that a move should take on average, and the most that this one may take.
    pub(super) fn allowance(&self) -> (Duration, Duration) {
        let moves = self.moves_to_go.unwrap_or(u32::MAX).clamp(1, HORIZON_MOVES);
        let left = self.left.saturating_sub(self.overhead);
        let reserve = self.overhead.saturating_sub(self.increment) * RESERVED_MOVES.min(moves - 1);
        let share = (left.saturating_sub(reserve) / moves).max(left / SCRAMBLE_MOVES);
        let usual = share.saturating_add(self.increment / 4 * 3);
        // The increment comes only after the move, so it must not be spent from an empty clock.
        let ceiling = left / 5 * if moves == 1 { 4 } else { 3 };
        (usual.min(ceiling), usual.saturating_mul(3).min(ceiling))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_move_may_use_up_the_clock() {
        let overhead = Duration::from_millis(30);
        for left in [0, 30, 31, 80, 60_000, u64::MAX].map(Duration::from_millis) {
            for increment in [0, 100, u64::MAX].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(2), Some(u32::MAX)] {
                    let clock = Clock {
                        left,
                        increment,
                        moves_to_go,
                        overhead,
                    };
                    let (usual, most) = clock.allowance();
                    assert!(usual <= most && most <= left / 5 * 4, "{clock:?}");
                    assert_eq!(usual.is_zero(), left <= overhead, "{clock:?}");
                }
            }
        }
    }

    /// Each move takes a quarter more than its share, and loses a millisecond on the way.
    #[test]
    fn one_second_lasts_a_game_of_250_moves_and_most_of_it_is_used_early() {
        let mut clock = Clock {
            left: Duration::from_secs(1),
            overhead: Duration::from_millis(30),
            ..Clock::default()
        };
        for number in 1..=250 {
            let spent = clock.allowance().0 * 5 / 4 + Duration::from_millis(1);
            assert!(spent < clock.left, "the flag falls at move {number}");
            clock.left -= spent;
            assert!(number < 60 || clock.left < Duration::from_millis(500));
        }
    }
}
