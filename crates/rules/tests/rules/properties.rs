//! For FEN, moves, Betza and rule files: what is written reads back, and no text causes a panic.

use std::sync::Arc;

use cellchess_rules::{Game, Position, naive};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::movement::movement;
use crate::{EXAMPLES, example};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Atoms with prefixes. Only two leaps in a row, the nightrider, are refused.
const BETZA: &str = "([mc]?(f|b|s|v|fh|bh|fs)?[WFKRBQN]){1,3}";

/// A rule file of four kinds of piece. Its start may be refused, as when a king is in check.
fn rule_file() -> impl Strategy<Value = String> {
    let wins = select(&["checkmate", "crown", "far-rank", "capture-all"][..]);
    // Among the letters are those that also mean a file, a capture or castling.
    let letters = Just(Vec::from_iter("abehkopxz".chars())).prop_shuffle();
    let pieces = vec((BETZA, proptest::option::of(0..=1900)), 4);
    let parts = ("[^\\pC\\pZ]\\PC{0,20}", 6..=8usize, wins, letters, pieces);
    (parts, vec(0..4usize, 7), any::<[bool; 2]>()).prop_map(
        |((name, size, win, letters, pieces), army, [sandwich, holes])| {
            let officers = army.iter().map(|&kind| letters[kind.max(1)]);
            let back = String::from_iter([letters[0]].into_iter().chain(officers).take(size));
            let front = letters[1].to_string().repeat(size);
            let mut ranks = vec![size.to_string(); size - 4];
            if holes {
                ranks[0] = format!("*{}", size - 1);
            }
            let (black, white) = (format!("{back}/{front}"), format!("{front}/{back}"));
            let start = format!("{black}/{}/{}", ranks.join("/"), white.to_uppercase());
            let name = name.replace('\\', "\\\\").replace('"', "\\\"");
            let mut text = format!(
                "name = \"{name}\"\nsize = {size}\nstart = '{start}'\nwin = '{win}'\n\
                 sandwich = {sandwich}\n"
            );
            for (kind, (moves, value)) in pieces.iter().enumerate() {
                text += &format!("[pieces.{}]\nmoves = '{moves}'\n", letters[kind]);
                text.extend(value.map(|value| format!("value = {value}\n")));
                match kind {
                    0 => text += "royal = true\n",
                    1 => text += &format!("promotes = '{}{}'\n", letters[2], letters[3]),
                    _ => {}
                }
            }
            text
        },
    )
}

fn written_game() -> impl Strategy<Value = Game> {
    rule_file().prop_filter_map("it is refused", |text| match Game::from_rule_file(&text) {
        Ok(game) => Some(game),
        Err(error) => {
            let error = error.to_string();
            assert!(
                error.contains("start: ") || error.contains("NN"),
                "{error} in {text}"
            );
            None
        }
    })
}

fn game() -> impl Strategy<Value = Arc<Game>> {
    prop_oneof![
        1 => Just(Arc::new(Game::chess())),
        1 => any::<u64>().prop_map(|seed| Arc::new(Game::chess960(seed))),
        1 => any::<u64>().prop_map(|seed| Arc::new(Game::simplified(seed))),
        1 => select(Vec::from_iter((0..4).map(|seed| Arc::new(Game::gambit(seed))))),
        1 => (0..EXAMPLES.len()).prop_map(example),
        3 => written_game().prop_map(Arc::new),
    ]
}

/// A position after up to 80 random turns of any game.
fn position() -> impl Strategy<Value = Position> {
    (game(), vec(any::<Index>(), 0..80)).prop_map(|(game, choices)| {
        choices
            .iter()
            .fold(Position::start(&game), |position, choice| {
                match &position.turns()[..] {
                    [] => position,
                    turns => position.after(*choice.get(turns)),
                }
            })
    })
}

/// Each is a place in a text, the number of characters to take out there, and what to put in.
type Damage = Vec<(Index, usize, String)>;

fn damage() -> impl Strategy<Value = Damage> {
    let insert = "[a-hkpqrxBKNOPQRW0-9 /*@:,=\"'\\[\\]{}\n-]{0,2}|(?s).|[0-9]{1,24}";
    vec((any::<Index>(), 0..3usize, insert), 1..3)
}

