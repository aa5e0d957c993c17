//! One search of the RTL against the twin's, as the host would use it.

use cellchess_protocol::job::layout::{FORGET_ADDRESS, TABLE_BITS_ADDRESS};
use cellchess_protocol::job::{Features, Job, Status};
use cellchess_rules::{Game, History, Position, Score, Win};
use cellchess_sim::bench::Simulator;

use crate::networks::random_network;
use crate::pair::{Pair, whole};
use crate::positions::{KIWIPETE, changed_chess, chess, other_games, positions, random_game};
use crate::rig::{SHARED, SMALLEST, WITH_TERMS};

/// Deeper and deeper, as the host would ask, until a job runs over its budget of `nodes`.
fn deepen(pair: &mut Pair, position: &Position, earlier: &[Position], nodes: u32) {
    let job = |depth| {
        let job = whole(position, depth).after(earlier);
        if depth > 2 { job.aspiring() } else { job }.budget(nodes)
    };
    pair.twin.0.load(&[(FORGET_ADDRESS, 0)]);
    let last = (1..20).find(|&depth| pair.twin.report(&job(depth)).status != Status::Done);
    pair.agree_on(&Vec::from_iter((1..=last.unwrap_or(20)).map(job)), position);
}

fn deepen_at_the_end(pair: &mut Pair, history: &History, back: usize, nodes: u32) {
    let all = Vec::from_iter(positions(history).cloned());
    let (position, earlier) = all[..all.len().saturating_sub(back).max(1)]
        .split_last()
        .unwrap();
    deepen(pair, position, earlier, nodes);
}

#[test]
#[ignore = "needs Verilator"]
fn they_agree_in_middle_games_endings_and_mates() {
    let fens = [
        KIWIPETE,
        "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
        "r6k/6pp/8/6N1/2Q5/8/8/6K1 w - -",
        "8/8/8/8/PKP5/2b5/1k6/8 w - -",
        "8/8/4k3/8/2n5/8/3RK3/8 w - - 94 90",
        "7k/5Q2/8/6K1/8/8/8/8 w - -",
    ];
    for size in [SHARED, SMALLEST, WITH_TERMS] {
        let mut pair = Pair::for_chess(size);
        for fen in fens {
            deepen(&mut pair, &chess(fen), &[], 700);
        }
        let [rtl, twin] = pair.cycles;
        // With company, the twin counts a wait for the others.
        let is_alone = size.searches == 1;
        assert!(
            !is_alone || rtl.abs_diff(twin) < rtl / 20,
            "{rtl} and {twin} cycles"
        );
    }
}

#[test]
#[ignore = "needs Verilator"]
fn they_agree_in_any_window_with_any_features_and_table() {
    let (mut pair, mut random) = (Pair::for_chess(SHARED), fastrand::Rng::with_seed(8));
    for more_bits in [0, 1, 1, 4, 9, 0] {
        pair.load(&[(TABLE_BITS_ADDRESS, SHARED.chip_table_bits() + more_bits)]);
        let history = random_game(Game::chess(), random.usize(4..90), &mut random);
        let position = positions(&history).last().unwrap();
        let mut job = || {
            let alpha = random.i16(-400..400);
            let beta = alpha + [1, 30, 900][random.usize(..3)];
            Job::search(
                position,
                random.u8(..8),
                Score::new(alpha),
                Score::new(beta),
            )
            .features(Features::from_bits_retain(random.u8(..) | random.u8(..)))
            .with_variation()
            .budget(random.u32(..600))
        };
        pair.agree_on(&[job(), job(), job(), job()], position);
    }
}

/// Half of them have a network, and the rest only the worth of each man on each square.
#[test]
#[ignore = "needs Verilator"]
fn they_agree_in_every_game() {
    let mut random = fastrand::Rng::with_seed(9);
    let changed = changed_chess().into_iter().map(|it| Game::clone(it.game()));
    let games = other_games().into_iter().chain((0..4).map(Game::gambit));
    let mut pairs =
        [SHARED, SMALLEST, WITH_TERMS].map(|it| (it, Pair::new(Simulator::Verilator, it)));
    for (number, game) in games.chain(changed).chain([Game::chess960(5)]).enumerate() {
        let network = (number % 2 == 0).then(|| random_network(&game, 32));
        let history = random_game(game, 40, &mut random);
        let (size, pair) = &mut pairs[number % 3];
        pair.study(history.start(), *size, network.as_ref());
        deepen_at_the_end(pair, &history, 2, 300);
        let start = history.start().clone();
        if start.game().win() == Win::Crown {
            let yellow = random.u64(..) & random.u64(..) & start.game().squares();
            deepen(pair, &start.with_yellow(yellow), &[], 100);
        }
    }
}

#[test]
#[ignore = "needs Verilator"]
fn they_agree_on_what_repeats() {
    let mut history = History::new(chess("6k1/5pp1/7p/8/8/7P/r4PP1/1R4K1 w - -"));
    for san in ["Rb8+", "Kh7", "Rb1", "Kg8", "Rb8+", "Kh7"] {
        let mv = history.position().parse_move(san).unwrap();
        history.play(mv);
    }
    deepen_at_the_end(&mut Pair::for_chess(SHARED), &history, 0, 600);
}

#[test]
#[ignore = "needs Verilator"]
fn eight_searches_find_one_mate_and_each_is_cut_short_alone() {
    let (mut pair, position) = (
        Pair::for_chess(SHARED),
        chess("r1r3k1/5ppp/8/8/8/8/2R5/2R3K1 w - -"),
    );
    for report in pair.rtl.run(vec![whole(&position, 8); 8]) {
        assert_eq!(report.score.mate_in_moves(), Some(2), "{report:?}");
        assert_eq!(report.moves().len(), 3, "{report:?}");
    }
    let position = chess(KIWIPETE);
    let budgets = [100, 900, 300, 700, 500, 200, 800, 400];
    let reports = pair
        .rtl
        .run(budgets.map(|it| whole(&position, 30).budget(it)));
    for (report, budget) in reports.iter().zip(budgets) {
        assert_eq!((report.status, report.nodes), (Status::OverBudget, budget));
    }
    // They have left no busy mark behind.
    deepen(&mut pair, &position, &[], 600);
}

#[test]
#[ignore = "needs Verilator"]
fn the_twins_cycles_are_those_of_eight_searches_at_once() {
    let (mut pair, mut random) = (Pair::for_chess(SHARED), fastrand::Rng::with_seed(3));
    // The timing is a fit to real games, and a random one is like those only at first.
    let games = [(); 4].map(|()| random_game(Game::chess(), 23, &mut random));
    let jobs = games.iter().flat_map(positions);
    let jobs = Vec::from_iter(jobs.map(|it| whole(it, 9).budget(1000)));
    let twin = Vec::from_iter(jobs.iter().map(|job| pair.twin.report(job)));
    // The two fill their shared tables in different orders, so their trees differ in size.
    let [rtl, twin] = [pair.rtl.run(jobs), twin].map(|reports| {
        let cycles: u64 = reports.iter().map(|it| it.cycles).sum();
        let nodes: u32 = reports.iter().map(|it| it.nodes).sum();
        cycles as f64 / f64::from(nodes)
    });
    assert!(
        (rtl - twin).abs() < rtl / 20.0,
        "{rtl} and {twin} cycles a node"
    );
}
