use std::sync::Arc;

use cellchess_rules::{Game, Kind, Mark, Win};

use crate::{EXAMPLES, example};

const LOS_ALAMOS: &str = EXAMPLES[0];

fn values(game: &Game) -> Vec<(char, u16)> {
    let value = |kind| (game.piece(kind).letter(), game.piece(kind).value());
    game.kinds().map(value).collect()
}

#[test]
fn kinds_are_numbered_by_value_with_the_royal_last() {
    let game = example(0);
    let letters = String::from_iter(values(&game).into_iter().map(|(letter, _)| letter));
    assert_eq!(letters, "pnrqk");
    assert!(game.piece(Kind::KING).royal());
    assert_eq!(game.piece(Kind::QUEEN).moves().bits(), 0);
    let promotes = game.piece(Kind::PAWN).promotes().iter();
    assert_eq!(
        Vec::from_iter(promotes.map(|kind| kind.number())),
        [4, 3, 2]
    );
}

#[test]
fn values_are_measured_from_reach() {
    let game = Game::from_rule_file(
        r#"name = "Measures"
        size = 8
        start = "nwg5/8/8/8/8/8/8/NWG5"
        win = "capture-all"
        pieces = { n = { moves = "N" }, w = { moves = "mW" }, g = { moves = "Q", value = 7 } }"#,
    );
    // A knight has 336 moves from 64 squares. A wazir has 224, and half of its use without captures.
    let measured = [('g', 7), ('w', 60 * 224 / 64 / 2), ('n', 60 * 336 / 64)];
    assert_eq!(values(&game.unwrap()), measured);
}

