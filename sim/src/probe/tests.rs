use std::sync::Arc;

use cellchess_evaluation::{Network, Scorer};
use cellchess_protocol::Evaluator;
use cellchess_rules::{Game, Position, Square};

use super::{Activity, Quest, Sight, Window};

fn cells(names: &str) -> u64 {
    names
        .split(' ')
        .map(|name| Square::from_name(name).unwrap().bit())
        .sum()
}

fn assert_finds_the_legal_moves(sight: &Sight, position: &Position) {
    let (mut found, mut reached) = (Vec::new(), [0; 64]);
    for step in &sight.steps {
        match step.activity {
            Activity::Pass {
                quest: Quest::Capturers | Quest::Threats,
                ..
            } => {}
            Activity::Pass {
                talkers, answers, ..
            } => reached[talkers.ilog2() as usize] |= answers,
            Activity::Try { mv, is_legal } => {
                let castles = position.san(mv).starts_with("O-O");
                assert!(
                    castles || reached[mv.from().index()] & mv.to().bit() != 0,
                    "{mv:?}"
                );
                found.extend(is_legal.then_some(mv));
            }
        }
    }
    let mut legal = position.legal_moves();
    found.sort();
    legal.sort();
    assert_eq!(found, legal);
}

/// Each sum is rounded by itself.
fn assert_adds_up(sight: &Sight, rounding: i32) {
    for pair in sight.levels.windows(2) {
        for sum in &pair[1].sums {
            let inputs = Vec::from_iter(pair[0].sums.iter().filter(|it| it.cells & sum.cells != 0));
            assert_eq!(inputs.len(), 2);
            assert!((inputs[0].value + inputs[1].value - sum.value).abs() <= rounding);
        }
    }
    let whole = sight.levels[6].sums[0].value + sight.linear.unwrap_or(0);
    assert!((whole - sight.score).abs() <= rounding);
}

#[test]
fn the_window_shows_the_array_and_the_tree() {
    let chess = Arc::new(Game::chess());
    let before = Position::from_fen(&chess, "4k3/8/3q4/4n3/3P4/8/7P/2R1K2R b K -").unwrap();
    let position = before.after(before.parse_move("Qc5").unwrap());
    let mut window = Window::default();
    let scorer = Scorer::new(Evaluator::Terms, None, &position);
    let sight = window.look(&scorer, &position, Some(&before)).unwrap();

    let pass = |quest, talkers, answers| Activity::Pass {
        quest,
        talkers: cells(talkers),
        answers: cells(answers),
    };
    assert_eq!(
        Vec::from_iter(sight.steps[..4].iter().map(|step| step.activity)),
        [
            pass(Quest::Capturers, "c5 e5 e8", "c1 d4"),
            pass(Quest::Captures, "c1", "c5"),
            pass(Quest::Captures, "d4", "c5 e5"),
            Activity::Try {
                mv: position.parse_move("dxc5").unwrap(),
                is_legal: true
            },
        ]
    );
    assert_finds_the_legal_moves(&sight, &position);

    let queen = sight.levels[0].sums[Square::from_name("c5").unwrap().index()];
    assert!(queen.value < -500 && queen.before.abs() < 100, "{queen:?}");
    assert_adds_up(&sight, 0);
    let score = |position| scorer.break_down(position).leaves.iter().sum();
    assert_eq!(
        (sight.score, sight.score_before),
        (score(&position), score(&before))
    );

    // In check, from a pawn that can be taken en passant.
    let position = Position::from_fen(&chess, "4k3/8/8/3pP3/4K3/8/8/8 w - d6").unwrap();
    let sight = window.look(&scorer, &position, None).unwrap();
    assert_finds_the_legal_moves(&sight, &position);
}

#[test]
fn the_window_shows_a_network_s_neurons_and_their_sum() {
    let chess = Arc::new(Game::chess());
    let position = Position::from_fen(&chess, "4k3/8/8/4n3/3P4/8/8/7K b - -").unwrap();
    let network = Network::built_in(&chess, Evaluator::NETWORK).unwrap();
    let scorer = Scorer::new(Evaluator::NETWORK, Some(&network), &position);
    let sight = Window::default().look(&scorer, &position, None).unwrap();
    assert_finds_the_legal_moves(&sight, &position);

    let afresh = scorer.break_down(&position).leaves;
    let leaves = &sight.levels[0].sums;
    assert!(leaves.iter().filter(|leaf| leaf.value != 0).count() > 8);
    assert!((1..64).all(|at| (leaves[at].value - afresh[at]).abs() <= 1));
    assert_adds_up(&sight, 1);
    assert_eq!(sight.score, afresh.iter().sum::<i32>());
}
