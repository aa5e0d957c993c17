//! Static exchange evaluation (SEE): what a move wins if both sides go on taking on its square.
//!
//! It only orders and reduces moves. No score comes from here.

use cellchess_rules::{Colour, Kind, Move, Piece, Position, Square};

/// The worth of a kind in whole pawns, so that a bishop for a knight is a fair trade.
pub(super) fn pawns(position: &Position, kind: Kind) -> i32 {
    let rules = position.game().piece(kind);
    match rules.royal() {
        true => 100,
        false => (i32::from(rules.value()) + 50) / 100,
    }
}

/// The pawns that the mover gains by `mv`, or loses if negative. Pins are ignored.
pub(super) fn static_exchange(position: &Position, mv: Move) -> i32 {
    let Some(mover) = position.piece_at(mv.from()).filter(|_| !mv.is_castling()) else {
        return 0;
    };
    let en_passant = i32::from(position.is_capture(mv));
    let victim = position.piece_at(mv.to());
    let taken = victim.map_or(en_passant, |victim| pawns(position, victim.kind));
    let landed = pawns(position, mv.promotion().unwrap_or(mover.kind));
    let occupied = position.occupied() & !mv.from().bit() & !mv.to().bit();
    taken + landed
        - pawns(position, mover.kind)
        - retake(position, mv.to(), !mover.colour, landed, occupied)
}

/// What `colour` gains by taking the `prize` on `target` with its cheapest piece, or by declining.
fn retake(position: &Position, target: Square, colour: Colour, prize: i32, occupied: u64) -> i32 {
    let game = position.game();
    let cheapest = game.kinds().find_map(|kind| {
        let piece = Piece { colour, kind };
        Square::each(position.pieces(colour, kind) & occupied)
            .find(|&from| game.attacks(piece, from, occupied) & target.bit() != 0)
            .map(|from| (kind, from))
    });
    cheapest.map_or(0, |(kind, from)| {
        let occupied = occupied & !from.bit();
        (prize - retake(position, target, !colour, pawns(position, kind), occupied)).max(0)
    })
}

#[cfg(test)]
mod tests {
    use super::static_exchange;
    use crate::engine::tests::position;

    #[test]
    fn exchanges_are_played_out() {
        for (fen, text, gain) in [
            ("4k3/8/8/3p4/8/8/3R4/4K3 w - -", "Rxd5", 1),
            ("4k3/8/4p3/3p4/8/8/3R4/4K3 w - -", "Rxd5", -4),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", 1),
            ("4k3/8/4p3/8/8/8/3R4/4K3 w - -", "Rd5", -5),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", 1),
            ("4k3/P7/8/8/8/8/8/4K3 w - -", "a8=Q", 9),
        ] {
            let position = position(fen);
            let mv = position.parse_move(text).unwrap();
            assert_eq!(static_exchange(&position, mv), gain, "{fen} {text}");
        }
    }
}
