//! What is being played: the board, the pieces, how they move, where they start and how to win.

mod betza;
mod built_in;
pub(crate) mod chess;
mod duel;
mod move_mask;
mod origin;
mod piece_rules;
pub(crate) mod placement;
mod reach;
mod simplified;
pub(crate) mod special_moves;
mod value;
mod win;

use std::fmt;
use std::sync::OnceLock;

pub use betza::BetzaError;
use duel::Duel;
pub use move_mask::MoveMask;
pub(crate) use origin::Origin;
pub use piece_rules::PieceRules;
pub(crate) use piece_rules::{kind_of_letter, numbered};
use placement::Placement;
use reach::Reach;
pub(crate) use reach::between;
pub(crate) use special_moves::{Castling, SpecialMoves};
pub(crate) use value::measure;
pub use win::Win;

use crate::{Colour, Kind, Piece, Square};

/// A set of rules: chess, an invented game, or one from a rule file.
///
/// Squares keep their numbers on every board: one of 6 or 7 lies in the a1 corner of the 8x8.
#[derive(Clone)]
pub struct Game {
    definition: Definition,
    origin: Origin,
    squares: u64,
    orthodox: bool,
    /// Why it lacks a special move that its file asked for.
    loss: Option<&'static str>,
    /// By kind, then colour.
    moves: Vec<[Reach; 2]>,
    captures: Vec<[Reach; 2]>,
    /// Few games get so far, so it is solved when one does.
    duel: OnceLock<Box<Duel>>,
}

/// All that a rule file says. The rest of a [`Game`] follows from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Definition {
    pub name: String,
    pub start: Placement,
    pub win: Win,
    pub sandwich: bool,
    pub special_moves: SpecialMoves,
    pub buildings: bool,
    pub pieces: [PieceRules; 6],
}

impl Game {
    pub(crate) fn new(definition: Definition, origin: Origin) -> Self {
        let squares = definition.start.squares();
        let tables = |ways: fn(&PieceRules) -> MoveMask| {
            let reach = |piece| Colour::ALL.map(|colour| Reach::new(ways(piece), colour, squares));
            definition.pieces.iter().map(reach).collect()
        };
        Self {
            moves: tables(PieceRules::moves),
            captures: tables(PieceRules::captures),
            orthodox: definition.special_moves.castling.is_some()
                && definition.special_moves.double_step
                && definition.pieces == chess::pieces()
                && (definition.win, definition.sandwich) == (Win::Checkmate, false)
                && squares == u64::MAX,
            loss: None,
            duel: OnceLock::new(),
            squares,
            definition,
            origin,
        }
    }

    pub(crate) fn with_loss(self, loss: Option<&'static str>) -> Self {
        Self { loss, ..self }
    }

    /// Says which special move it lacks, if its rule file asked for all those of chess.
    pub fn warning(&self) -> Option<String> {
        let lost = match self.has_castling() {
            true => "double step or en passant",
            false => "castling",
        };
        Some(format!("this game has no {lost}, since {}", self.loss?))
    }

    /// The game's name.
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    /// The squares along a side of the board: 6, 7 or 8.
    #[inline]
    pub fn size(&self) -> u8 {
        self.definition.start.size
    }

    /// The holes in the board. A hole blocks slides but not leaps, and nothing lands on it.
    pub fn holes(&self) -> u64 {
        self.definition.start.holes
    }

    /// The squares on which a piece can stand: the board less its holes.
    #[inline]
    pub fn squares(&self) -> u64 {
        self.squares
    }

    /// The rank on which the pieces of `colour` promote, counted from White's first as 0.
    #[inline]
    pub fn far_rank(&self, colour: Colour) -> u8 {
        [self.size() - 1, 0][colour.index()]
    }

    /// How the game is won.
    #[inline]
    pub fn win(&self) -> Win {
        self.definition.win
    }

    /// Whether a move also lifts each enemy piece that it leaves directly between the moved piece
    /// and a friend, along a rank or file.
    #[inline]
    pub fn sandwich(&self) -> bool {
        self.definition.sandwich
    }

