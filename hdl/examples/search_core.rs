//! One search core at its ports, with no link and no host: tables in, a job in, a report out.
//!
//! `cargo run -p cellchess-hdl --example search_core`

use std::error::Error;
use std::sync::Arc;

use cellchess_hdl::job::{Job, Report, TableImage};
use cellchess_hdl::search::SearchCore;
use cellchess_rules::{Game, Position, Score};
use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::design;

const BACK_RANK_MATE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";

fn main() -> Result<(), Box<dyn Error>> {
    let position = Position::from_fen(&Arc::new(Game::chess()), BACK_RANK_MATE)?;
    let report = search(&position)?;
    let best = position.san(report.best.ok_or("the core found no move")?);
    let (score, nodes, cycles) = (report.score, report.nodes, report.cycles);
    println!("{best} ({score}): {nodes} nodes in {cycles} cycles");
    Ok(())
}

fn search(position: &Position) -> Result<Report, Box<dyn Error>> {
    let core = design!(SearchCore::default(); clock, idle, table_write, table_address, table_data,
        job_byte, job_valid, job_last, job_ready, report_byte, report_valid, report_last, report_ready);
    let mut bench = Bench::new(Simulator::RustHdl, core);

    // 1. While it is idle, a core takes one table word a cycle. These weights are material and
    // placement, and leave its neurons out: those take this simulator minutes to load.
    bench.set("table_write", 1);
    let images = [
        TableImage::rules(position.game()),
        TableImage::weights(&position.blend()),
    ];
    for &(address, word) in images.iter().flat_map(TableImage::words) {
        bench.set("table_address", address.into());
        bench.set("table_data", word.into());
        bench.tick();
    }
    bench.set("table_write", 0);

    // 2. A byte of the job passes in each cycle that has both valid and ready.
    let job = Job::search(position, 2, -Score::INFINITE, Score::INFINITE).encode();
    bench.set("job_valid", 1);
    for (place, &byte) in job.iter().enumerate() {
        bench.set("job_byte", byte.into());
        bench.set("job_last", (place + 1 == job.len()).into());
        while !bench.is_high("job_ready") {
            bench.tick();
        }
        bench.tick();
    }
    bench.set("job_valid", 0);

    // 3. The report comes back the same way.
    let mut report = Vec::new();
    bench.set("report_ready", 1);
    loop {
        if bench.is_high("report_valid") {
            report.push(bench.get("report_byte") as u8);
            if bench.is_high("report_last") {
                return Ok(Report::decode(&report)?);
            }
        }
        bench.tick();
    }
}

#[test]
fn the_core_finds_the_mate() {
    let position = Position::from_fen(&Arc::new(Game::chess()), BACK_RANK_MATE).unwrap();
    let report = search(&position).unwrap();
    assert_eq!(position.san(report.best.unwrap()), "Ra8#");
    assert_eq!(report.score.mate_in_moves(), Some(1));
}
