//! The search on several cores.

use cellchess_rules::Score;

use super::{best_san, play_out, position, search, twin};
use crate::engine::{BENCH_POSITIONS, Limits};

#[test]
fn they_work_at_once_and_the_twin_repeats_the_search() {
    let position = position(BENCH_POSITIONS[3]);
    let mut engine = twin(4);
    let [first, second] = [(); 2].map(|()| {
        engine.new_game().unwrap();
        search(&mut engine, &position, &[], Limits::default().depth(11))
    });
    assert_eq!((&first.lines, first.cost), (&second.lines, second.cost));
    let cost = first.cost;
    let one_core_ms = cost.cycles as f64 / engine.device().timing().millisecond() as f64;
    assert!(cost.board_ms() < one_core_ms, "{cost:?}");
    assert!(4.0 * cost.board_ms() > one_core_ms, "{cost:?}");
}

#[test]
fn a_node_limit_covers_them_all() {
    let position = position(BENCH_POSITIONS[5]);
    for limit in [5_000, 600_000] {
        let analysis = search(&mut twin(5), &position, &[], Limits::default().nodes(limit));
        play_out(&position, analysis.pv());
        let used = analysis.cost.nodes();
        assert!((limit * 8 / 10..=limit).contains(&used), "{used}");
    }
}

/// Two lines make the host split the root, whatever the size of the search.
#[test]
fn they_find_what_one_core_finds() {
    for (fen, best, mate) in [
        ("r6k/6pp/8/6N1/2Q5/8/8/6K1 w - -", "Nf7+", Some(4)),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "Ra6", Some(2)),
        ("q3k3/8/8/3N4/8/8/4P2P/4K3 w - -", "Nc7+", None),
    ] {
        let position = position(fen);
        for cores in [1, 2, 16] {
            let limits = Limits::default().depth(16).lines(2);
            let analysis = search(&mut twin(cores), &position, &[], limits);
            assert_eq!(best_san(&position, &analysis), best, "{cores} cores");
            assert_eq!(analysis.score().and_then(Score::mate_in_moves), mate);
        }
    }
}
