//! Whole trainings, as small as still learn something.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use cellchess_evaluation::Scorer;
use cellchess_protocol::Evaluator;
use cellchess_rules::{Game, Position};
use cellchess_trainer::{Effort, Plan, Training};

/// Small, so that its games are quick.
const RULES: &str = "name = 'Race'\nsize = 6\nstart = 'pppppp/6/6/6/6/PPPPPP'\nwin = 'far-rank'\n\
                     [pieces]\np = { moves = 'fmWfF' }";

fn plan(folder: &Path) -> Plan {
    Plan {
        game: Game::from_rule_file(RULES).unwrap().into(),
        width: 32,
        teacher: None,
        earlier: None,
        effort: Effort::Count {
            positions: 20_000,
            epochs: 40,
        },
        folder: folder.join("work"),
    }
}

#[test]
fn an_interrupted_training_goes_on_to_the_same_network() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [whole, broken] = [0, 1].map(|it| plan(folders[it].path()));
    let expected = Training::open(&whole).unwrap().run(|_| {}).unwrap();
    assert!(expected.positions >= 20_000 && expected.games >= 40);
    // Guessing a draw every time would lose about 0.1.
    assert!(expected.loss < 0.06, "{}", expected.loss);
    let position = Position::from_fen(&whole.game, "p5/6/6/6/6/PPPPPP w").unwrap();
    let scorer = Scorer::new(Evaluator::Network(32), Some(&expected.network), &position);
    assert!(scorer.break_down(&position).leaves.iter().sum::<i32>() > 100);

    let training = Training::open(&broken).unwrap();
    let refusal = Training::open(&broken).err().unwrap();
    assert!(format!("{refusal:#}").contains("another training"));
    let interrupt = |progress: cellchess_trainer::Progress| assert!(progress.done < 0.3);
    assert!(catch_unwind(AssertUnwindSafe(|| training.run(interrupt))).is_err());

    let other_rules = Plan {
        game: Game::gambit(1).into(),
        ..plan(folders[1].path())
    };
    assert!(format!("{:#}", Training::open(&other_rules).err().unwrap()).contains("other rules"));
    let training = Training::open(&broken).unwrap();
    assert!(training.positions() >= 4000);
    assert_eq!(training.run(|_| {}).unwrap().network, expected.network);

    // Against itself it wins half the points, whatever it won against terms.
    let against_itself = Plan {
        earlier: Some(expected.network.clone().into()),
        ..plan(folders[1].path())
    };
    let outcome = Training::open(&against_itself)
        .unwrap()
        .run(|_| {})
        .unwrap();
    assert!(outcome.score == 0.5 && expected.score != 0.5);
    broken.clear().unwrap();
    assert!(!broken.folder.exists());
}
