//! The host as a library: open a device, search a position, print the best line.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cellchess::device::{Device, DeviceChoice};
use cellchess::engine::{Engine, Limits};
use cellchess_rules::{Game, Position};

fn best_line(fen: &str) -> anyhow::Result<Vec<String>> {
    // `DeviceChoice::Auto` would take a board, or else the simulated hardware.
    let mut engine = Engine::new(Device::open(&DeviceChoice::Twin, 1)?);
    let mut position = Position::from_fen(&Arc::new(Game::chess()), fen)?;
    let (limits, stop) = (Limits::default().depth(6), AtomicBool::new(false));
    let analysis = engine.search(&position, &[], &limits, &stop, |_| {})?;

    let mut line = Vec::new();
    for &mv in analysis.pv() {
        line.push(position.san(mv));
        position = position.after(mv);
    }
    Ok(line)
}

const SMOTHERED_MATE: &str = "r6k/6pp/7N/8/8/1Q6/8/6K1 w - - 0 1";

fn main() -> anyhow::Result<()> {
    println!("{}", best_line(SMOTHERED_MATE)?.join(" "));
    Ok(())
}

#[test]
fn it_finds_the_smothered_mate() {
    assert_eq!(best_line(SMOTHERED_MATE).unwrap(), ["Qg8+", "Rxg8", "Nf7#"]);
}
