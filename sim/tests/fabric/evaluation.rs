//! The tree's leaves, against the same computed afresh.

use cellchess_evaluation::Scorer;
use cellchess_protocol::Evaluator;
use cellchess_protocol::job::{Features, Job};
use cellchess_rules::{Game, Position, Score};
use cellchess_sim::bench::Simulator;
use cellchess_sim::on_both_simulators;

use crate::networks::{network_of, random_network};
use crate::positions::{KIWIPETE, chess, other_games, positions, random_game, scaled};
use crate::rig::Rig;

on_both_simulators!(terms_follow_every_move, a_network_follows_every_move);

fn terms_follow_every_move(simulator: Simulator) {
    follows_every_move(simulator, Evaluator::Terms);
}

/// Verilator has the default width, and the slower simulator has the smaller.
fn a_network_follows_every_move(simulator: Simulator) {
    follows_every_move(
        simulator,
        scaled(simulator, Evaluator::Network32, Evaluator::NETWORK),
    );
}

fn follows_every_move(simulator: Simulator, evaluator: Evaluator) {
    let mut rig = Rig::with(simulator, evaluator);
    leaves_are_those_computed_afresh(&mut rig, simulator);
    scores_after_moves_and_take_backs_equal_fresh_ones(&mut rig, simulator);
}

/// A report has 16 bits for each.
#[track_caller]
fn assert_leaves(rig: &mut Rig, scorer: &Scorer, position: &Position) -> i32 {
    let leaves = rig.run(position, &Job::evaluate(position)).cells().unwrap();
    let afresh = scorer.break_down(position).leaves;
    assert_eq!(leaves, afresh.map(|leaf| leaf as i16), "{position:?}");
    afresh.iter().sum()
}

fn leaves_are_those_computed_afresh(rig: &mut Rig, simulator: Simulator) {
    let mut random = fastrand::Rng::with_seed(3);
    let mut games = vec![Game::chess()];
    games.extend(scaled(simulator, Vec::new(), other_games()));
    for (number, game) in games.into_iter().enumerate() {
        // Every third game has no network, and so only the linear term.
        let network = random_network(&game, rig.evaluator).filter(|_| number % 3 != 2);
        let history = random_game(game, 150, &mut random);
        let scorer = Scorer::new(rig.evaluator, network.as_ref(), history.start());
        rig.learn(history.start());
        rig.load(&scorer.tables());
        for position in positions(&history)
            .skip(30)
            .step_by(scaled(simulator, 200, 3))
        {
            let score = assert_leaves(rig, &scorer, position);
            if position.game().is_chess() && simulator == Simulator::Verilator {
                assert_eq!(assert_leaves(rig, &scorer, &position.mirrored()), -score);
            }
        }
    }
}

/// Plain alpha-beta with quiescence, which evaluates each position afresh.
fn fresh_score(
    position: &Position,
    scorer: &Scorer,
    (depth, ply): (u8, u8),
    mut alpha: i16,
    beta: i16,
) -> i16 {
    let mut moves = position.legal_moves();
    if depth == 0 && !position.in_check() {
        let for_white: i32 = scorer.break_down(position).leaves.iter().sum();
        let sign = i16::from(position.side_to_move().forward());
        alpha = alpha.max(sign * for_white as i16 + scorer.tempo());
        let best_promotion = |kind| kind == cellchess_rules::Kind::QUEEN;
        moves.retain(|&mv| {
            mv.promotion()
                .map_or(position.is_capture(mv), best_promotion)
        });
    } else if moves.is_empty() {
        return if position.in_check() {
            Score::mated_at(ply).get()
        } else {
            0
        };
    }
    moves.sort_by_key(|mv| std::cmp::Reverse(position.piece_at(mv.to()).map(|it| it.kind)));
    for mv in moves {
        if alpha < beta {
            let below = (depth.saturating_sub(1), ply + 1);
            alpha = alpha.max(-fresh_score(
                &position.after(mv),
                scorer,
                below,
                -beta,
                -alpha,
            ));
        }
    }
    alpha.min(beta)
}

/// A search is a long run of moves and take-backs, and its score is one of the tree's sums.
fn scores_after_moves_and_take_backs_equal_fresh_ones(rig: &mut Rig, simulator: Simulator) {
    let mut random = fastrand::Rng::with_seed(4);
    let start = chess(KIWIPETE);
    let network = random_network(start.game(), rig.evaluator);
    let scorer = Scorer::new(rig.evaluator, network.as_ref(), &start);
    rig.study(&start);
    let mut cases = vec![(
        chess("r3k3/1P6/8/3pP3/8/8/8/4K2R w Kq d6"),
        scaled(simulator, 1, 3),
    )];
    if simulator == Simulator::Verilator {
        let history = random_game(Game::chess(), 120, &mut random);
        cases.extend(positions(&history).step_by(10).map(|it| (it.clone(), 2)));
    }
    for (position, depth) in cases {
        let edge = Score::INFINITE;
        let job = Job::search(&position, depth, -edge, edge).features(Features::NONE);
        let expected = fresh_score(&position, &scorer, (depth, 0), -edge.get(), edge.get());
        assert_eq!(
            rig.run(&position, &job).score.get(),
            expected,
            "{position:?}"
        );
    }
}

#[test]
#[ignore = "needs Verilator"]
fn no_accumulator_wraps_on_a_full_board_of_the_largest_weights() {
    let start = ["qqqqqqqq"; 7].join("/") + "/qqqqqqqQ";
    let file = format!(
        "name = 'Full'\nsize = 8\nstart = '{start}'\nwin = 'capture-all'\n[pieces]\nq = {{ moves = 'W' }}"
    );
    let position = Position::start(&Game::from_rule_file(&file).unwrap().into());
    let mut rig = Rig::with(Simulator::Verilator, Evaluator::NETWORK);
    rig.learn(&position);
    // Each neuron that counts for Black is as high as can be, and each other is as low.
    let mut count = 0_usize;
    let extreme = || {
        count += 1;
        let (neuron, half) = (
            (count - 1) % 2,
            (count - 1) / Evaluator::NETWORK.neurons() % 2,
        );
        if neuron == half { i8::MAX } else { i8::MIN }
    };
    let network = network_of(
        position.game(),
        rig.evaluator,
        ([1980; 6], [1980; 384]),
        extreme,
    );
    let scorer = Scorer::new(rig.evaluator, network.as_ref(), &position);
    rig.load_neurons(network.as_ref().unwrap());
    rig.load(&scorer.tables());
    assert!(assert_leaves(&mut rig, &scorer, &position) < -300_000);
    let job = Job::search(&position, 0, -Score::INFINITE, Score::new(-20_000));
    assert_eq!(rig.run(&position, &job).score, Score::new(-20_000));
}
