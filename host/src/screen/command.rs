//! The commands that have a key of their own.

use crate::play::Request;

#[derive(Clone, Copy)]
pub enum Command {
    Request(Request),
    Town,
    Chip,
}

/// Each command's key and name, in the order of the bar at the foot of the screen.
pub const COMMANDS: [(char, &str, Command); 9] = [
    ('T', "town", Command::Town),
    ('N', "new", Command::Request(Request::New)),
    ('F', "flip", Command::Request(Request::Flip)),
    ('U', "undo", Command::Request(Request::Undo)),
    ('H', "hint", Command::Request(Request::Hint)),
    ('W', "chip", Command::Chip),
    ('R', "rules", Command::Request(Request::Rules)),
    ('?', "help", Command::Request(Request::Help)),
    ('Q', "quit", Command::Request(Request::Quit)),
];
