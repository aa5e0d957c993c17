//! Searches that need the table, the depth or the length of a job.

use cellchess_rules::{History, Score};

use super::{best_san, position, search, twin};
use crate::engine::{BENCH_POSITIONS, Limits};

#[test]
fn the_side_with_the_pawns_is_not_held_to_a_draw() {
    let position = position("8/8/8/8/PKP5/2b5/1k6/8 w");
    let found = search(
        &mut twin(1),
        &position,
        &[],
        Limits::default().nodes(300_000),
    );
    assert_eq!(best_san(&position, &found), "Kb5");
    assert!(found.score() > Some(Score::new(100)), "{found:?}");
}

/// Lasker and Reichhelm's study, which is won by the table alone.
#[test]
fn it_passes_depth_31() {
    let position = position("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w");
    let found = search(&mut twin(1), &position, &[], Limits::default().depth(34));
    assert_eq!(
        (found.depth, best_san(&position, &found)),
        (34, "Kb1".into())
    );
}

#[test]
fn the_core_itself_sees_a_repetition_of_any_age() {
    let mut game = History::new(position("7k/8/8/8/8/8/q7/5K2 w - -"));
    let round = "Qa3 Kf1 Qa4 Kf2 Qa5 Kf3 Qa6 Kg3 Qa7 Kg2 Qa8+ Kh2 Qb8+ Kh1 Qb2 Kg1 Qb3 Kh1 Qa2";
    for text in format!("Kg1 Qb2 Kh1 Qa2 Kg1 {round}").split(' ') {
        game.play(game.position().parse_move(text).unwrap());
    }
    let limits = Limits::default().depth(4);
    let found = search(&mut twin(1), game.position(), game.earlier(), limits);
    assert_eq!(
        (found.score(), found.cost.host_nodes),
        (Some(Score::DRAW), 0)
    );
}

#[test]
fn eight_searches_repeat_exactly_under_nodes_or_board_time() {
    let (mut engine, position) = (twin(8), position(BENCH_POSITIONS[2]));
    let board_time = Limits::default().board_time(std::time::Duration::from_millis(12));
    for limits in [Limits::default().nodes(60_000), board_time] {
        let [first, second] = [(); 2].map(|()| {
            engine.new_game().unwrap();
            search(&mut engine, &position, &[], limits.clone())
        });
        assert!(first.cost.jobs > 2 * u64::from(first.depth), "{first:?}");
        assert_eq!((first.lines, first.cost), (second.lines, second.cost));
    }
}

#[test]
fn hash_sizes_its_table() {
    let position = position(BENCH_POSITIONS[2]);
    let [small, large, again] = [1, 32, 1].map(|megabytes| {
        let mut engine = twin(1);
        engine.set_hash_megabytes(megabytes);
        search(&mut engine, &position, &[], Limits::default().depth(12))
            .cost
            .nodes()
    });
    assert!(small == again && small != large, "{small} {large}");
}

#[test]
#[ignore = "it makes tens of millions of nodes"]
fn slow_one_job_passes_16_million_nodes() {
    let limits = Limits::default().nodes(70_000_000);
    let found = search(&mut twin(1), &position(BENCH_POSITIONS[1]), &[], limits);
    assert!(
        found.cost.nodes() > 69_000_000 && found.cost.host_nodes == 0,
        "{found:?}"
    );
}
