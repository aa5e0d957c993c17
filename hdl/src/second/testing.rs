//! Lets a test bench drive and read ports that are structs.

use cellchess_protocol::job::layout::{HOLE, piece_code};
use cellchess_rules::{Position, Square};
use cellchess_sim::bench::{Bench, FromBits};
use rust_hdl::prelude::*;

use super::array::{Booking, Change, Pass, Question, Status, YellowWrite};
use super::signals::{EvaluateRequest, Evaluated};
use crate::parts::TableWrite;

/// The next field of a struct, from its low bits.
fn take<T: FromBits>(bits: &mut u128) -> T {
    let field = T::from_bits(*bits % (1 << T::BITS));
    *bits >>= T::BITS;
    field
}

macro_rules! from_bits {
    ($($name:ident { $($field:ident)+ })+) => {$(
        impl FromBits for $name {
            fn from_bits(mut bits: u128) -> Self {
                Self { $($field: take(&mut bits)),+ }
            }
        }
    )+};
    ($($name:ident [$($variant:ident)+])+) => {$(
        impl FromBits for $name {
            fn from_bits(bits: u128) -> Self {
                [$(Self::$variant),+][bits as usize]
            }
        }
    )+};
}

from_bits! {
    TableWrite { valid address word }
    Pass {
        valid search ply change descends from square code is_pawn is_irreversible booking continues
        question of_enemy kinds flag stake
    }
    Status { black_to_move en_passant en_passant_file rights halfmoves reversible home_files }
    YellowWrite { valid search rank files }
    EvaluateRequest { valid search blanked is_for_report }
    Evaluated { valid search score is_for_report }
}

from_bits! {
    Change [Keep Pose Resume Move NullMove Lift Put SetUp]
    Booking [Nothing Lifted Replaced Landed]
    Question [
        Nothing Loaded KingInHand RookInHand EndOfList Sandwiches WinningCaptures WinningMoves
        Checkers Attackers Capturers Pushers Men Captures NoisyMoves QuietMoves ShortCastling
        LongCastling Attacked Unsafe Checks
    ]
}

pub fn drive<const BITS: usize>(bench: &mut Bench, port: &str, value: impl Into<Bits<BITS>>) {
    bench.set_wide(port, value.into().to_u128());
}

pub fn read<T: FromBits>(bench: &mut Bench, port: &str) -> T {
    T::from_bits(bench.get_wide(port))
}

/// As fast as the link can: a word in every other cycle.
pub fn load(bench: &mut Bench, words: &[(u16, u16)]) {
    for &(address, word) in words {
        for valid in [true, false] {
            let (address, word) = (bits(address.into()), bits(word.into()));
            drive(
                bench,
                "table_write",
                TableWrite {
                    valid,
                    address,
                    word,
                },
            );
            bench.tick();
        }
    }
    bench.ticks(8);
}

/// Those of a job's board, from a1.
pub fn codes(position: &Position) -> impl Iterator<Item = u8> {
    Square::all().map(
        |square| match position.game().squares() >> square.index() & 1 {
            0 => HOLE,
            _ => piece_code(position.piece_at(square)),
        },
    )
}
