use std::sync::atomic::AtomicBool;

use cellchess_rules::{History, Outcome, Score};

use super::{best_san, is_mated, play_out, position, search, twin};
use crate::engine::{BENCH_POSITIONS, Cost, Limits};

fn depth(plies: u8) -> Limits {
    Limits::default().depth(plies)
}

fn nodes(nodes: u64) -> Limits {
    Limits::default().nodes(nodes)
}

#[test]
fn a_new_game_repeats_a_search_exactly() {
    let mut engine = twin(1);
    let position = position(BENCH_POSITIONS[0]);
    // The cores have the whole root for one line, and the host's tree is needed for two.
    for lines in [1, 2] {
        let [first, second] = [(); 2].map(|()| {
            engine.new_game().unwrap();
            search(&mut engine, &position, &[], nodes(200_000).lines(lines))
        });
        assert_eq!(first.cost.host_nodes > 0, lines == 2);
        assert_eq!((first.lines, first.cost), (second.lines, second.cost));
    }
}

#[test]
fn the_variation_is_legal_and_as_long_as_the_depth() {
    let mut engine = twin(2);
    // A root that has failed high is searched up to three plies less.
    let least = 4;
    for position in BENCH_POSITIONS.map(position) {
        let analysis = search(&mut engine, &position, &[], depth(7));
        play_out(&position, analysis.pv());
        let is_draw = analysis.score() == Some(Score::DRAW);
        assert!(analysis.pv().len() >= least || is_draw, "{analysis:?}");
    }
}

#[test]
fn a_mate_has_its_distance_and_its_whole_line() {
    for (fen, moves, plies) in [
        ("r6k/6pp/8/6N1/2Q5/8/8/6K1 w - -", 4, 7),
        ("7k/8/6K1/8/8/8/8/R7 b - -", -1, 2),
    ] {
        let position = position(fen);
        // Two lines make the host split the root, so both it and a core count the plies.
        for lines in [1, 2] {
            let analysis = search(&mut twin(1), &position, &[], depth(16).lines(lines));
            assert_eq!(
                analysis.score().unwrap().mate_in_moves(),
                Some(moves),
                "{fen}"
            );
            assert_eq!(analysis.pv().len(), plies);
            assert!(is_mated(&play_out(&position, analysis.pv())));
        }
    }
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    for (fen, score) in [
        ("R5k1/8/6K1/8/8/8/8/8 b - -", Score::mated_at(0)),
        ("7k/5Q2/6K1/8/8/8/8/8 b - -", Score::DRAW),
    ] {
        let analysis = search(&mut twin(1), &position(fen), &[], depth(5));
        assert_eq!((analysis.best(), analysis.score()), (None, Some(score)));
    }
}

#[test]
fn any_node_limit_is_kept_once_the_first_depth_has_its_lines() {
    let position = position(BENCH_POSITIONS[4]);
    let mut engine = twin(1);
    for limit in [1, 2, 3, 30, 100, 1_000, 30_000, 100_000] {
        for lines in [1, 3] {
            let analysis = search(&mut engine, &position, &[], nodes(limit).lines(lines));
            assert!(analysis.depth > 0 && analysis.lines.len() == lines);
            play_out(&position, analysis.pv());
            let used = analysis.cost.nodes();
            assert!(
                (limit * 9 / 10..=limit.max(500)).contains(&used),
                "{used} of {limit}"
            );
        }
    }
}

#[test]
fn a_search_stopped_before_it_starts_still_moves() {
    let position = position(BENCH_POSITIONS[1]);
    let stop = AtomicBool::new(true);
    let analysis = twin(1).search(&position, &[], &Limits::default(), &stop, |_| {});
    assert!(
        position
            .legal_moves()
            .contains(&analysis.unwrap().best().unwrap())
    );
}

#[test]
fn lines_differ_and_come_best_first() {
    let position = position("4k3/pp6/8/3q1r2/4P3/8/PPP5/1KB5 w - -");
    let analysis = search(&mut twin(1), &position, &[], depth(5).lines(3));
    let firsts = Vec::from_iter(analysis.lines.iter().map(|line| position.san(line.pv[0])));
    assert_eq!(firsts.len(), 3);
    assert_eq!(firsts[..2], ["exd5", "exf5"]);
    assert!(analysis.lines.is_sorted_by(|a, b| a.score >= b.score));
}

#[test]
fn the_loser_repeats_a_position_older_than_a_core_remembers() {
    let mut game = History::new(position("7k/8/8/8/8/8/q7/5K2 w - -"));
    let round = "Qa3 Kf1 Qa4 Kf2 Qa5 Kf3 Qa6 Kg3 Qa7 Kg2 Qa8+ Kh2 Qb8+ Kh1 Qb2 Kg1 Qb3 Kh1 Qa2";
    for text in format!("Kg1 Qb2 Kh1 Qa2 Kg1 {round}").split(' ') {
        game.play(game.position().parse_move(text).unwrap());
    }
    let analysis = search(&mut twin(1), game.position(), game.earlier(), depth(4));
    assert_eq!(best_san(game.position(), &analysis), "Kg1");
    assert_eq!(analysis.score(), Some(Score::DRAW));
}

#[test]
fn the_fifty_move_rule_draws_unless_the_move_mates() {
    for (fen, score) in [
        ("7k/8/8/8/8/8/8/KQ6 w - - 99 90", Score::DRAW),
        ("7k/8/6K1/8/8/8/8/1Q6 w - - 99 90", -Score::mated_at(1)),
    ] {
        let analysis = search(&mut twin(1), &position(fen), &[], depth(5));
        assert_eq!(analysis.score(), Some(score), "{fen}");
    }
}

/// Searches of under a second on the twin. Longer ones have bigger jobs still.
#[test]
fn the_fabric_does_the_work_in_big_jobs() {
    let mut engine = twin(1);
    let mut cost = Cost::default();
    for fen in BENCH_POSITIONS.into_iter().step_by(3) {
        engine.new_game().unwrap();
        cost += search(&mut engine, &position(fen), &[], nodes(1_000_000)).cost;
    }
    assert!(cost.fabric_nodes * 100 >= cost.nodes() * 95, "{cost:?}");
    assert!(cost.fabric_nodes >= 2_000 * cost.jobs, "{cost:?}");
}

#[test]
fn queen_or_rook_mates_a_lone_king() {
    for fen in [
        "8/8/8/4k3/8/8/8/KQ6 w - -",
        "8/8/8/4k3/8/8/8/KR6 w - -",
        "7k/7r/8/8/3K4/8/8/8 w - -",
        "R7/8/8/8/3k4/8/8/7K w - - 50 80",
    ] {
        let mut engines = [twin(1), twin(1)];
        let mut game = History::new(position(fen));
        while game.outcome().is_none() {
            let engine = &mut engines[game.moves().len() % 2];
            let analysis = search(engine, game.position(), game.earlier(), nodes(50_000));
            game.play(analysis.best().unwrap());
        }
        assert!(
            game.outcome().and_then(Outcome::winner).is_some(),
            "{fen}: {:?}",
            game.outcome()
        );
    }
}
