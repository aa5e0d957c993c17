//! Stacks atoms of movement into three or four kinds of piece, and names them.

use crate::game::{kind_of_letter, measure, numbered};
use crate::{Kind, MoveMask, PieceRules, Win, dice::Dice};

const SOLDIERS: [&str; 6] = ["fmWfcF", "fmFfcW", "fK", "fmWfF", "fWfcF", "fF"];
const ROYALS: [&str; 5] = ["K", "K", "W", "mWcK", "FsW"];
const STEPS: [&str; 3] = ["W", "F", "K"];
const ATOMS: [&str; 8] = ["W", "F", "K", "N", "N", "R", "B", "B"];
/// Nothing is worth much more than a queen, and every officer more than a soldier.
const OFFICER_VALUES: std::ops::RangeInclusive<u16> = 150..=850;

/// The least value of the officer that must be able to hunt the last enemy down.
const CHAMPION_VALUE: u16 = 300;

const SOLDIER_NAMES: [&str; 6] = ["imp", "page", "scout", "urchin", "yeoman", "militia"];
const ROYAL_NAMES: [&str; 5] = ["khan", "queen", "regent", "emperor", "tsar"];
const STEPPER_NAMES: [&str; 6] = ["guard", "ogre", "monk", "valet", "elder", "badger"];
const LEAPER_NAMES: [&str; 6] = ["hare", "jester", "lynx", "frog", "nomad", "cricket"];
const SLIDER_NAMES: [&str; 6] = ["archer", "dragon", "lancer", "tower", "wyvern", "chariot"];

/// The pieces of a game, and the part that each plays in the army.
pub(super) struct Cast {
    pub by_kind: [PieceRules; 6],
    pub soldier: Kind,
    /// Cheapest first.
    pub officers: Vec<Kind>,
    pub royal: Option<Kind>,
}

pub(super) fn invent(dice: &mut Dice, win: Win, squares: u64) -> Cast {
    let count = dice.pick(&[3, 4]);
    let mut pieces = Vec::new();
    let soldier = moving(dice.pick(&SOLDIERS), squares);
    enlist(dice, &mut pieces, soldier, &SOLDIER_NAMES);
    if win == Win::Crown {
        let mut royal = moving(dice.pick(&ROYALS), squares);
        royal.crown();
        royal.value = 0;
        enlist(dice, &mut pieces, royal, &ROYAL_NAMES);
    }
    while pieces.len() < count {
        let officer = moving(&officer_movement(dice, win), squares);
        let ways = officer.moves | officer.captures;
        let is_twin =
            |old: &PieceRules| (old.moves, old.captures) == (officer.moves, officer.captures);
        if !OFFICER_VALUES.contains(&officer.value) || pieces.iter().any(is_twin) {
            continue;
        }
        // Without one strong piece that can reach every square, most games would be drawn.
        let is_first = pieces.len() == 1 + usize::from(win == Win::Crown);
        let changes_colour = (officer.moves)
            .meets(MoveMask::STRAIGHT_STEPS | MoveMask::STRAIGHT_SLIDES | MoveMask::LEAPS);
        let is_champion = officer.value >= CHAMPION_VALUE && changes_colour;
        if is_first && win != Win::FarRank && !is_champion {
            continue;
        }
        let names = if ways.meets(MoveMask::STRAIGHT_SLIDES | MoveMask::DIAGONAL_SLIDES) {
            &SLIDER_NAMES
        } else if ways.meets(MoveMask::LEAPS) {
            &LEAPER_NAMES
        } else {
            &STEPPER_NAMES
        };
        enlist(dice, &mut pieces, officer, names);
    }

    let soldier = pieces[0].letter;
    let mut by_kind = numbered(pieces);
    let soldier = kind_of_letter(&by_kind, soldier).expect("the soldier was enlisted");
    let royal = (win == Win::Crown).then_some(Kind::KING);
    let is_officer =
        |&kind: &Kind| by_kind[kind.slot()].is_used() && kind != soldier && Some(kind) != royal;
    let officers = Vec::from_iter(Kind::ALL.into_iter().filter(is_officer));
    // A soldier would else be stuck for good on the far rank.
    if win != Win::FarRank {
        by_kind[soldier.slot()].promotes = Vec::from_iter(officers.last().copied());
    }
    Cast {
        by_kind,
        soldier,
        officers,
        royal,
    }
}

fn officer_movement(dice: &mut Dice, win: Win) -> String {
    let (first, second) = (dice.pick(&ATOMS), dice.pick(&ATOMS));
    let step = dice.pick(&STEPS);
    let forwards = if second == "N" { "fh" } else { "f" };
    // Each atom must add something: a step is part of the slide in its direction.
    let ways = |betza| moving(betza, 0).moves;
    let apart = |a, b| {
        let (a, b) = (ways(a), ways(b));
        !a.meets(b) && (a | b).without_needless_steps() == a | b
    };
    // In a race, a piece that slid forward at will would be home in a move or two.
    let races = win == Win::FarRank;
    let slides = |atom| atom == "R" || atom == "B";
    match dice.below(6) {
        _ if races && slides(first) => format!("m{step}c{first}"),
        0 | 1 if first != second => format!("m{first}c{second}"),
        2 | 3 if apart(first, second) && !(races && slides(second)) => {
            format!("{first}{forwards}{second}")
        }
        4 if apart(first, second) && !(races && slides(second)) => format!("{first}{second}"),
        _ => first.into(),
    }
}

fn moving(betza: &str, squares: u64) -> PieceRules {
    let piece = PieceRules::new(' ', "", betza).expect("atoms stack into valid Betza");
    let value = measure(&piece, squares);
    PieceRules { value, ..piece }
}

/// Adds `piece` under a name whose first letter is still free.
fn enlist(dice: &mut Dice, pieces: &mut Vec<PieceRules>, piece: PieceRules, names: &[&str]) {
    let initial = |name: &str| char::from(name.as_bytes()[0]);
    let is_free = |name: &&str| pieces.iter().all(|other| other.letter != initial(name));
    let name = dice.pick(&Vec::from_iter(names.iter().copied().filter(is_free)));
    pieces.push(PieceRules {
        letter: initial(name),
        name: name.into(),
        ..piece
    });
}
