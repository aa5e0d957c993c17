//! The tree's leaves, against the same worked out square by square.

use cellchess_protocol::job::{Features, Job};
use cellchess_protocol::policy::TEMPO;
use cellchess_rules::{Blend, Colour, Game, Position, Score};
use cellchess_sim::bench::Simulator;
use cellchess_sim::on_both_simulators;

use crate::positions::{KIWIPETE, chess, other_games, positions, random_game, scaled};
use crate::rig::Rig;

on_both_simulators!(
    leaves_are_those_of_the_rules_and_mirroring_negates_them,
    scores_after_moves_and_take_backs_equal_fresh_ones,
);

fn cells(rig: &mut Rig, position: &Position) -> [i16; 64] {
    rig.run(position, &Job::evaluate(position)).cells().unwrap()
}

fn leaves_are_those_of_the_rules_and_mirroring_negates_them(simulator: Simulator) {
    let (mut rig, mut random) = (Rig::new(simulator), fastrand::Rng::with_seed(3));
    let mut games = vec![Game::chess()];
    games.extend(scaled(simulator, Vec::new(), other_games()));
    for game in games {
        let is_chess = game.is_chess();
        let history = random_game(game, 150, &mut random);
        let blend = history.start().blend();
        rig.study(history.start());
        for position in positions(&history)
            .skip(30)
            .step_by(scaled(simulator, 200, 3))
        {
            let leaves = cells(&mut rig, position);
            assert_eq!(leaves, blend.leaves(position), "{position:?}");
            if is_chess {
                let mirrored = cells(&mut rig, &position.mirrored());
                assert_eq!(mirrored.iter().sum::<i16>(), -leaves.iter().sum::<i16>());
            }
        }
    }
}

/// Plain alpha-beta with quiescence, which evaluates each position afresh.
fn fresh_score(
    position: &Position,
    blend: &Blend,
    (depth, ply): (u8, u8),
    mut alpha: i16,
    beta: i16,
) -> i16 {
    let mut moves = position.legal_moves();
    if depth == 0 && !position.in_check() {
        let for_white: i16 = blend.leaves(position).iter().sum();
        let sign = if position.side_to_move() == Colour::White {
            1
        } else {
            -1
        };
        alpha = alpha.max(sign * for_white + TEMPO as i16);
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
                blend,
                below,
                -beta,
                -alpha,
            ));
        }
    }
    alpha.min(beta)
}

/// A search is a long run of moves and take-backs, and its score is one of the tree's sums.
fn scores_after_moves_and_take_backs_equal_fresh_ones(simulator: Simulator) {
    let (mut rig, mut random) = (Rig::new(simulator), fastrand::Rng::with_seed(4));
    let start = chess(KIWIPETE);
    let blend = start.blend();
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
        let expected = fresh_score(&position, &blend, (depth, 0), -edge.get(), edge.get());
        assert_eq!(
            rig.run(&position, &job).score.get(),
            expected,
            "{position:?}"
        );
    }
}
