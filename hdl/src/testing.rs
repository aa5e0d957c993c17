//! Lets a test bench drive and read ports that are structs.

use cellchess_protocol::job::layout::{HOLE, piece_code};
use cellchess_rules::{Position, Square};
use cellchess_sim::bench::{Bench, FromBits};
use rust_hdl::prelude::*;

use crate::parts::TableWrite;
use crate::search::array::{Booking, Change, Pass, Question, Status, YellowWrite};
use crate::search::memory::{MarkRequest, Probed, RepetitionRequest, VariationRequest};
use crate::search::signals::{Entry, Item, Reply, Token};
use crate::search::signals::{EvaluateRequest, Evaluated};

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
    EvaluateRequest { valid search ply blanked }
    Token { valid search }
    Reply { valid search yes }
    Item { valid search place word }
    Entry { is_lower is_upper score depth mv }
    Probed { valid search entry }
    MarkRequest { claims releases search key }
    RepetitionRequest { valid search ply key reversible earlier_keys }
    VariationRequest { valid search ply mv length }
    Evaluated { valid search score }
}

from_bits! {
    Change [Keep Pose Resume Move NullMove Lift Put SetUp]
    Booking [Nothing Lifted Replaced Landed]
    Question [
        Nothing Loaded KingInHand RookInHand EndOfList Sandwiches WinningCaptures WinningMoves
        Checkers Attackers Capturers Pushers Men Captures NoisyMoves QuietMoves ShortCastling
        LongCastling Attacked Unsafe Checks Reach
    ]
}

pub fn drive<const BITS: usize>(bench: &mut Bench, port: &str, value: impl Into<Bits<BITS>>) {
    bench.set_wide(port, value.into().to_u128());
}

pub fn read<T: FromBits>(bench: &mut Bench, port: &str) -> T {
    T::from_bits(bench.get_wide(port))
}

/// Drives a port for one cycle.
pub fn pulse<const BITS: usize>(bench: &mut Bench, port: &str, value: impl Into<Bits<BITS>>) {
    drive(bench, port, value);
    bench.tick();
    bench.set_wide(port, 0);
}

/// Runs until a port's lowest bit, which is its `valid`, is high.
#[track_caller]
pub fn wait_for(bench: &mut Bench, port: &str) {
    for _ in 0..200 {
        if bench.get_wide(port) & 1 == 1 {
            return;
        }
        bench.tick();
    }
    panic!("{port} never came");
}

/// Waits for a port's next valid word, and lets it pass.
#[track_caller]
pub fn answer<T: FromBits>(bench: &mut Bench, port: &str) -> T {
    wait_for(bench, port);
    let word = read(bench, port);
    bench.tick();
    word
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
