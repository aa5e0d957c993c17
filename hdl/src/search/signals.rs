//! The numbers and records that several units share.

use cellchess_protocol::job::key::KEY_BITS;
use cellchess_protocol::job::layout::{header, score_code, trailer};
use cellchess_protocol::search::{CORRECTION_BITS, LIST_ENTRIES, MAX_PLY, SEARCHES};
use rust_hdl::prelude::*;

use crate::array::{Kind, Square};
use crate::parts::Fixed;

pub(crate) type SearchNumber = Bits<{ clog2(SEARCHES) }>;
pub(crate) type SearchSet = Bits<SEARCHES>;
pub(crate) type Ply = Bits<{ clog2(MAX_PLY) }>;
/// Extensions can take it past a job's greatest.
pub(crate) type Depth = Bits<7>;
/// With 2¹⁵ added, so that scores compare as plain numbers. `0 - score` is the other side's, and
/// `!score` is one less than that.
pub(crate) type Score = Bits<16>;
/// From, to, the kind promoted to, and whether it castles, as in a report. Zero is no move.
pub(crate) type MoveCode = Bits<16>;
/// A move as the histories know it: its man's code, and below that its square. Zero is a null move.
pub(crate) type Play = Bits<10>;
/// An entry of a search's lists, or their end.
pub(crate) type Place = Bits<{ clog2(LIST_ENTRIES) + 1 }>;
pub(crate) type Key = Bits<KEY_BITS>;
/// A bit for castling short, and one for long.
pub(crate) type Wings = Bits<2>;
/// A bit for each kind, from the first.
pub(crate) type KindSet = Bits<6>;
/// The moves of a principal variation.
pub(crate) type Length = Bits<5>;

const fn code(score: i16) -> u64 {
    score_code(score) as u64
}
const MATE: i16 = cellchess_rules::Score::MATE.get();
const LEAST_MATE: i16 = cellchess_rules::Score::LEAST_MATE.get();
const INFINITE: i16 = cellchess_rules::Score::INFINITE.get();
pub(crate) type Draw = Fixed<16, { code(0) }>;
pub(crate) type MatedNow = Fixed<16, { code(-MATE) }>;
pub(crate) type SlowestWin = Fixed<16, { code(LEAST_MATE) }>;
pub(crate) type SlowestLoss = Fixed<16, { code(-LEAST_MATE) }>;
pub(crate) type MinusInfinity = Fixed<16, { code(-INFINITE) }>;
pub(crate) type Infinity = Fixed<16, { code(INFINITE) }>;

/// A request or an answer that has nothing else to say.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Token {
    pub valid: Bit,
    pub search: SearchNumber,
}

/// An answer of yes or no.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Reply {
    pub valid: Bit,
    pub search: SearchNumber,
    pub yes: Bit,
}

/// Those of a job's [`Features`](cellchess_protocol::job::Features) that are sound in the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Features {
    pub killers: Bit,
    pub extensions: Bit,
    pub null_move: Bit,
    pub reductions: Bit,
    pub futility: Bit,
    pub hash: Bit,
    pub draws: Bit,
    pub exchanges: Bit,
}

/// All of a job but its position: see [`header`].
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Job {
    pub counts: Bit,
    pub lists: Bit,
    pub aspires: Bit,
    pub wants_variation: Bit,
    pub depth: Depth,
    /// Or the moves that an earlier report had.
    pub alpha: Score,
    pub beta: Score,
    pub budget: Bits<{ header::BUDGET.width }>,
    pub features: Features,
    pub yellow_hash: Bits<16>,
    pub earlier_keys: Bits<6>,
}

/// All that the search knows of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Node {
    pub key: Key,
    /// The keys of each side's pieces alone, without its pawns.
    pub white_key: Bits<CORRECTION_BITS>,
    pub black_key: Bits<CORRECTION_BITS>,
    pub black_to_move: Bit,
    pub wings: Wings,
    pub halfmoves: Bits<8>,
    /// The plies back to the last move that cannot be undone, or the last null move.
    pub reversible: Bits<8>,
    /// The other side would win if it were to move, and the mover can.
    pub in_check: Bit,
    pub may_win: Bit,
    /// It means something only if there is one, and one alone.
    pub checker: Square,
    pub is_double_check: Bit,
    pub own_king: Square,
    pub enemy_king: Square,
    pub has_enemy_king: Bit,
    /// Although men could still move.
    pub has_lost: Bit,
    pub has_won: Bit,
    /// Nobody has the men to mate.
    pub is_dead: Bit,
    /// The mover has more than pawns and a royal.
    pub has_pieces: Bit,
    /// In a drawish ending of chess.
    pub cannot_win: Bit,
    pub cannot_lose: Bit,
}

/// A list holds every sort of move in one order, each within its band. The best are last.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum Band {
    Dropped,
    Tried,
    Deferred,
    BadNoisy,
    Quiet,
    Killer,
    GoodNoisy,
}

/// A move in a list. Its last three fields, read as one number, give the order.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Listed {
    pub kind: Kind,
    /// The man that it lands on.
    pub victim: Kind,
    pub in_passing: Bit,
    /// It wins a race, or closes a sandwich.
    pub is_priceless: Bit,
    pub is_quiet: Bit,
    /// The rest of these are for a quiet move.
    pub from_attacked: Bit,
    pub to_attacked: Bit,
    pub checks: Bit,
    /// It leaves a square that a much cheaper man attacks, or goes to one.
    pub flees: Bit,
    pub meets: Bit,
    pub is_killer: Bit,
    pub code: MoveCode,
    /// With 2¹⁷ added.
    pub score: Bits<18>,
    pub band: Band,
}

/// An entry of the transposition table.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Entry {
    /// The true score is at least, or at most, this one. With neither there is no entry.
    pub is_lower: Bit,
    pub is_upper: Bit,
    pub score: Score,
    pub depth: Bits<6>,
    pub mv: MoveCode,
}

/// Asks for the score of the board that a search made last.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct EvaluateRequest {
    pub valid: Bit,
    pub search: SearchNumber,
    pub ply: Ply,
    /// So many of the tree's first leaves count as zero.
    pub blanked: Bits<6>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Evaluated {
    pub valid: Bit,
    pub search: SearchNumber,
    /// In centipawns for the side to move, in two's complement.
    pub score: Bits<24>,
}

/// A move or a score for a search's report.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Item {
    pub valid: Bit,
    pub search: SearchNumber,
    pub place: Bits<6>,
    pub word: Bits<16>,
}

/// How a job has ended: see [`trailer`].
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Outcome {
    pub valid: Bit,
    pub search: SearchNumber,
    pub over_budget: Bit,
    pub aborted: Bit,
    pub score: Score,
    pub best: MoveCode,
    pub nodes: Bits<{ trailer::NODES.width }>,
    pub leaves: Bits<{ trailer::LEAVES.width }>,
    pub items: Bits<7>,
}
