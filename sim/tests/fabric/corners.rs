//! Searches at the edges of the rules and of the hardware. Each report is the twin's too.

use cellchess_protocol::job::{Features, Job, Status, TableImage};
use cellchess_rules::{Game, Position, Score, Weights};
use cellchess_sim::bench::Simulator;
use cellchess_sim::on_both_simulators;

use crate::pair::{Pair, whole};
use crate::positions::{KIWIPETE, chess};
use crate::rig::WITH_TERMS;

on_both_simulators!(short_searches_know_how_games_end);

fn pair_for(simulator: Simulator, position: &Position) -> Pair {
    let mut pair = Pair::new(simulator, WITH_TERMS);
    pair.study(position, WITH_TERMS, None);
    pair
}

fn short_searches_know_how_games_end(simulator: Simulator) {
    let mut pair = pair_for(simulator, &chess(KIWIPETE));
    for (fen, score, best) in [
        (
            "6k1/8/6K1/8/8/8/8/R7 w - -",
            -Score::mated_at(1),
            Some("Ra8#"),
        ),
        ("R5k1/8/6K1/8/8/8/8/8 b - -", Score::mated_at(0), None),
        ("7k/5Q2/6K1/8/8/8/8/8 b - -", Score::DRAW, None),
        ("7k/8/8/8/8/8/8/K5R1 b - - 99 80", Score::DRAW, Some("Kh7")),
    ] {
        let position = chess(fen);
        let report = pair.run(&whole(&position, 1));
        let text = report.best.map(|mv| position.san(mv));
        assert_eq!((report.score, text.as_deref()), (score, best), "{fen}");
    }

    let busy = chess(KIWIPETE);
    let report = pair.run(&whole(&busy, 9).budget(20));
    assert_eq!((report.status, report.nodes), (Status::OverBudget, 20));
    assert_eq!(pair.run(&Job::perft(&busy, 1)).leaves, 48);
}

#[test]
#[ignore = "needs Verilator"]
fn a_repetition_saves_a_lost_game() {
    let mut history = cellchess_rules::History::new(chess("7k/8/8/8/8/8/1Q6/K7 b - -"));
    for text in ["Kh7", "Kb1", "Kh6", "Ka1"] {
        history.play(history.position().parse_move(text).unwrap());
    }
    let position = history.position();
    let mut pair = pair_for(Simulator::Verilator, position);
    assert!(pair.run(&whole(position, 1)).score < Score::new(-500));
    let report = pair.run(&whole(position, 1).after(history.earlier()));
    assert_eq!(
        (report.score, position.san(report.best.unwrap())),
        (Score::DRAW, "Kh7".into())
    );
}

#[test]
#[ignore = "needs Verilator"]
fn a_full_stack_does_not_wrap() {
    // A board full of queens: the first line of captures alone runs past the last ply.
    let [black, white] = ["qQqQqQqQ", "QqQqQqQq"];
    let start = [black, white].repeat(4).join("/");
    let file = format!(
        "name = 'Brawl'\nsize = 8\nstart = '{start}'\nwin = 'capture-all'\n[pieces]\nq = {{ moves = 'Q' }}"
    );
    let position = Position::start(&Game::from_rule_file(&file).unwrap().into());
    let mut pair = pair_for(Simulator::Verilator, &position);
    let job = whole(&position, 0).features(Features::NONE).budget(1_000);
    let report = pair.run(&job);
    assert_eq!(report.status, Status::OverBudget);
    assert_eq!(
        pair.run(&Job::perft(&position, 1)).leaves as usize,
        position.legal_moves().len()
    );
}

#[test]
#[ignore = "needs Verilator"]
fn a_huge_lead_is_not_taken_for_a_mate() {
    let mut weights = Weights::standard();
    weights.values_mut()[..5].fill([1900; 2]);
    let leading = chess("7k/8/8/8/8/8/PPPPPPPP/RNBQKBNR w - -");
    let mut pair = pair_for(Simulator::Verilator, &leading);
    pair.load(TableImage::weights(&weights.at(&leading)).words());
    let trailing = leading.after(leading.parse_move("a3").unwrap());
    for (position, sign) in [
        (leading.mirrored(), 1),
        (leading, 1),
        (trailing.mirrored(), -1),
        (trailing, -1),
    ] {
        let score = pair.run(&whole(&position, 0)).score;
        assert!((16_300..16_500).contains(&(sign * score.get())), "{score}");
    }
}

#[test]
#[ignore = "needs Verilator"]
fn no_capture_is_tried_past_the_mate_that_is_asked_for() {
    let position = chess("rqqqk3/qqqq4/8/8/8/8/QQQQ4/RQQQ2K1 w - -");
    let mut pair = pair_for(Simulator::Verilator, &position);
    let mate = -Score::mated_at(1);
    let job = Job::search(&position, 1, Score::new(mate.get() - 1), mate);
    let nodes = pair.run(&job.features(Features::NONE)).nodes;
    // Each move, and one answer to each check.
    assert!(
        nodes as usize <= 2 * position.legal_moves().len(),
        "{nodes}"
    );
}

/// Keys do not say which game a position is of, so the first search's entries are false for the second.
#[test]
#[ignore = "needs Verilator"]
fn a_false_entry_yields_no_illegal_move() {
    let fen = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w - -";
    let file = Game::chess()
        .rule_file()
        .replace("special_moves = \"chess\"", "");
    let file =
        ["Q", "R", "B", "N"]
            .iter()
            .zip(["N", "F", "W", "B"])
            .fold(file, |file, (old, new)| {
                file.replacen(
                    &format!("moves = \"{old}\""),
                    &format!("moves = '{new}'"),
                    1,
                )
            });
    let other = Position::from_fen(&Game::from_rule_file(&file).unwrap().into(), fen).unwrap();
    let mut pair = Pair::new(Simulator::Verilator, WITH_TERMS);
    let lines = [chess(fen), other].map(|position| {
        pair.study(&position, WITH_TERMS, None);
        let line = pair.run(&whole(&position, 3)).moves();
        line.iter().fold(position, |position, &mv| {
            assert!(position.legal_moves().contains(&mv), "{line:?}");
            position.after(mv)
        });
        line
    });
    assert!(
        lines[1].len() >= 3 && lines[0][0] != lines[1][0],
        "{lines:?}"
    );
}

#[test]
#[ignore = "needs Verilator"]
fn drawish_endings_are_told_alike() {
    let mut pair = pair_for(Simulator::Verilator, &chess(KIWIPETE));
    let (mut random, mut drawn) = (fastrand::Rng::with_seed(14), 0);
    for men in ["KPk", "KPPk", "KBPk", "KNNkp", "KBkpp", "KNkb"].repeat(20) {
        // Half of the time, pawns keep to the edge files.
        let (mut squares, is_on_edge) = (['1'; 64], random.bool());
        for man in men.chars() {
            let file = if is_on_edge && man == 'P' {
                7 * random.usize(..2)
            } else {
                random.usize(..8)
            };
            squares[8 * random.usize(..8) + file] = man;
        }
        let ranks = Vec::from_iter(squares.chunks(8).map(String::from_iter));
        let Ok(position) = Position::from_fen(&Game::chess().into(), &(ranks.join("/") + " w - -"))
        else {
            continue;
        };
        for position in [position.mirrored(), position] {
            drawn += u32::from(pair.run(&whole(&position, 0)).score == Score::DRAW);
            pair.run(&whole(&position, 2));
        }
    }
    assert!((40..150).contains(&drawn), "{drawn}");
}
