//! Its evaluation, against one that is made afresh.

use cellchess_evaluation::{Scorer, shape_for};
use cellchess_protocol::Evaluator;
use cellchess_protocol::job::{Features, Job};
use cellchess_protocol::network::{BIASES, MAX_WIDTH, OUTPUTS, ROW_WEIGHTS, Weights};
use cellchess_rules::{Game, Position, Score};

use super::Core;
use crate::networks::{network, random_network};
use crate::positions::{chess, other_games, positions, random_game};

/// Quiescence with no pruning but the window's.
fn quiesce(scorer: &Scorer, position: &Position, mut alpha: i32, beta: i32) -> Option<i32> {
    if position.in_check() || position.outcome().is_some() {
        return None;
    }
    let for_white: i32 = scorer.break_down(position).leaves.iter().sum();
    alpha = alpha.max(for_white * i32::from(position.side_to_move().forward()));
    for mv in position.legal_moves() {
        if mv.promotion().is_some() {
            return None;
        } else if alpha < beta && position.is_capture(mv) {
            alpha = alpha.max(-quiesce(scorer, &position.after(mv), -beta, -alpha)?);
        }
    }
    Some(alpha.min(beta))
}

#[test]
fn its_leaves_are_those_computed_afresh() {
    let mut random = fastrand::Rng::with_seed(3);
    let games = other_games().into_iter().chain((0..4).map(Game::gambit));
    for (game, width) in games
        .chain([Game::chess()])
        .zip([32, 96, 256].into_iter().cycle())
    {
        let (network, history) = (
            random_network(&game, width),
            random_game(game, 80, &mut random),
        );
        let wide = network.evaluator();
        for (evaluator, network) in [
            (wide, Some(&network)),
            (wide, None),
            (Evaluator::Terms, None),
        ] {
            let scorer = Scorer::new(evaluator, network, history.start());
            let mut core = Core::new(history.start(), &scorer);
            for position in positions(&history).step_by(3) {
                let afresh = scorer.break_down(position).leaves.map(|leaf| leaf as i16);
                let leaves = core.run(&Job::evaluate(position)).cells();
                assert_eq!(leaves, Some(afresh), "{evaluator}: {position:?}");
            }
        }
    }
}

/// Among the moves are some that take a king across the middle, and so mirror its view.
#[test]
fn accumulators_that_follow_a_search_score_as_fresh_ones_do() {
    let start = chess("2r1k3/1p3p2/p1n3p1/3p4/3P4/1N3P1P/PP6/3K3R w - -");
    let network = random_network(start.game(), 64);
    let scorer = Scorer::new(network.evaluator(), Some(&network), &start);
    let (mut core, mut random) = (Core::new(&start, &scorer), fastrand::Rng::with_seed(5));
    let mut compared = 0;
    for _ in 0..150 {
        let position = (0..random.u8(..12)).fold(start.clone(), |at, _| {
            random
                .choice(at.legal_moves())
                .map_or(at.clone(), |mv| at.after(mv))
        });
        let quiet = position
            .legal_moves()
            .into_iter()
            .map(|mv| position.after(mv));
        let scores = quiet.map(|it| quiesce(&scorer, &it, -30_000, 30_000));
        if let Some(best) = Option::<Vec<_>>::from_iter(scores).and_then(|it| it.into_iter().min())
        {
            let job = Job::search(&position, 1, -Score::INFINITE, Score::INFINITE);
            let found = core.run(&job.features(Features::NONE)).score;
            assert_eq!(i32::from(found.get()), -best, "{position:?}");
            compared += 1;
        }
    }
    assert!(compared >= 10, "{compared}");
}

/// A wrapped accumulator would change sides of the clip, and a wrapped sum its sign.
#[test]
fn nothing_wraps_with_the_greatest_weights_on_a_full_board() {
    let full = chess("nnnnnnnk/nnnnnnnn/nnnnnnnn/nnnnnnnn/NNNNNNNN/NNNNNNNN/NNNNNNNN/KNNNNNNN w");
    for (row, bias, expected) in [
        (ROW_WEIGHTS.end(), BIASES.end(), 1 << 14),
        (ROW_WEIGHTS.start(), BIASES.start(), 0),
    ] {
        let mut weights = Weights::zero(shape_for(full.game(), MAX_WIDTH));
        weights.rows.fill(*row as i8);
        weights.biases.fill(*bias as i16);
        weights.outputs.fill(*OUTPUTS.end() as i16);
        let network = network(full.game(), weights);
        let mut core = Core::new(
            &full,
            &Scorer::new(network.evaluator(), Some(&network), &full),
        );
        // It stands pat at once, or else every capture leads to the same score.
        let [alpha, beta] = [expected - 1, expected].map(Score::new);
        let job = Job::search(&full, 0, alpha, beta).features(Features::NONE);
        let report = core.run(&job);
        assert_eq!((report.score, report.nodes), (beta, 0));
        let afresh = Scorer::new(network.evaluator(), Some(&network), &full).break_down(&full);
        let leaves = core.run(&Job::evaluate(&full)).cells();
        assert_eq!(leaves, Some(afresh.leaves.map(|leaf| leaf as i16)));
        assert_eq!(afresh.leaves.iter().sum::<i32>() == 0, expected == 0);
    }
}
