use cellchess_rules::{Game, Position};

use super::{position, twin};
use crate::engine::{BENCH_POSITIONS, EngineError, MAX_DEPTH};

const MOST_MOVES: &str = "3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - -";

#[test]
fn a_move_list_longer_than_a_report_is_whole() {
    let position = position(MOST_MOVES);
    let (mut listed, mut legal) = (twin(1).moves(&position).unwrap(), position.legal_moves());
    listed.sort();
    legal.sort();
    assert_eq!(listed.len(), 218);
    assert_eq!(listed, legal);
}

#[test]
fn the_terms_of_an_evaluation_sum_to_its_score() {
    let mut engine = twin(1);
    for position in BENCH_POSITIONS.map(position) {
        let evaluation = engine.evaluate(&position).unwrap();
        let terms: i32 = evaluation.terms.iter().map(|term| term.1).sum();
        assert_eq!(terms, i32::from(evaluation.score.get()));
        assert_eq!(
            engine.evaluate(&position.mirrored()).unwrap().score,
            -evaluation.score
        );
    }
}

#[test]
fn perft_counts_alike_on_any_number_of_cores() {
    let rook_ending = position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -");
    for cores in [1, 3] {
        let mut engine = twin(cores);
        for (depth, count) in (0..).zip([1, 14, 191, 2812, 43_238, 674_624]) {
            assert_eq!(engine.perft(&rook_ending, depth).unwrap().nodes, count);
        }
    }
}

#[test]
fn perft_refuses_a_depth_that_the_fabric_lacks() {
    let refusal = twin(1).perft(&position(MOST_MOVES), MAX_DEPTH + 1);
    assert!(matches!(refusal, Err(EngineError::TooDeep { .. })));
}

#[test]
fn an_army_worth_more_than_a_score_can_hold_is_still_ahead() {
    let fen = "kb6/pp6/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/K7 b 0/0";
    let horde = Position::from_fen(&Game::simplified(1).into(), fen).unwrap();
    assert_eq!(twin(1).evaluate(&horde).unwrap().score.get(), 28_999);
}
