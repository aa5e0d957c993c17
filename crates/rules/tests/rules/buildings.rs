use std::collections::BTreeSet;
use std::sync::Arc;

use cellchess_rules::{Action, Building, Game, History, Move, Position, Square, naive};

fn position(fen: &str) -> Position {
    Position::from_fen(&Arc::new(Game::simplified(0)), fen).expect(fen)
}

fn after(fen: &str, turns: &str) -> Position {
    turns.split(' ').fold(position(fen), |position, text| {
        position.after(position.parse_move(text).expect(text))
    })
}

/// The placement and the buildings, without the ore.
fn scene(position: &Position) -> String {
    let fen = position.fen();
    let fields = Vec::from_iter(fen.split(' '));
    let buildings = fields[2].split(',').skip(1);
    Vec::from_iter([fields[0]].into_iter().chain(buildings)).join(" ")
}

const RICH_KINGS: &str = "4k3/8/8/8/8/8/8/4K3 w 20/20";

#[test]
fn each_turn_earns_ore_up_to_a_limit_and_buildings_cost_it() {
    let start = "4k3/8/8/8/8/8/8/4K3 w 9/19";
    let ore = 9 + 2 - Building::Crossbow.cost();
    assert_eq!(
        after(start, "crossbow@l4 Kd8 Kd1 pass").fen(),
        format!("3k4/8/8/8/8/8/8/3K4 w {ore}/20,Crossbow@l4 - 4 3")
    );
}

#[test]
fn attackers_turn_their_squares_yellow() {
    for (build, squares) in [
        ("crossbow@l4", "a4 b4 c4 d4"),
        ("crossbow@r7", "e7 f7 g7 h7"),
        ("crossbow@c0", "c1 c2 c3 c4"),
        ("trap@r5", "h4 h5 h6"),
        ("trap@a0", "a1 b1"),
        ("catapult@l1", "d4"),
        ("catapult@r6", "e5"),
        ("mine@c3", "c3"),
        ("house@l2", ""),
    ] {
        let yellow = Square::each(after(RICH_KINGS, build).yellow());
        assert_eq!(
            Vec::from_iter(yellow.map(|it| it.to_string())).join(" "),
            squares
        );
    }
}

#[test]
fn buildings_do_what_the_rules_say() {
    let board = "4k3/8/8/1q6/8/2n5/PP6/RN2K3";
    for (town, turns, expected) in [
        // Yellow kills what lands, the owner's too, but not what stands there or passes over.
        ("Trap@l3", "a3", "4k3/8/8/1q6/8/2n5/1P6/RN2K3 Trap@l3"),
        ("Trap@l3", "pass Nxa2", "4k3/8/8/1q6/8/8/1P6/RN2K3 Trap@l3"),
        (
            "Catapult@l5",
            "pass Qh5",
            "4k3/8/8/7q/8/2n5/PP6/RN2K3 Catapult@l5",
        ),
        ("Mine@b4", "pass Qb4", "4k3/8/8/8/8/8/PP6/RN2K3"),
        ("Mine@b3", "b3", "4k3/8/8/1q6/8/8/8/RN2K3"),
        ("Mine@b4", "pass destroy@b4", board),
        (
            "house@l6",
            "pass pass pass pass",
            "4k3/8/8/1q6/8/2n5/PP6/RN2K3 house@l6:1",
        ),
        ("House@l2:1", "pass pass a3", "4k3/8/8/1q6/8/P1n5/NP6/RN2K3"),
        (
            "House@l4:1,trap@l5",
            "pass",
            "4k3/8/8/1q6/8/2n5/PP6/RN2K3 trap@l5",
        ),
        (
            "Teleporter@r1",
            "teleport@b2-a1",
            "4k3/8/8/1q6/8/2n5/PR6/PN2K3",
        ),
        (
            "Teleporter@r1,Trap@l3",
            "teleport@a2-b1",
            "4k3/8/8/1q6/8/2n5/1P6/RP2K3 Trap@l3",
        ),
        (
            "Converter@l1",
            "convert@b1=B",
            "4k3/8/8/1q6/8/2n5/PP6/RB2K3",
        ),
        ("Degrader@l4", "degrade@b5", "4k3/8/8/1r6/8/2n5/PP6/RN2K3"),
        ("crossbow@l3", "destroy@l3", board),
    ] {
        assert_eq!(
            scene(&after(&format!("{board} w 0/0,{town}"), turns)),
            expected
        );
    }
}

