mod cores;
mod counting;
mod deep;
mod mate;
mod search;
mod sharing;

use std::sync::{Arc, atomic::AtomicBool};

use cellchess_rules::{Game, Move, Position};

use super::{Analysis, Engine, Limits};
use crate::device::{Device, DeviceChoice};

pub(super) fn position(fen: &str) -> Position {
    Position::from_fen(&Arc::new(Game::chess()), fen).unwrap()
}

pub(super) fn twin(cores: usize) -> Engine {
    Engine::new(Device::open(&DeviceChoice::Twin, cores).unwrap())
}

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
