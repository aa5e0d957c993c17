//! Random games, positions, windows, features and aborts, with the RTL and the twin in lockstep.
//!
//! The tables last from job to job, so a wrong entry shows in a later report.

use std::time::{Duration, Instant};

use cellchess_protocol::Size;
use cellchess_protocol::job::layout::{FORGET_ADDRESS, TABLE_BITS_ADDRESS};
use cellchess_protocol::job::{Features, Job, Status};
use cellchess_rules::{Game, History, Score};
use cellchess_sim::bench::Simulator;
use fastrand::Rng;

use crate::networks::random_network;
use crate::pair::{Pair, whole};
use crate::positions::{other_games, positions, random_game};
use crate::rig::{SHARED, SMALLEST, WITH_TERMS};

#[derive(Debug, Default)]
struct Totals {
    finished: u32,
    over_budget: u32,
    aborted: u32,
    nodes: u64,
}

fn game(random: &mut Rng) -> Game {
    match random.u8(..8) {
        0 | 1 => Game::chess(),
        2 => Game::chess960(random.u64(..)),
        3 => Game::gambit(random.u64(..)),
        _ => random.choice(other_games()).unwrap(),
    }
}

/// Most windows are near a shallow search's score.
fn job(pair: &mut Pair, history: &History, nodes: u32, random: &mut Rng) -> Job {
    let ply = random.usize(..=history.moves().len());
    let position = positions(history).nth(ply).unwrap();
    let guess = pair.run(&whole(position, 1).budget(nodes / 8)).score.get();
    let alpha = guess.saturating_add(match random.u8(..10) {
        0 => random.i16(-31_000..31_000),
        1 => random.i16(29_990..30_000),
        _ => random.i16(-60..30),
    });
    let beta = alpha.saturating_add([1, random.i16(2..100), i16::MAX][random.usize(..3)]);
    let features = [u8::MAX, random.u8(..) | random.u8(..)][random.usize(..2)];
    let job = Job::search(
        position,
        random.u8(..=nodes.ilog2() as u8),
        Score::new(alpha),
        Score::new(beta),
    )
    .after(&history.earlier()[..ply])
    .features(Features::from_bits_retain(features))
    .budget(nodes);
    let job = if random.bool() { job.aspiring() } else { job };
    if random.bool() {
        job.with_variation()
    } else {
        job
    }
}

fn run_game(pair: &mut Pair, size: Size, nodes: u32, seed: u64, totals: &mut Totals) {
    println!("{size:?}, seed {seed}");
    let random = &mut Rng::with_seed(seed);
    let history = random_game(game(random), 200, random);
    let network = random
        .bool()
        .then(|| random_network(history.start().game(), 32));
    pair.study(history.start(), size, network.as_ref());
    pair.load(&[(
        TABLE_BITS_ADDRESS,
        size.chip_table_bits() + [0, 1, 5][random.usize(..3)],
    )]);
    pair.load(&[(FORGET_ADDRESS, 0)]);
    for _ in 0..8 {
        let job = job(pair, &history, nodes, random);
        let report = match random.u8(..3) {
            0 => pair.run_aborting(&job, random.usize(..40)),
            _ => pair.run(&job),
        };
        totals.nodes += u64::from(report.nodes);
        *match report.status {
            Status::Done => &mut totals.finished,
            Status::OverBudget => &mut totals.over_budget,
            _ => &mut totals.aborted,
        } += 1;
    }
}

#[test]
#[ignore = "needs Verilator"]
fn every_sort_of_fabric_matches_the_twin() {
    let mut totals = Totals::default();
    for size in [SHARED, SMALLEST, WITH_TERMS] {
        let mut pair = Pair::new(Simulator::Verilator, size);
        for seed in 0..5 {
            run_game(
                &mut pair,
                size,
                300,
                8 * seed + size.searches as u64,
                &mut totals,
            );
        }
    }
    let rarest = totals.finished.min(totals.over_budget).min(totals.aborted);
    assert!(totals.nodes > 5_000 && rarest >= 5, "{totals:?}");
}

#[test]
#[ignore = "runs for minutes: make soak"]
fn soak_long_jobs_on_fresh_seeds() {
    let minutes = std::env::var("CELLCHESS_SOAK_MINUTES").map_or(1, |it| it.parse().unwrap());
    let (end, mut totals) = (
        Instant::now() + Duration::from_secs(60 * minutes),
        Totals::default(),
    );
    let sizes = [SHARED, SMALLEST, WITH_TERMS].into_iter().cycle();
    for size in sizes.take_while(|_| Instant::now() < end) {
        let mut pair = Pair::new(Simulator::Verilator, size);
        run_game(&mut pair, size, 5_000, fastrand::u64(..), &mut totals);
        println!("{totals:?}");
    }
}
