use std::sync::Arc;

use cellchess_evaluation::Scorer;
use cellchess_protocol::Evaluator;
use cellchess_protocol::job::layout::{EVAL_UNIT, MAX_BONUS};
use cellchess_rules::{Game, Parameter, Position, Weights};

use crate::example::Example;
use crate::sample::Sample;
use crate::self_play::SelfPlay;
use crate::{fit, source};

fn samples(games: usize) -> Vec<Sample> {
    let (chess, weights) = (Arc::new(Game::chess()), Weights::standard());
    let mut player = SelfPlay::new(&chess, &weights, 50, 1);
    (0..games).flat_map(|_| player.game().unwrap()).collect()
}

#[test]
fn the_file_of_weights_is_as_the_tuner_writes_it() {
    let file = include_str!("../../../../rules/src/evaluation/standard.rs");
    assert!(source::write(&Weights::standard()).lines().eq(file.lines()));
}

#[test]
fn a_sample_reads_back_and_a_bad_one_is_refused() {
    let chess = Arc::new(Game::chess());
    for sample in samples(1) {
        let line = format!(" {sample} \r");
        assert_eq!(Sample::parse(&chess, &line).unwrap(), sample);
    }
    for ending in ["", "; 0", "; high; 1", "; 0; 2", "; 0; NaN", "; 0; 1; 1"] {
        let line = format!("4k3/8/8/8/8/8/8/4K3 w - -{ending}");
        assert!(Sample::parse(&chess, &line).is_err(), "{line}");
    }
}

/// Even weights that are alike in both phases leave the fabric nothing to round.
#[test]
fn the_fit_sees_the_fabric_s_evaluation() {
    let mut weights = Weights::standard();
    for pair in weights.values_mut() {
        *pair = [pair[0] / EVAL_UNIT * EVAL_UNIT; 2];
    }
    let values = fit::real_values(&weights);
    for sample in samples(3) {
        let leaves = Scorer::tapered(Evaluator::Terms, weights.at(&sample.position))
            .break_down(&sample.position)
            .cells;
        let miss =
            Example::new(&sample).evaluation(&values) - f32::from(leaves.iter().sum::<i16>());
        assert!(miss.abs() < 0.1, "{sample}");
    }
}

#[test]
fn the_fit_learns_material_from_nothing_and_keeps_within_a_leaf() {
    // Random games lose pieces of every kind, which a few good ones do not.
    let (chess, mut random) = (Arc::new(Game::chess()), fastrand::Rng::with_seed(1));
    let mut examples = Vec::new();
    for _ in 0..400 {
        let mut position = Position::start(&chess);
        for _ in 0..80 {
            let Some(mv) = random.choice(position.legal_moves()) else {
                break;
            };
            position = position.after(mv);
            let line = format!("{}; 0; 1", position.fen());
            examples.push(Example::new(&Sample::parse(&chess, &line).unwrap()));
        }
    }
    let teacher = fit::real_values(&Weights::standard());
    for example in &mut examples {
        example.target = example.expectation(&teacher);
    }
    let mut weights = Weights::standard();
    weights.values_mut().fill([0; 2]);
    let [before, after] = fit::fit(&mut weights, &examples, 600);
    assert!(after < before / 10.0, "{before} {after}");

    let [pawn, knight, _, rook, queen] = [0, 1, 2, 3, 4].map(|kind| weights.values()[kind][0]);
    assert!(0 < pawn && pawn < knight && knight < rook && rook < queen);

    // Material and six tables of placement come first.
    let first_bonus: usize = Parameter::tables()[..7].iter().map(|table| table.1).sum();
    let bonuses = weights.values()[first_bonus..].as_flattened();
    assert!(bonuses.iter().all(|bonus| bonus.abs() <= MAX_BONUS));
}
