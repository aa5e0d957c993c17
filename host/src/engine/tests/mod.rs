/// Makes the tests `NAME::first` and `NAME::second` from each `fn NAME(Twin)`.
macro_rules! on_both_cores {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            #[test]
            fn first() {
                super::$test(crate::engine::tests::twin);
            }

            #[test]
            fn second() {
                super::$test(crate::engine::tests::second_twin);
            }
        }
    )+};
}

mod cores;
mod counting;
mod mate;
mod search;
mod second;
mod sharing;

use std::sync::{Arc, atomic::AtomicBool};

use cellchess_rules::{Game, Move, Position};

use super::{Analysis, Engine, Limits};
use crate::device::{Design, Device, DeviceChoice, Evaluator};

pub(super) fn position(fen: &str) -> Position {
    Position::from_fen(&Arc::new(Game::chess()), fen).unwrap()
}

pub(super) fn twin(cores: usize) -> Engine {
    Engine::new(Device::open(&DeviceChoice::Twin, cores).unwrap())
}

fn second_twin(searches: usize) -> Engine {
    let design = Design::new(searches, Evaluator::WIDE);
    Engine::new(Device::open_with(&DeviceChoice::Twin, &design).unwrap())
}

/// Opens an engine with so many cores.
type Twin = fn(usize) -> Engine;

fn search(
    engine: &mut Engine,
    position: &Position,
    earlier: &[Position],
    limits: Limits,
) -> Analysis {
    let stop = AtomicBool::new(false);
    engine
        .search(position, earlier, &limits, &stop, |_| {})
        .unwrap()
}

/// The position at the end of `line`, every move of which must be legal.
#[track_caller]
fn play_out(position: &Position, line: &[Move]) -> Position {
    line.iter().fold(position.clone(), |position, mv| {
        assert!(
            position.legal_moves().contains(mv),
            "{mv:?} in {}",
            position.fen()
        );
        position.after(*mv)
    })
}

fn is_mated(position: &Position) -> bool {
    position.in_check() && position.legal_moves().is_empty()
}

fn best_san(position: &Position, analysis: &Analysis) -> String {
    position.san(analysis.best().expect("there is a move"))
}