#[test]
fn a_house_yields_after_three_more_turns() {
    let waiting = "house@r2 pass pass pass pass pass";
    assert_eq!(
        scene(&after(RICH_KINGS, waiting)),
        "4k3/8/8/8/8/8/8/4K3 House@r2:1"
    );
    let entered = after(RICH_KINGS, &format!("{waiting} pass"));
    assert_eq!(scene(&entered), "4k3/8/8/8/8/8/7N/4K3");
}

#[test]
fn a_king_dies_on_yellow_and_by_a_mine() {
    for (town, turn) in [("Trap@c0", "Kd1"), ("Mine@f2", "Rf2")] {
        let over = after(&format!("4k3/8/8/8/8/8/7R/4K3 w 9/9,{town}"), turn);
        assert_eq!(
            History::new(over.clone()).outcome().unwrap().to_string(),
            "0-1 (crown taken)"
        );
        assert_eq!(over.actions(), []);
        assert!(over.parse_move("pass").is_err());
    }
}

#[test]
fn a_refused_action_gets_its_reason() {
    let town = "20/0,Teleporter@a0,Converter@b0,Degrader@l3,Trap@r1,trap@r7";
    let rich = position(&format!("1R5q/8/8/8/k7/p7/PP5N/R3K3 w {town}"));
    for (text, reason) in [
        ("crossbow@r1", "stands there already"),
        ("crossbow@d4", "in a slot"),
        ("crossbow@d9", "behind the enemy"),
        ("house@l5", "own half"),
        ("mine@d5", "own half"),
        ("mine@a2", "empty square"),
        ("mine@h1", "not yellow"),
        ("converter@r3", "one of each"),
        ("teleport@a1-e1", "king"),
        ("teleport@a2-b2", "alike"),
        ("teleport@a1-a3", "wrong side"),
        ("teleport@b2-b8", "far rank"),
        ("convert@a2=R", "one step"),
        ("convert@a1=Q", "no queen"),
        ("convert@h2=B", "out of range"),
        ("degrade@a4", "king"),
        ("degrade@a3", "no lower"),
        ("degrade@h8", "out of range"),
        ("destroy@r1", "no enemy building"),
        ("destroy@r7", "next to it"),
    ] {
        let error = rich.parse_move(text).expect_err(text).to_string();
        assert!(error.contains(reason), "{error}");
    }
    let poor = position("4k3/8/8/8/8/8/P7/R3K3 w -");
    for (text, reason) in [
        ("house@l2", "White has 0"),
        ("teleport@a1-a2", "build that"),
    ] {
        assert!(
            poor.parse_move(text)
                .unwrap_err()
                .to_string()
                .contains(reason)
        );
    }
}

#[test]
fn a_bad_town_in_a_fen_gets_its_reason() {
    for (town, reason) in [
        ("21/0", "up to 20"),
        ("0/0,Castle@l1", "write a building"),
        ("0/0,House@l1:9", "write a building"),
        ("0/0,Trap@l0", "write a building"),
        ("0/0,Trap@l1,trap@l1", "already"),
        ("0/0,Mine@e1", "stands on the mine"),
    ] {
        let fen = format!("4k3/8/8/8/8/8/8/4K3 w {town}");
        let error = Position::from_fen(&Arc::new(Game::simplified(0)), &fen).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn random_games_can_be_written_and_read_at_every_turn() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut seen = BTreeSet::new();
    for seed in 0..36 {
        let game = Arc::new(Game::simplified(seed));
        let mut position = Position::start(&game);
        assert_eq!(position.mirrored().after_pass().key(), position.key());
        while position.outcome().is_none() && position.move_number() < 90 {
            let (mut moves, actions) = (position.legal_moves(), position.actions());
            moves.sort();
            assert_eq!(moves, naive::legal_moves(&position));
            assert_eq!(actions.len(), position.mirrored().actions().len());
            assert_eq!(
                Position::from_fen(&game, &position.fen()).as_ref(),
                Ok(&position)
            );
            // Most actions build, so the few that do not need a chance of their own.
            let builds = |mv: &&Move| matches!(mv.action(), Some(Action::Build { .. }));
            let rare = actions.iter().find(|mv| !builds(mv));
            let mv = match random.u8(..4 + seed as u8 % 20) {
                0 if !actions.is_empty() => *random.choice(&actions).unwrap(),
                2 if rare.is_some() => *rare.unwrap(),
                1 => Move::of(Action::Pass),
                _ => *random.choice(&moves).unwrap(),
            };
            let text = position.san(mv);
            assert_eq!(position.parse_move(&text), Ok(mv), "{position:?}");
            seen.extend(text.split_once('@').map(|(word, _)| word.to_owned()));
            position = position.after(mv);
        }
    }
    assert_eq!(seen.len(), Building::ALL.len() + 4, "{seen:?}");
}
