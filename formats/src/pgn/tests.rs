use std::sync::Arc;

use cellchess_rules::Game;

use super::{Reader, Scoresheet};
use crate::{Fault, Lines};

fn read(text: &str) -> Vec<Result<Scoresheet, Fault>> {
    let chess = Arc::new(Game::chess());
    Reader::new(Lines::new(text.as_bytes()))
        .map(|game| game.replay(&chess))
        .collect()
}

fn movetext(game: &Result<Scoresheet, Fault>) -> String {
    let text = game.as_ref().unwrap().to_string();
    text.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn movetext_reads_in_every_spelling() {
    for text in [
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5?! 4. O-O $14 1/2-1/2",
        "1.e4 e5 2.Nf3 2...Nc6 3.Bc4 Bc5 $6 4.0-0+= ½-½",
        "% skipped\n1 e2-e4 e7e5\n\n2 ♘f3 2… ♞c6 3 Bc4 Bc5 ?! 4 0–0$14 1/2",
        "[Result \"1/2-1/2\"] 1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5?! 4. O-O ⩲",
    ] {
        let games = read(text);
        assert_eq!(games.len(), 1, "{text}");
        assert_eq!(
            movetext(&games[0]),
            "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5?! 4. O-O $14 1/2-1/2"
        );
    }
}

#[test]
fn comments_and_variations_survive_writing_and_reading() {
    let text =
        "{intro}1.e4{a (b\n[%clk 0:01]}(1.d4 d5(1...Nf6 2.-- e5)*)(1.c4)e5;x}y\n2.Nf3 1-0{end}";
    let written = "{ intro } 1. e4 { a (b [%clk 0:01] } ( 1. d4 d5 ( 1... Nf6 2. -- e5 ) ) \
                   ( 1. c4 ) 1... e5 { x)y } 2. Nf3 { end } 1-0";
    assert_eq!(movetext(&read(text)[0]), written);
    assert_eq!(movetext(&read(written)[0]), written);
}

#[test]
fn a_forfeit_and_a_draw_offer_are_kept() {
    for (tagged, written) in [
        ("+/-", "+/-"),
        ("1-0 ff", "1-0 ff"),
        ("½-½", "1/2-1/2"),
        ("?", "*"),
    ] {
        let game = read(&format!("[Result \"{tagged}\"]\n\n1. e4 (=) e5")).remove(0);
        assert!(movetext(&game).starts_with("1. e4 { (=) } 1... e5"));
        let tag = format!("[Result \"{written}\"]");
        assert!(game.unwrap().to_string().contains(&tag), "{tagged}");
    }
}

#[test]
fn tags_keep_their_quotes_and_backslashes() {
    for (written, value) in [
        (r#""a \"b\" \\ ]""#, r#"a "b" \ ]"#),
        (r#""the "Immortal" game""#, r#"the "Immortal" game"#),
        (r#""C:\games\""#, r"C:\games\"),
        (r#""[the “Immortal”] game""#, "[the “Immortal”] game"),
        ("“typed”", "typed"),
    ] {
        let game = read(&format!("[Event {written}]\n*")).remove(0).unwrap();
        assert_eq!(game.tags.get("Event"), Some(value));
        let again = read(&game.to_string()).remove(0).unwrap();
        assert_eq!(again.tags.get("Event"), Some(value));
    }
}

#[test]
fn games_part_with_or_without_results_and_blank_lines() {
    let text =
        "[Event \"a\"]\n\n[Event \"b\"]\n1. e4\n[Event \"c\"]\n1. d4 d5 1-0[Event \"d\"] * 1. c4";
    let games = read(text);
    let texts = Vec::from_iter(games.iter().map(movetext));
    assert_eq!(texts, ["*", "1. e4 *", "1. d4 d5 1-0", "*", "1. c4 *"]);
}

#[test]
fn a_bad_game_names_its_line_and_loses_no_other() {
    let nested = format!("1. e4 {}{} *", "(1. d4 ".repeat(101), ")".repeat(101));
    let long = format!("1. e4 {{{}}} *", ("word ".repeat(1000) + "\n").repeat(900));
    for (bad, cause) in [
        ("1. e4 e5 2. Ke3 *", "White's move 2"),
        ("1. e4 (1. e5) *", "illegal"),
        ("1. e4 { never closed *", "no closing }"),
        ("1. e4 (1. d4 *", "no closing )"),
        ("1. e4 ) e5 *", "closes no variation"),
        ("1. e4 } e5 *", "closes no comment"),
        ("(1. e4) *", "follows no move"),
        ("[Site London]\n[Round \"1\"]\n\n1. e4 *", "a tag must"),
        ("[FEN \"8/8 w\"]\n\n*", "bad FEN"),
        (&nested, "limit of 100"),
        (&long, "longer than the limit"),
    ] {
        let games = read(&format!(
            "1. d4 *\n\n[Event \"b\"]\n{bad}\n\n[Event \"c\"]\n1. c4 *"
        ));
        assert_eq!(games.len(), 3, "{cause}");
        let fault = games[1].as_ref().unwrap_err();
        assert!(fault.line == 4 && fault.cause.contains(cause), "{fault}");
        assert_eq!(
            [movetext(&games[0]), movetext(&games[2])],
            ["1. d4 *", "1. c4 *"]
        );
    }
}

#[test]
fn a_bad_game_is_written_whole_and_cannot_swallow_the_next() {
    for (bad, written) in [
        (
            "1.e4 e5\r\n\r\n2.Ke3!{why}\x1b 1-0",
            "1.e4 e5\n2.Ke3!{why}  1-0",
        ),
        ("1. e4 -- ; a pass", "1. e4 -- ; a pass\n*"),
        ("[Variant \"Crazyhouse\"]\n1. N@e4 *", "1. N@e4 *"),
        ("1. e4 {never\nclosed 0-1", "{ 1. e4 (never closed 0-1 } *"),
        ("1. e4 } e5 (1... c5 *", "{ 1. e4 ) e5 (1... c5 * } *"),
        (
            "[Site London]\n\n1. e4 0-1",
            "{ [Site London] 1. e4 0-1 } 0-1",
        ),
    ] {
        let text = format!("1. d4 *\n\n[Event \"b\"]\n{bad}\n\n[Event \"c\"]\n1. c4 *");
        let game = Reader::new(Lines::new(text.as_bytes())).nth(1).unwrap();
        let game = game.to_string();
        let (tags, moves) = game.split_once("\n\n").unwrap();
        assert!(tags.starts_with("[Event \"b\"]\n"), "{game}");
        assert_eq!(moves, format!("{written}\n"));
    }
}

#[test]
fn no_damage_to_a_file_causes_a_panic_and_whatever_is_written_reads_back() {
    let clean = "[Event \"é\"]\n[FEN \"4k3/8/8/8/8/8/4P3/4K2R w K -\"]\n\n{a} 1. e4! (1. O-O $1 Kd7 (1... --)) Ke7± ;b\n*\n";
    let clean = Vec::from_iter(clean.repeat(2).chars());
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let mut text = clean.clone();
        for _ in 0..dice.usize(1..4) {
            let place = dice.usize(..text.len());
            let length = dice.usize(..6).min(text.len() - place);
            text.splice(place..place + length, dice.choice(&clean).copied());
        }
        let text = String::from_iter(text);
        for game in Reader::new(Lines::new(text.as_bytes())) {
            let again = read(&format!("{game}\n[Event \"next\"]\n\n1. c4 *"));
            assert_eq!(again.len(), 2, "{game}");
            assert_eq!(movetext(&again[1]), "1. c4 *");
        }
        for game in read(&text).into_iter().flatten() {
            let [Ok(again)] = &read(&game.to_string())[..] else {
                panic!("{game}")
            };
            assert_eq!(again.history().moves(), game.history().moves());
        }
    }
}