#[test]
fn every_game_prints_a_file_and_tags_that_load_as_itself() {
    let quoting = LOS_ALAMOS.replace("\"Los Alamos\"", r#"'A "b" \ ç'"#);
    let games = (0..EXAMPLES.len()).map(|index| Arc::unwrap_or_clone(example(index)));
    let seeded = (0..6).flat_map(|seed| [Game::gambit(seed), Game::simplified(seed)]);
    let others = [
        Game::chess(),
        Game::chess960(7),
        Game::from_rule_file(&quoting).unwrap(),
    ];
    for game in games.chain(seeded).chain(others) {
        let loaded = Game::from_rule_file(&game.rule_file()).unwrap();
        assert_eq!(loaded, game);
        assert_eq!(loaded.is_chess(), game.is_chess());
        for game in [loaded, game] {
            let tags = game.tags();
            let tag = |name: &str| Some(tags.iter().find(|tag| tag.0 == name)?.1.as_str());
            match Game::from_tags(tag).unwrap() {
                // The FEN tag has the start.
                Some(named) if named.is_chess960() => assert!(game.is_chess960()),
                named => assert_eq!(named.unwrap_or_else(Game::chess), game),
            }
        }
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for text in [
        format!("\u{feff}{LOS_ALAMOS}"),
        LOS_ALAMOS.replace('\n', "\r\n"),
        LOS_ALAMOS.replace('\n', "\r"),
        LOS_ALAMOS.replace('\n', " \t\n\n  "),
        LOS_ALAMOS
            .replace("\nq =", "\nQ =")
            .replace("qrn", "N, R, Q"),
    ] {
        assert_eq!(Game::from_rule_file(&text).as_ref(), Ok(&*example(0)));
    }
}

#[test]
fn an_error_names_its_line_and_cause() {
    let two_more = "a = { moves = \"W\" }\nb = { moves = \"B\" }\nn =";
    for (old, new, line, cause) in [
        ("size = 6", "size = 9", 3, "not 6, 7 or 8"),
        (
            "size = 6",
            "size = \"six\"",
            3,
            "six\", expected a whole number",
        ),
        ("size = 6", "size = 6 6", 3, ""),
        ("size = 6", "size = 7", 4, "7 ranks"),
        ("size = 6", "sides = 6", 3, "sides"),
        ("size = 6", "", 1, "size"),
        ("Los Alamos", "\\u001b[2J", 2, "printable"),
        ("/6/6/", "/6/5/", 4, "rank 3 has 5"),
        ("/6/6/", "/6/5z/", 4, "'z'"),
        ("RNQKNR", "RNQQNR", 4, "White has no king"),
        (
            "RNQKNR\"\nwin = \"checkmate",
            "RNKKNR\"\nwin = \"crown",
            4,
            "2 kings",
        ),
        ("RNQKNR", "RNQKNR w", 4, "placement alone"),
        ("pppppp/6/6", "ppp1pp/6/3R2", 4, "Black is in check"),
        (
            "rnqknr/pppppp/6/6/PPPPPP/RNQKNR",
            "k5/6/6/6/4**/4*K",
            4,
            "stalemate",
        ),
        ("checkmate", "mate", 5, "far-rank"),
        (", royal = true", "", 5, "royal = true"),
        ("\n\n[", "\nbuildings = true\n[", 6, "board of 8"),
        ("\n\n[", "\nspecial_moves = \"all\"\n[", 6, "chess960"),
        ("\"Q\" }", "\"Q\", royal = true }", 9, "only one kind"),
        ("\"Q\" }", "\"Q\", value = 5000 }", 9, "0 to 1900"),
        ("\"Q\" }", "\"Q\", value = -1 }", 9, "0 to 1900"),
        ("\"Q\" }", "\"Q\", colour = 1 }", 9, "colour"),
        ("{ moves = \"Q\" }", "\"Q\"", 9, "a piece such as"),
        ("\"R\"", "\"mRcpR\"", 10, "hopping"),
        ("\"R\"", "\"R3\"", 10, "limited range"),
        ("\"R\"", "\"lR\"", 10, "left or right"),
        ("\"N\"", "\"NN\"", 11, "nightrider"),
        ("\"N\"", "\"C\"", 11, "camel"),
        ("\nn =", "\nknight =", 11, "one letter"),
        ("\nn =", "\nR =", 11, "taken"),
        ("\nn =", "\nr =", 11, "duplicate"),
        ("\"qrn\"", "\"qrb\"", 12, "'b'"),
        ("\"qrn\"", "\"k\"", 12, "royal"),
        ("\nn =", &format!("\n{two_more}"), 14, "6 kinds"),
    ] {
        let error = Game::from_rule_file(&LOS_ALAMOS.replace(old, new)).expect_err(new);
        assert_eq!(error.line(), Some(line), "{new}: {error}");
        assert!(error.to_string().contains(cause), "{new}: {error}");
    }
}

#[test]
fn a_diagram_tells_moves_captures_and_slides_apart() {
    let text = LOS_ALAMOS.replace("\"R\"", "\"mfRcfWcfBsWmbN\"");
    let game = Game::from_rule_file(&text).unwrap();
    let kind = game
        .kinds()
        .find(|&kind| game.piece(kind).letter() == 'r')
        .unwrap();
    let rows = game
        .diagram(kind)
        .map(|row| String::from_iter(row.map(Mark::symbol)));
    assert_eq!(
        rows,
        [
            "↖··↑··↗",
            "·x·o·x·",
            "··x*x··",
            "··*R*··",
            "·······",
            "··o·o··",
            "·······"
        ]
    );
    assert!(game.describe(kind).ends_with(
        "It moves by sliding straight forward, or by one step sideways, or by a knight's leap two \
         ranks back. It captures by sliding diagonally forward, or by one step straight forward or \
         sideways."
    ));
}

#[test]
fn an_explanation_fits_80_columns_and_names_what_is_unusual() {
    let crater = example(2);
    assert_eq!(crater.win(), Win::Crown);
    for part in ["holes on c4 and e4", "taking the enemy chief", "Sandwich"] {
        assert!(crater.summary().concat().contains(part), "{part}");
    }
    for game in [&*crater, &Game::simplified(0)] {
        assert!(
            game.explanation()
                .lines()
                .all(|line| line.chars().count() < 80)
        );
    }
}

#[test]
fn no_break_spaces_read_as_spaces() {
    let pasted = crate::EXAMPLES[0].replace(' ', "\u{a0}");
    assert_eq!(Game::from_rule_file(&pasted).unwrap(), *crate::example(0));
}
