//! The positions that an evaluation is meant to score: it is not meant to see tactics.

use cellchess_rules::{Colour, Kind, Piece, Position, Square};

/// Whether the mover is not in check, and can take no unguarded piece and no dearer one.
pub fn is_quiet(position: &Position) -> bool {
    let mover = position.side_to_move();
    let attacks = |colour: Colour, kind: Kind| {
        let reach = |from| {
            position
                .game()
                .attacks(Piece { colour, kind }, from, position.occupied())
        };
        Square::each(position.pieces(colour, kind)).fold(0, |all, from| all | reach(from))
    };
    let guarded = Kind::ALL
        .iter()
        .fold(0, |all, &kind| all | attacks(!mover, kind));
    let value = |kind: Kind| [1, 3, 3, 5, 9, 99][usize::from(kind.number() - 1)];
    let wins = |taker: Kind| {
        let dearer = Kind::ALL.into_iter().filter(|&it| value(it) > value(taker));
        let dearer = dearer.fold(0, |all, kind| all | position.pieces(!mover, kind));
        attacks(mover, taker) & (dearer | position.occupied_by(!mover) & !guarded) != 0
    };
    position.royals(mover) & guarded == 0 && !Kind::ALL.into_iter().any(wins)
}
