use std::sync::Arc;

use cellchess_evaluation::{Network, Scorer};
use cellchess_protocol::Evaluator;
use cellchess_rules::{Game, Position, Square};

use super::{Activity, Sight, Window};

fn cells(names: &str) -> u64 {
    names
        .split(' ')
        .map(|name| Square::from_name(name).unwrap().bit())
        .sum()
}

fn assert_finds_the_legal_moves(sight: &Sight, position: &Position) {
    let mut found = Vec::new();
    for (step, previous) in sight.steps[1..].iter().zip(&sight.steps) {
        if let Activity::Aggressor { target, .. } = step.activity {
            let is_led_up_to = match previous.activity {
                Activity::Backward { beacon: square, .. }
                | Activity::Aggressor { target: square, .. } => square == target,
                _ => false,
            };
            assert!(is_led_up_to, "{step:?} follows {previous:?}");
        }
        match step.activity {
            Activity::Victim { bidders, winner } => assert_ne!(bidders & winner.bit(), 0),
            Activity::Castle { legal, .. } => found.extend(legal),
            Activity::Aggressor {
                bidders,
                winner,
                legal,
                ..
            } => {
                assert_ne!(bidders & winner.bit(), 0);
                found.extend(legal);
            }
            _ => {}
        }
    }
    let mut legal = position.legal_moves();
    found.sort();
    legal.sort();
    assert_eq!(found, legal);
}

#[test]
fn the_window_shows_the_array_and_the_tree() {
    let chess = Arc::new(Game::chess());
    let before = Position::from_fen(&chess, "4k3/8/3q4/4n3/3P4/8/7P/2R1K2R b K -").unwrap();
    let position = before.after(before.parse_move("Qc5").unwrap());
    let mut window = Window::default();
    let scorer = Scorer::new(Evaluator::Terms, None, &position);
    let sight = window.look(&scorer, &position, Some(&before)).unwrap();

    let [c5, d4] = ["c5", "d4"].map(|name| Square::from_name(name).unwrap());
    let activities = Vec::from_iter(sight.steps.iter().map(|step| step.activity));
    assert!(
        matches!(activities[0], Activity::Forward { senders, .. } if senders == cells("d4 h2 c1 e1 h1"))
    );
    let legal = position.parse_move("dxc5").ok();
    assert_eq!(
        activities[1..4],
        [
            Activity::Victim {
                bidders: cells("c5 e5"),
                winner: c5
            },
            Activity::Backward {
                beacon: c5,
                answers: cells("c1 d4")
            },
            Activity::Aggressor {
                bidders: cells("c1 d4"),
                winner: d4,
                target: c5,
                legal
            },
        ]
    );
    assert_finds_the_legal_moves(&sight, &position);

    let queen = sight.levels[0][c5.index()];
    assert!(queen.value < -500 && queen.before.abs() < 100, "{queen:?}");
    for pair in sight.levels.windows(2) {
        for sum in &pair[1] {
            let inputs = Vec::from_iter(pair[0].iter().filter(|it| it.cells & sum.cells != 0));
            assert_eq!(
                (inputs.len(), inputs[0].value + inputs[1].value),
                (2, sum.value)
            );
        }
    }

    // In check, from a pawn that can be taken en passant.
    let position = Position::from_fen(&chess, "4k3/8/8/3pP3/4K3/8/8/8 w - d6").unwrap();
    let sight = window.look(&scorer, &position, None).unwrap();
    assert_eq!(
        sight.steps[1].activity,
        Activity::Evade {
            royal: cells("e4"),
            answers: cells("d5")
        }
    );
    assert_finds_the_legal_moves(&sight, &position);
}

#[test]
fn the_window_shows_a_network_s_neurons_and_their_sum() {
    let chess = Arc::new(Game::chess());
    let position = Position::from_fen(&chess, "4k3/8/8/4n3/3P4/8/8/7K w - -").unwrap();
    let network = Network::built_in(&chess, Evaluator::NETWORK).unwrap();
    let scorer = Scorer::new(Evaluator::NETWORK, Some(&network), &position);
    let sight = Window::default().look(&scorer, &position, None).unwrap();
    assert_finds_the_legal_moves(&sight, &position);

    let afresh = scorer.break_down(&position).leaves;
    let mut leaves = Vec::from_iter(sight.levels[0].iter().map(|it| it.value));
    assert!(leaves.iter().filter(|&&leaf| leaf != 0).count() > 8);
    leaves[0] += sight.linear.unwrap();
    assert_eq!(leaves, afresh);
    assert_eq!(sight.levels[6][0].value, afresh.iter().sum::<i32>());
}
