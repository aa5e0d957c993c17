//! For EPD and PGN: what is written reads back, and no bytes cause a panic.

use std::sync::Arc;

use cellchess_formats::pgn::{Element, Reader, Scoresheet, Tags};
use cellchess_formats::{Lines, Record, Records};
use cellchess_rules::{Action, Game, Move, Position};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// Words with single spaces between them, since wrapping keeps no others.
const COMMENT: &str =
    r"([%\[\]{;()$*01-]|[^}\pC\pZ]){1,12}( ([%\[\]{;()$*01-]|[^}\pC\pZ]){1,12}){0,9}";
const TAG_VALUE: &str = r#"(["\\\[\]“” ]|\PC){0,12}"#;

/// What a game's author does next.
#[derive(Clone, Debug)]
enum Step {
    Move(Index),
    Pass,
    Glyph(u16),
    Comment(String),
    Open,
    Close,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        12 => any::<Index>().prop_map(Step::Move),
        1 => Just(Step::Pass),
        1 => prop_oneof![1..=6u16, 0..=255u16].prop_map(Step::Glyph),
        1 => COMMENT.prop_map(Step::Comment),
        1 => Just(Step::Open),
        2 => Just(Step::Close),
    ]
}

fn start() -> impl Strategy<Value = Position> {
    let crater = Game::from_rule_file(include_str!("../../../games/crater.toml")).unwrap();
    let games = [
        Game::chess(),
        Game::chess960(7),
        Game::gambit(7),
        Game::simplified(7),
        crater,
    ];
    let mut starts = Vec::from(games.map(|game| Position::start(&Arc::new(game))));
    let ending = "r3k2r/1P6/8/8/3pP3/8/6p1/R3K2R b KQkq e3 0 40";
    starts.push(Position::from_fen(starts[0].game(), ending).unwrap());
    select(starts)
}

fn scoresheet() -> impl Strategy<Value = Scoresheet> {
    let tags = btree_map("White|Event|X[a-z_0-9]{0,6}", TAG_VALUE, 0..4);
    let result = select(&["*", "1-0", "0-1", "1/2-1/2", "0-0", "+/-"][..]);
    (start(), tags, vec(step(), 0..60), result).prop_map(|(start, named, steps, result)| {
        let mut tags = Tags::default();
        named.iter().for_each(|(name, value)| tags.set(name, value));
        let mut sheet = Scoresheet::new(tags, start.clone());
        sheet.result = result;
        // The positions of the main line, and of each variation that is open.
        let mut lines = vec![vec![start]];
        for step in steps {
            follow(step, &mut lines)
                .into_iter()
                .for_each(|element| sheet.push(element));
        }
        (1..lines.len()).for_each(|_| sheet.push(Element::Close));
        sheet
    })
}

/// The element for `step`, unless it cannot stand here.
fn follow(step: Step, lines: &mut Vec<Vec<Position>>) -> Option<Element> {
    let line = lines.last_mut()?;
    let position = line.last()?;
    let turns = position.turns();
    let mv = match step {
        Step::Move(choice) if !turns.is_empty() => *choice.get(&turns),
        Step::Pass if !turns.is_empty() && !position.in_check() => Move::of(Action::Pass),
        Step::Move(_) | Step::Pass => return None,
        Step::Glyph(glyph) => return Some(Element::Glyph(glyph)),
        Step::Comment(text) => return Some(Element::Comment(text)),
        Step::Open => {
            let before_last_move = line.iter().nth_back(1)?.clone();
            lines.push(vec![before_last_move]);
            return Some(Element::Open);
        }
        Step::Close => {
            return (lines.len() > 1)
                .then(|| lines.pop())
                .map(|_| Element::Close);
        }
    };
    line.push(position.after(mv));
    Some(Element::Move(mv))
}

/// Each is a place in a file, the number of bytes to take out there, and what to put in.
type Damage = Vec<(Index, usize, Vec<u8>)>;

fn damage() -> impl Strategy<Value = Damage> {
    let syntax = r#"[\[\]{}();%$*"\\#.!? \n\r±é]{0,2}| 0-0 | -- | 1-0 | D\d{1,6} |\n\n"#;
    let insert = prop_oneof![3 => syntax.prop_map(String::into_bytes), 1 => vec(any::<u8>(), 0..4)];
    vec((any::<Index>(), 0..6usize, insert), 1..4)
}

fn damaged(text: &str, damage: &Damage) -> Vec<u8> {
    let mut bytes = Vec::from(text);
    for (place, length, insert) in damage {
        let start = place.index(bytes.len() + 1);
        bytes.splice(
            start..bytes.len().min(start + length),
            insert.iter().copied(),
        );
    }
    bytes
}

/// The one game of `text`.
fn read(text: &str) -> Scoresheet {
    let games = Vec::from_iter(Reader::new(Lines::new(text.as_bytes())));
    assert_eq!(games.len(), 1, "{text}");
    games[0].replay(&Game::chess().into()).expect(text)
}

