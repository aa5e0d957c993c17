//! The game of the day: a seed invents a board, pieces, an army and a way to win.
//!
//! A seed must give the same game in every release. So every list here, and the order of every roll
//! of the dice, is fixed for ever; a test holds the games of many seeds.

mod army;
mod dullness;
mod pieces;

use std::sync::Arc;

use crate::game::{Definition, Origin};
use crate::{Game, Position, Win, dice::Dice};

const MOODS: [&str; 12] = [
    "Amber", "Ashen", "Crooked", "Frozen", "Gilded", "Hollow", "Iron", "Midnight", "Quiet", "Salt",
    "Scarlet", "Wild",
];
const AFFAIRS: [&str; 12] = [
    "Ambush", "Bridge", "Crossing", "Feud", "Ford", "Gate", "Harvest", "March", "Orchard", "Raid",
    "Siege", "Tide",
];

impl Game {
    /// The game that `seed` invents: the same on every machine and in every release.
    pub fn gambit(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        // These are rolled once, so that the kinds of game that are more often dull are not rarer.
        let (mood, affair) = (dice.pick(&MOODS), dice.pick(&AFFAIRS));
        let size = dice.pick(&[6, 7, 8]);
        let win = dice.pick(&[Win::Crown, Win::FarRank, Win::CaptureAll]);
        let sandwich = dice.one_in(4);
        loop {
            let mut start = army::board(&mut dice, size);
            let pieces = pieces::invent(&mut dice, win, start.squares());
            army::muster(&mut dice, &mut start, &pieces);
            let definition = Definition {
                name: format!("Gambit {seed}: {mood} {affair}"),
                start,
                win,
                sandwich,
                special_moves: Default::default(),
                buildings: false,
                pieces: pieces.by_kind,
            };
            let game = Arc::new(Self::new(definition, Origin::Gambit(seed)));
            if !dullness::is_dull(&Position::start(&game)) {
                return Arc::unwrap_or_clone(game);
            }
        }
    }
}
