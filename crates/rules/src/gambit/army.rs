//! The board and the start. Both look the same after a half-turn.

use super::pieces::Cast;
use crate::game::placement::Placement;
use crate::{Colour, Piece, Square, dice::Dice};

/// A board that sometimes has a pair or two of holes between the armies, away from the sides.
pub(super) fn board(dice: &mut Dice, size: u8) -> Placement {
    let mut board = Placement::empty(size);
    for _ in 0..dice.pick(&[0, 0, 0, 1, 1, 2]) {
        let file = 2 + dice.below(size - 4);
        let hole = Square::new(file, (size - 2) / 2);
        board.holes |= hole.bit() | half_turn(hole, size).bit();
    }
    board
}

/// Puts officers on the first rank, around the royal if there is one, and soldiers on the second.
pub(super) fn muster(dice: &mut Dice, board: &mut Placement, cast: &Cast) {
    let size = board.size;
    let middle = usize::from(size / 2);
    let mut first_rank = vec![None; size.into()];
    first_rank[middle] = cast.royal;
    // Every officer gets a file, and the cheaper ones are likelier to get more.
    let count = cast.officers.len() as u8;
    let vacancies = dice.pick(&[0, 0, 1, 2]);
    let mut recruits = cast.officers.clone();
    while recruits.len() + usize::from(cast.royal.is_some()) + vacancies < size.into() {
        recruits.push(cast.officers[usize::from(dice.below(count).min(dice.below(count)))]);
    }
    for kind in recruits {
        let free = Vec::from_iter((0..first_rank.len()).filter(|&file| first_rank[file].is_none()));
        first_rank[dice.pick(&free)] = Some(kind);
    }

    let flank = u8::from(dice.one_in(4));
    let soldiers = (flank..size - flank).map(|file| (Square::new(file, 1), cast.soldier));
    let officers = (0..).zip(first_rank);
    let officers = officers.filter_map(|(file, kind)| Some((Square::new(file, 0), kind?)));
    for (square, kind) in soldiers.chain(officers) {
        for (colour, square) in Colour::ALL
            .into_iter()
            .zip([square, half_turn(square, size)])
        {
            board.put(Piece { colour, kind }, square);
        }
    }
}

fn half_turn(square: Square, size: u8) -> Square {
    Square::new(size - 1 - square.file(), size - 1 - square.rank())
}