/// The elements of a game, with each comment on one line.
fn unwrapped(sheet: &Scoresheet) -> Vec<Element> {
    let unwrap = |element: &Element| match element {
        Element::Comment(text) => Element::Comment(text.replace('\n', " ")),
        other => other.clone(),
    };
    sheet.passages().flatten().map(unwrap).collect()
}

/// Reads all that a command would, and counts the records.
fn read_records(bytes: &[u8], game: &Arc<Game>, named_pgn: bool) -> usize {
    let records = Records::new(bytes, game.clone(), named_pgn);
    let records = records.inspect(|record| match record {
        Ok(record) => {
            let legal = record.position.turns();
            let best = record.moves("bm").ok().flatten().unwrap_or_default();
            assert!(
                best.iter()
                    .all(|mv| legal.contains(mv) || mv.action().is_some())
            );
            let _ = (record.mate(), record.perft_counts());
        }
        Err(fault) => assert!(
            (1..=bytes.len() as u64 + 1).contains(&fault.line),
            "{fault}"
        ),
    });
    records.count()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_game_reads_back(sheet in scoresheet()) {
        let text = sheet.to_string();
        let again = read(&text);
        prop_assert_eq!(unwrapped(&again), unwrapped(&sheet));
        let [read, written] = [&again, &sheet].map(|it| it.history().position());
        prop_assert_eq!((read.fen(), read.game().tags()), (written.fen(), written.game().tags()));
        prop_assert_eq!((again.result, &again.warnings[..]), (sheet.result, &[][..]));
        for (name, value) in sheet.tags.iter() {
            prop_assert_eq!(again.tags.get(name), Some(value), "{}", text);
        }
        prop_assert_eq!(again.to_string(), text);
    }

    #[test]
    fn a_damaged_game_is_written_so_that_it_spoils_no_other(
        sheet in scoresheet(),
        damages in vec(damage(), 4),
    ) {
        for damage in &damages {
            let bytes = damaged(&sheet.to_string(), damage);
            for game in Reader::new(Lines::new(&bytes[..])) {
                if let Ok(good) = game.replay(&Game::chess().into()) {
                    let again = read(&good.to_string());
                    prop_assert_eq!(again.history().moves(), good.history().moves());
                }
                let file = format!("{game}\n[Event \"next\"]\n\n1. c4 *");
                let games = Vec::from_iter(Reader::new(Lines::new(file.as_bytes())));
                prop_assert_eq!(games.len(), 2, "{}", file);
                prop_assert!(games[1].to_string().ends_with("\n\n1. c4 *\n"), "{}", file);
            }
        }
    }

    #[test]
    fn a_line_of_epd_reads_back_and_damage_to_it_spares_the_next(
        sheet in scoresheet(),
        id in r#"[^"“”\pC]{0,20}"#,
        mate: i16,
        counts in vec(any::<(u16, u128)>(), 0..3),
        damages in vec(damage(), 8),
    ) {
        let position = sheet.history().position();
        let best = Vec::from_iter(position.turns().into_iter().rev().take(3));
        let mut line = format!("{} id \"{id}\"; bm #{mate}", position.fen());
        line.extend(best.iter().map(|&mv| format!(" {}", position.san(mv))));
        line.extend(counts.iter().map(|(depth, count)| format!(" ;D{depth} {count}")));

        let record = Record::parse(position.game(), &line, 1).expect(&line);
        prop_assert_eq!((&record.position, record.id.as_ref()), (position, Some(&id)));
        prop_assert_eq!(record.moves("bm").map(Option::unwrap_or_default), Ok(best));
        prop_assert_eq!((record.mate(), record.perft_counts()), (Ok(Some(mate)), Ok(counts)));

        for damage in &damages {
            let clean = format!("\n{line}\n").into_bytes();
            let file = [&clean[..], &damaged(&line, damage), &clean].concat();
            prop_assert!(read_records(&file, position.game(), false) >= 2);
            let last = Records::new(&file[..], position.game().clone(), false).last();
            prop_assert_eq!(&last.unwrap().unwrap().position, position);
        }
    }

    #[test]
    fn any_bytes_are_records_or_faults(
        mark in select(vec![&b""[..], b"\xff\xfe", b"\xfe\xff", b"\xef\xbb", b"\x1f\x8b"]),
        bytes in vec(prop_oneof![any::<u8>(), select(&b"\r\n[]{}();\"/1. "[..])], 0..200),
        named_pgn: bool,
    ) {
        let file = [mark, &bytes].concat();
        prop_assert!(read_records(&file, &Game::chess().into(), named_pgn) <= file.len());
    }

    #[test]
    fn lines_read_back_in_every_encoding(
        lines in vec(r"\PC{1,12}", 1..5),
        end in select(&["\n", "\r\n", "\r"][..]),
    ) {
        let text = format!("\u{feff}{}", lines.join(end));
        let utf_16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        for file in [Vec::from(&*text), utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes)] {
            let read = Lines::new(&file[..]).map(|line| line.unwrap().text);
            prop_assert_eq!(&Vec::from_iter(read), &lines);
        }
    }
}
