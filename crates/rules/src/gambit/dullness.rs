//! Which inventions are thrown away.
//!
//! Every test here has one right answer whatever order moves are generated in, and none asks the
//! engine, so no change to either can change a seed's game.

use crate::{Colour, Move, Position, Win, dice::Dice};

const FEWEST_OPENING_MOVES: usize = 5;
/// No side may be able to force a win within this many moves of its own, or one more in a
/// race on the smallest board, where a soldier alone needs so many.
const SAFE_MOVES: u8 = 4;
/// The random games that test for contact, and their length.
const TRIAL_GAMES: u64 = 8;
const TRIAL_PLIES: usize = 80;

pub(super) fn is_dull(start: &Position) -> bool {
    start.legal_moves().len() < FEWEST_OPENING_MOVES
        || !makes_contact(start)
        || has_quick_win(start)
}

/// Whether at least half of some random games see both sides lose a piece.
fn makes_contact(start: &Position) -> bool {
    let sees_losses = |&trial: &u64| {
        let (mut dice, mut position) = (Dice::new(trial), start.clone());
        for _ in 0..TRIAL_PLIES {
            let mut moves = position.legal_moves();
            moves.sort_by_key(|mv| (mv.from(), mv.to(), mv.promotion()));
            if moves.is_empty() {
                break;
            }
            position = position.after(dice.pick(&moves));
        }
        let count = |position: &Position, colour| position.occupied_by(colour).count_ones();
        (Colour::ALL.into_iter()).all(|colour| count(&position, colour) < count(start, colour))
    };
    2 * (0..TRIAL_GAMES).filter(sees_losses).count() as u64 >= TRIAL_GAMES
}

fn has_quick_win(start: &Position) -> bool {
    // Losing every piece takes longer than this, and looking for it costs the most.
    let moves = match start.game().win() {
        Win::CaptureAll => SAFE_MOVES - 2,
        Win::FarRank if start.game().size() == 6 => SAFE_MOVES + 1,
        _ => SAFE_MOVES,
    };
    let mut prover = Prover::default();
    (1..=moves).any(|moves| prover.wins(start, moves) || prover.loses(start, moves))
}

/// An exact search for forced wins.
#[derive(Default)]
struct Prover {
    /// By the moves left: the last move that escaped, which most often escapes again.
    escapes: [Option<Move>; SAFE_MOVES as usize + 2],
}

impl Prover {
    /// Whether the mover can force a win within `moves` of its own.
    fn wins(&mut self, position: &Position, moves: u8) -> bool {
        let mut tries = position.legal_moves().into_iter();
        if moves == 1 {
            return tries.any(|mv| reaches_goal(position, mv));
        }
        tries.any(|mv| self.loses(&position.after(mv), moves - 1))
    }

    /// Whether the mover has lost, or the other side wins within `moves` whatever it does.
    fn loses(&mut self, position: &Position, moves: u8) -> bool {
        let mut tries = position.legal_moves();
        let remembered = self.escapes[usize::from(moves)];
        if let Some(index) = tries.iter().position(|&mv| Some(mv) == remembered) {
            tries.swap(0, index);
        }
        let escape = tries
            .into_iter()
            .find(|&mv| !self.wins(&position.after(mv), moves));
        self.escapes[usize::from(moves)] = escape.or(remembered);
        escape.is_none()
    }
}

/// Whether `mv` takes the crown or reaches the far rank. On the last move, wins by leaving the
/// enemy no move are not looked for: a whole army cannot be blocked or taken so soon.
fn reaches_goal(position: &Position, mv: Move) -> bool {
    let (game, mover) = (position.game(), position.side_to_move());
    match game.win() {
        Win::FarRank => mv.to().rank() == game.far_rank(mover),
        _ if game.sandwich() => position.after(mv).goal_reached().is_some(),
        _ => position.royals(!mover) == mv.to().bit(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;

    fn start(placement: &str, win: &str, moves: &str) -> Position {
        let text = format!(
            "name = 'Trial'\nsize = 6\nstart = '{placement}'\nwin = '{win}'\n\
             pieces = {{ a = {{ moves = '{moves}' }}, s = {{ moves = 'fmWfF' }} }}"
        );
        Position::start(&Game::from_rule_file(&text).unwrap().into())
    }

    #[test]
    fn a_sound_game_is_kept() {
        assert!(!is_dull(&start(
            "aaaaaa/ssssss/6/6/SSSSSS/AAAAAA",
            "far-rank",
            "K"
        )));
    }

    #[test]
    fn a_forced_win_is_dull_for_whichever_side_has_it() {
        for placement in ["s5/6/6/5S/6/S5", "5s/6/s5/6/6/5S"] {
            assert!(
                has_quick_win(&start(placement, "far-rank", "K")),
                "{placement}"
            );
        }
    }

    #[test]
    fn armies_that_cannot_meet_are_dull() {
        for (placement, moves) in [
            ("aaaaaa/6/******/6/6/AAAAAA", "Q"),
            ("a1a1a1/6/6/6/6/A1A1A1", "B"),
        ] {
            let start = start(placement, "capture-all", moves);
            assert!(!makes_contact(&start) && is_dull(&start), "{placement}");
        }
    }
}
