//! The commands that have a key of their own.

use crate::play::Request;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Request(Request),
    Town,
    Chip,
    SetUp,
    /// In a review: a move back or on, and so by mistakes.
    Step(isize),
    Mistake(isize),
    Best,
    PlayOn,
    Drill,
    /// Among puzzles.
    Next,
}

/// A command's key and name, and how early it leaves a bar that is too narrow. At 0 it never does.
#[derive(Clone, Copy)]
pub struct Key(pub &'static str, pub &'static str, pub Command, pub u8);

const fn asks(key: &'static str, name: &'static str, request: Request, spare: u8) -> Key {
    Key(key, name, Command::Request(request), spare)
}

const NEW: Key = asks("N", "new", Request::New, 0);
const UNDO: Key = asks("U", "undo", Request::Undo, 1);
const SET_UP: Key = Key("E", "set up", Command::SetUp, 9);
const CHIP: Key = Key("W", "chip", Command::Chip, 4);
const FLIP: Key = asks("F", "flip", Request::Flip, 7);
const RULES: Key = asks("R", "rules", Request::Rules, 6);
const GAMES: Key = asks("L", "games", Request::Games, 3);
const HELP: Key = asks("?", "help", Request::Help, 0);
const QUIT: Key = asks("Q", "quit", Request::Quit, 0);

/// Each list is in the order of the bar at the foot of the screen.
pub const IN_A_GAME: &[Key] = &[
    Key("T", "town", Command::Town, 0),
    NEW,
    FLIP,
    UNDO,
    asks("H", "hint", Request::Hint, 1),
    asks("=", "draw", Request::Draw, 5),
    asks("S", "score", Request::Thinking, 2),
    asks("V", "review", Request::Review, 8),
    SET_UP,
    GAMES,
    CHIP,
    RULES,
    HELP,
    QUIT,
];
pub const AFTER_A_GAME: &[Key] = &[
    asks("V", "review", Request::Review, 0),
    NEW,
    FLIP,
    UNDO,
    asks("S", "score", Request::Thinking, 8),
    SET_UP,
    GAMES,
    CHIP,
    RULES,
    HELP,
    QUIT,
];
pub const IN_A_REVIEW: &[Key] = &[
    Key("←", "back", Command::Step(-1), 1),
    Key("→", "on", Command::Step(1), 1),
    Key("↑", "last mistake", Command::Mistake(-1), 8),
    Key("↓", "mistake", Command::Mistake(1), 1),
    Key("Tab", "best", Command::Best, 1),
    Key("E", "set up", Command::SetUp, 2),
    Key("P", "play", Command::PlayOn, 2),
    Key("Z", "puzzles", Command::Drill, 2),
    Key("T", "town", Command::Town, 3),
    FLIP,
    GAMES,
    Key("W", "chip", Command::Chip, 9),
    RULES,
    HELP,
    QUIT,
];
pub const AMONG_PUZZLES: &[Key] = &[
    Key("Tab", "next", Command::Next, 0),
    asks("H", "hint", Request::Hint, 0),
    asks("S", "solution", Request::Solution, 0),
    asks("V", "analyse", Request::Review, 1),
    Key("T", "town", Command::Town, 3),
    FLIP,
    RULES,
    HELP,
    QUIT,
];