fn damaged(text: &str, damage: &Damage) -> String {
    let mut letters = Vec::from_iter(text.chars());
    for (place, length, insert) in damage {
        let start = place.index(letters.len() + 1);
        letters.splice(start..letters.len().min(start + length), insert.chars());
    }
    String::from_iter(letters)
}

fn assert_reads_back(position: &Position) {
    let read = Position::from_fen_with_notices(position.game(), &position.fen());
    assert_eq!(read, Ok((position.clone(), Vec::new())));
}

fn assert_loads_as_itself(game: &Game) {
    let text = game.rule_file();
    assert_eq!(Game::from_rule_file(&text).as_ref(), Ok(game), "{text}");
    let tags = game.tags();
    let tag = |name: &str| Some(tags.iter().find(|tag| tag.0 == name)?.1.as_str());
    assert_eq!(Game::from_tags(tag), Ok(Some(game.clone())), "{tags:?}");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_fen_reads_back(position in position()) {
        assert_reads_back(&position);
    }

    #[test]
    fn every_move_reads_back_in_san_and_uci(position in position()) {
        for mv in position.turns() {
            for text in [position.san(mv), position.uci(mv)] {
                let rules = || position.game().rule_file();
                prop_assert_eq!(position.parse_move(&text), Ok(mv), "{} in {}", text, rules());
            }
        }
    }

    #[test]
    fn a_damaged_fen_is_refused_or_can_be_played(
        position in position(),
        damages in vec(damage(), 30),
    ) {
        for damage in &damages {
            let fen = damaged(&position.fen(), damage);
            if let Ok(position) = Position::from_fen(position.game(), &fen) {
                assert_reads_back(&position);
                let mut moves = position.legal_moves();
                moves.sort();
                prop_assert_eq!(&moves, &naive::legal_moves(&position), "{}", fen);
                moves.into_iter().for_each(|mv| assert_reads_back(&position.after(mv)));
            }
        }
    }

    #[test]
    fn a_damaged_move_is_refused_or_legal(
        position in position(),
        damages in vec((any::<Index>(), damage()), 30),
    ) {
        let turns = position.turns();
        let mut texts = vec![String::from("O-O"), String::from("e7e8q")];
        texts.extend(turns.iter().map(|&mv| position.san(mv)));
        for (choice, damage) in &damages {
            let text = damaged(choice.get::<String>(&texts), damage);
            if let Ok(mv) = position.parse_move(&text) {
                prop_assert!(turns.contains(&mv) || position.san(mv) == "pass", "{}", text);
            }
        }
    }

    #[test]
    fn a_rule_file_reads_back(game in written_game()) {
        assert_loads_as_itself(&game);
    }

    #[test]
    fn a_damaged_rule_file_is_refused_at_a_line_or_reads_back(
        game in game(),
        damages in vec(damage(), 10),
    ) {
        for damage in &damages {
            let text = damaged(&game.rule_file(), damage);
            match Game::from_rule_file(&text) {
                Ok(game) => {
                    assert_loads_as_itself(&game);
                    prop_assert!(game.explanation().contains("It is a draw"));
                }
                Err(error) => prop_assert!(error.line().is_some(), "{}", error),
            }
        }
    }

    #[test]
    fn two_movements_in_a_row_add_up(first in BETZA, second in BETZA) {
        // The same atom twice in a row is a slide, and not two movements.
        prop_assume!(first.chars().last() != second.chars().next());
        let [first, second, both] = [&first, &second, &format!("{first}{second}")]
            .map(|betza| movement(betza));
        if let (Ok(first), Ok(second)) = (first, second) {
            prop_assert_eq!(both, Ok([first[0] | second[0], first[1] | second[1]]));
        }
    }

    #[test]
    fn any_movement_is_refused_by_name_or_goes_somewhere(
        betza in "[mcfbsvhlWFKRBQNDé2]{0,6}|[mcfbsvh]{0,4}[WFKRBQN]|[^'\\pC]{0,6}",
    ) {
        match movement(&betza) {
            Ok([moves, captures]) => prop_assert_ne!(moves | captures, 0),
            Err(error) => prop_assert!(error.contains("moves \""), "{}", error),
        }
    }
}
