//! What is known of the weights before any game: their limits, and that they are small and smooth.
//!
//! The positions of one game share its result, so there is far less evidence than there are
//! positions.

use cellchess_protocol::job::layout::{MAX_BONUS, MAX_WORTH};
use cellchess_rules::{Kind, Situation};

/// Where each sort of weight ends, in the order of storage.
const MATERIAL: usize = Kind::KING.number() as usize;
const PLACEMENT: usize = MATERIAL + MATERIAL * FILES * RANKS;
/// After the bonuses of pieces, and of passed and linked pawns, come those of empty squares.
const EMPTY_SQUARES: usize = PLACEMENT + MATERIAL * Situation::ALL.len() + 2 * RANKS;
/// Placement is stored for half a board.
const FILES: usize = 4;
const RANKS: usize = 8;

/// Pulling placement towards zero leaves a piece's mean worth in its material, which is what
/// futility pruning expects a capture to win.
const TO_ZERO: f32 = 1.0;
const TO_NEIGHBOURS: f32 = 1.0;
const TO_OTHER_PHASE: f32 = 0.3;
/// A piece is itself part of the phase, so the games say little about how its worth divides.
const MATERIAL_TO_OTHER_PHASE: f32 = 3.0;

/// The most that this weight may be. Material and placement share their room in a leaf.
pub fn limit(index: usize) -> f32 {
    const MOST_PLACEMENT: i16 = 300;
    // One move changes many empty squares, and such swings would swamp the search's margins.
    const MOST_FOR_AN_EMPTY_SQUARE: i16 = 14;
    f32::from(match index {
        ..MATERIAL => MAX_WORTH - MOST_PLACEMENT,
        MATERIAL..PLACEMENT => MOST_PLACEMENT,
        PLACEMENT..EMPTY_SQUARES => MAX_BONUS,
        _ => MOST_FOR_AN_EMPTY_SQUARE,
    })
}

/// The slope of the penalty on one value, on the scale of one position's error.
pub fn pull(values: &[[f32; 2]], index: usize, phase: usize) -> f32 {
    let value = values[index][phase];
    let (to_zero, to_other_phase) = match index {
        ..MATERIAL => (0.0, MATERIAL_TO_OTHER_PHASE),
        _ => (TO_ZERO, TO_OTHER_PHASE),
    };
    let between_phases = to_other_phase * (value - values[index][1 - phase]);
    let between_squares: f32 = neighbours(index)
        .map(|other| TO_NEIGHBOURS * (value - values[other][phase]))
        .sum();
    between_phases + between_squares + to_zero * value
}

/// The placements next to this one. Pawns have none: a step changes what a pawn is worth.
fn neighbours(index: usize) -> impl Iterator<Item = usize> {
    let is_smooth = (MATERIAL + FILES * RANKS..PLACEMENT).contains(&index);
    let place = index.saturating_sub(MATERIAL);
    let (file, rank) = (place % FILES, place / FILES % RANKS);
    [
        (file > 0, -1),
        (file + 1 < FILES, 1),
        (rank > 0, -(FILES as isize)),
        (rank + 1 < RANKS, FILES as isize),
    ]
    .into_iter()
    .filter(move |&(exists, _)| exists && is_smooth)
    .map(move |(_, step)| index.wrapping_add_signed(step))
}
