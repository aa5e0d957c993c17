use std::sync::Arc;

use cellchess_rules::Game;

use super::reader::Reader;
use super::scoresheet::Scoresheet;
use crate::fault::Fault;
use crate::lines::Lines;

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
        ("1. e4 e4 ; again", "1. e4 e4 ; again\n*"),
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
fn a_null_move_reads_in_the_main_line_in_every_spelling() {
    for null in ["--", "Z0", "0000", "@@@@", "null", "2...--", "—"] {
        let game = read(&format!("1. d4 d5 2. c4 {null} 3. Nc3 Nf6 *")).remove(0);
        assert_eq!(movetext(&game), "1. d4 d5 2. c4 -- 3. Nc3 Nf6 *");
        assert_eq!(
            game.unwrap().history().position().fen(),
            "rnbqkb1r/ppp1pppp/5n2/3p4/2PP4/2N5/PP2PPPP/R1BQKBNR w KQkq - 3 4"
        );
    }
    let in_check = read("1. e4 f6 2. Qh5+ -- *").remove(0).unwrap_err();
    assert!(in_check.cause.contains("illegal in check"), "{in_check}");
}

/// Either side can castle next, after `4. O-O` or `4. d3`.
const OPENING: &str = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";

#[test]
fn the_result_tag_tells_a_forfeit_from_castling() {
    for (tag, ending, written, result) in [
        ("0-0", "0-0", "*", "0-0"),
        (
            "0-0",
            "4. 0-0 0–0 {neither came}",
            "4. O-O { neither came } *",
            "0-0",
        ),
        ("0-0", "4. Ke2 Ke7 0:0", "4. Ke2 Ke7 *", "0:0"),
        ("0-0", "4. 0-0 0-0 *", "4. O-O O-O *", "0-0"),
        ("0-0", "4. d3 (4. 0-0) 0-0", "4. d3 ( 4. O-O ) *", "0-0"),
        ("+/-", "+/-", "*", "+/-"),
        ("-/-", "-/-", "*", "-/-"),
        ("1-0", "4. 0-0 0-0", "4. O-O O-O 1-0", "1-0"),
        ("*", "4. d3 0-0", "4. d3 O-O *", "*"),
        ("?", "4.0-0", "4. O-O *", "*"),
    ] {
        let games = read(&format!("[Result \"{tag}\"]\n\n{OPENING} {ending}\n\n").repeat(2));
        assert_eq!(games.len(), 2, "{ending}");
        assert_eq!(movetext(&games[0]), format!("{OPENING} {written}"));
        let game = games[0].as_ref().unwrap();
        assert_eq!((game.result, &game.warnings[..]), (result, &[][..]));
        assert!(game.to_string().contains(&format!("[Result \"{result}\"]")));
    }
}

#[test]
fn a_last_0_0_that_no_tag_explains_gets_a_message() {
    let legal = read(&format!("{OPENING}\n4. d3 0-0")).remove(0);
    assert!(movetext(&legal).ends_with("4. d3 O-O *"));
    let illegal = read("1. e4 e5\n0-0").remove(0).unwrap_err();
    for fault in [&legal.unwrap().warnings[0], &illegal] {
        assert!(
            fault.line == 2 && fault.cause.contains("double forfeit"),
            "{fault}"
        );
    }
}

#[test]
fn castling_that_only_chess960_has_makes_a_game_chess960() {
    const START: &str = "nqbrnkrb/pppppppp/8/8/8/8/PPPPPPPP/NQBRNKRB w";
    for rights in ["GDgd", "KQkq"] {
        let game = read(&format!("[FEN \"{START} {rights}\"]\n\n1. O-O O-O *")).remove(0);
        assert_eq!(movetext(&game), "1. O-O O-O *");
        let game = game.unwrap();
        assert!(game.warnings.is_empty() && game.tags.get("Variant") == Some("Chess960"));
    }
    for (tags, is_chess960) in [
        ("[FEN \"1r2k3/8/8/8/8/8/8/4K3 w b\"]".into(), true),
        ("[FEN \"4k3/8/8/8/8/8/8/R5K1 w Q\"]".into(), false),
        (
            "[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w KQkq\"]".into(),
            false,
        ),
        (
            format!("[Variant \"Standard\"][FEN \"{START} KQkq\"]"),
            false,
        ),
    ] {
        let game = read(&tags).remove(0).unwrap();
        assert_eq!(
            game.history().start().game().is_chess960(),
            is_chess960,
            "{tags}"
        );
    }
}