    /// Whether it has [castling](Self::has_castling), the [double step](Self::has_double_step), or both.
    #[inline]
    pub fn has_special_moves(&self) -> bool {
        self.definition.special_moves.any()
    }

    /// Whether the royal piece may castle.
    #[inline]
    pub fn has_castling(&self) -> bool {
        self.definition.special_moves.castling.is_some()
    }

    /// Whether pawns have the double step and en passant.
    #[inline]
    pub fn has_double_step(&self) -> bool {
        self.definition.special_moves.double_step
    }

    /// Whether a turn may be spent on a building: see [`Position::actions`](crate::Position::actions).
    pub fn has_buildings(&self) -> bool {
        self.definition.buildings
    }

    /// Whether this is chess or Chess960, from whatever start.
    #[inline]
    pub fn is_chess(&self) -> bool {
        self.orthodox
    }

    /// Whether king and rooks may start on any file, and castling is written king-takes-rook.
    pub fn is_chess960(&self) -> bool {
        self.definition.special_moves.castling == Some(Castling::Chess960)
    }

    /// The rules of one kind of piece. A kind that the game does not use has no way to move.
    #[inline]
    pub fn piece(&self, kind: Kind) -> &PieceRules {
        &self.definition.pieces[kind.slot()]
    }

    /// The kinds of piece that the game uses, cheapest first and royal last. A piece that castles
    /// or has the double step keeps its number of chess, whatever its value.
    #[inline]
    pub fn kinds(&self) -> impl DoubleEndedIterator<Item = Kind> + Clone + use<> {
        let used = Kind::ALL.map(|kind| self.piece(kind).is_used());
        Kind::ALL.into_iter().filter(move |kind| used[kind.slot()])
    }

    /// The squares on which `piece` could capture from `from`, whatever stands on them.
    #[inline]
    pub fn attacks(&self, piece: Piece, from: Square, occupied: u64) -> u64 {
        self.captures[piece.kind.slot()][piece.colour.index()].from(from, occupied)
    }

    /// A piece's FEN letter: upper case for White.
    pub fn letter(&self, piece: Piece) -> char {
        piece.colour.cased(self.piece(piece.kind).letter())
    }

    /// The empty squares that `piece` can go to, apart from a double step.
    #[inline]
    pub(crate) fn quiet_targets(&self, piece: Piece, from: Square, occupied: u64) -> u64 {
        self.moves[piece.kind.slot()][piece.colour.index()].from(from, occupied) & !occupied
    }

    /// The squares that `piece` attacks by sliding over an empty board.
    #[inline]
    pub(crate) fn sliding_attacks(&self, piece: Piece, from: Square) -> u64 {
        self.captures[piece.kind.slot()][piece.colour.index()].slides_from(from)
    }

    /// The squares of the far rank of `colour`.
    pub(crate) fn goal(&self, colour: Colour) -> u64 {
        0xff << (8 * self.far_rank(colour)) & self.squares
    }

    /// Whether neither of two bare royals can force a win, where the `mover` has the first.
    pub(crate) fn is_drawn_duel(&self, mover: Colour, [own, other]: [Square; 2]) -> bool {
        let duel = self.duel.get_or_init(|| Duel::solve(self).into());
        duel.is_drawn(mover, own, other)
    }

    /// Whether `kind` has the double step and en passant.
    #[inline]
    pub(crate) fn double_steps(&self, kind: Kind) -> bool {
        self.has_double_step() && kind == Kind::PAWN
    }

    pub(crate) fn kind_of_letter(&self, letter: char) -> Option<Kind> {
        kind_of_letter(&self.definition.pieces, letter)
    }

    pub(crate) fn definition(&self) -> &Definition {
        &self.definition
    }
}

/// Games are equal if their rules are, whether they came from a seed or from a file.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.definition == other.definition
    }
}

impl Eq for Game {}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rule_file())
    }
}
