//! cellchess itself: simulated, and projected for the board.

use std::sync::atomic::AtomicBool;

use cellchess::device::DeviceChoice;
use cellchess::engine::{Engine, EvaluationChoice, Limits};
use cellchess_protocol::timing::Timing;
use cellchess_rules::Position;

use crate::row::{DEEP, Row, SHALLOW, Work};

pub fn rtl(positions: &[Position], start: &Position) -> anyhow::Result<Row> {
    let mut engine = Engine::open(
        &DeviceChoice::Rtl,
        1,
        &EvaluationChoice::default(),
        start.game(),
    )?;
    anyhow::ensure!(
        engine.device().description().contains("Verilator"),
        "Verilator is missing; `tools/install verilator` installs it"
    );
    Ok(Row {
        name: "RTL under Verilator, 1 core".into(),
        shallow: Some(search(&mut engine, positions, SHALLOW)?[0]),
        deep: None,
        perft: perft(&mut engine, start, 3)?[0],
    })
}

/// The twin as timed here, and the board that it projects.
pub fn twin(cores: usize, positions: &[Position], start: &Position) -> anyhow::Result<[Row; 2]> {
    let mut engine = Engine::open(
        &DeviceChoice::Twin,
        cores,
        &EvaluationChoice::default(),
        start.game(),
    )?;
    let shallow = search(&mut engine, positions, SHALLOW)?;
    let deep = search(&mut engine, positions, DEEP)?;
    let perft = perft(&mut engine, start, 5)?;
    let cores = format!("{cores} core{}", if cores == 1 { "" } else { "s" });
    let megahertz = f64::from(Timing::ULX3S.clock_hz) / 1e6;
    let names = [
        format!("Twin, {cores}"),
        format!("ULX3S, projected: {cores} at {megahertz} MHz"),
    ];
    Ok([0, 1].map(|place| Row {
        name: names[place].clone(),
        shallow: Some(shallow[place]),
        deep: Some(deep[place]),
        perft: perft[place],
    }))
}

/// The work as timed here, and as projected.
fn search(engine: &mut Engine, positions: &[Position], depth: u8) -> anyhow::Result<[Work; 2]> {
    let (limits, stop) = (Limits::default().depth(depth), AtomicBool::new(false));
    let [mut here, mut board] = [Work::default(); 2];
    for position in positions {
        engine.new_game()?;
        // This loads the weights, so that the search is timed alone.
        engine.evaluate(position)?;
        let found = engine.search(position, &[], &limits, &stop, |_| {})?;
        let nodes = found.cost.nodes();
        let work = |seconds| Work { nodes, seconds };
        here.add(work(found.elapsed.as_secs_f64()));
        board.add(work(found.cost.board_ms() / 1000.0));
    }
    Ok([here, board])
}

/// The projection has every core busy, as they are in a perft of any length.
fn perft(engine: &mut Engine, start: &Position, depth: u8) -> anyhow::Result<[Work; 2]> {
    let mut cycles = 0;
    let here = Work::perft(depth, |depth| {
        let count = engine.perft(start, depth)?;
        cycles = count.cycles;
        Ok(count.nodes)
    })?;
    let cycles_a_second = f64::from(Timing::ULX3S.clock_hz) * engine.device().cores() as f64;
    let seconds = cycles as f64 / cycles_a_second;
    Ok([here, Work { seconds, ..here }])
}
