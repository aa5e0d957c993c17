//! A test oracle: asks of all 64 x 64 pairs of squares whether a piece goes from one to the other.
//!
//! It reads a position through its public accessors, and shares no code or table with the bitboard
//! generator or the cell array, so that they cannot be wrong in the same way.

use crate::{Colour, Game, Kind, Move, MoveMask, Piece, Position, Square, Win, Wing};

/// Every legal move, sorted.
pub fn legal_moves(position: &Position) -> Vec<Move> {
    let board = Board::of(position);
    let mover = position.side_to_move();
    let mut moves = Vec::new();
    if board.is_won(mover) {
        return moves;
    }
    for from in Square::all() {
        let Some(piece) = board.at(from).filter(|piece| piece.colour == mover) else {
            continue;
        };
        for to in Square::all() {
            let after = board.after(piece, from, to, position.en_passant());
            if after.is_none_or(|after| after.sandwiching(mover, to).in_check(mover)) {
                continue;
            }
            let promotes = board.game.piece(piece.kind).promotes();
            if to.rank() == board.last_rank(mover) && !promotes.is_empty() {
                moves.extend(promotes.iter().map(|&kind| Move::promoting(from, to, kind)));
            } else {
                moves.push(Move::new(from, to));
            }
        }
    }
    for (wing, king_file, rook_file) in [(Wing::King, 6, 5), (Wing::Queen, 2, 3)] {
        if let Some(rook) = position.castling_rook(mover, wing) {
            let king = board.royal(mover);
            if board.may_castle(mover, (king, king_file), (rook, rook_file)) {
                moves.push(Move::castling(king, rook));
            }
        }
    }
    moves.sort();
    moves
}

/// What stands on each square after a legal move of a piece. It knows yellow squares, but not
/// castling, mines or houses.
pub fn cells_after(position: &Position, mv: Move) -> [Option<Piece>; 64] {
    let board = Board::of(position);
    let mut piece = board.at(mv.from()).expect("a legal move starts on a piece");
    let after = board.after(piece, mv.from(), mv.to(), position.en_passant());
    let after = after
        .expect("the move is legal")
        .sandwiching(piece.colour, mv.to());
    piece.kind = mv.promotion().unwrap_or(piece.kind);
    let survives = position.yellow() & mv.to().bit() == 0;
    after.with(mv.to(), survives.then_some(piece)).cells
}

#[derive(Clone, Copy)]
struct Board<'a> {
    game: &'a Game,
    cells: [Option<Piece>; 64],
}

impl<'a> Board<'a> {
    fn of(position: &'a Position) -> Self {
        Self {
            game: position.game(),
            cells: std::array::from_fn(|index| position.piece_at(Square::from_index(index as u8))),
        }
    }

    fn exists(&self, square: Square) -> bool {
        square.file().max(square.rank()) < self.game.size() && self.game.holes() & square.bit() == 0
    }

    fn last_rank(&self, colour: Colour) -> u8 {
        if colour == Colour::White {
            self.game.size() - 1
        } else {
            0
        }
    }

    fn is_won(&self, mover: Colour) -> bool {
        let pieces = |colour| {
            let all = Square::all().filter_map(|square| Some((self.at(square)?, square)));
            all.filter(move |(piece, _)| piece.colour == colour)
        };
        match self.game.win() {
            Win::Crown => Colour::ALL.into_iter().any(|colour| {
                !pieces(colour).any(|(piece, _)| self.game.piece(piece.kind).royal())
            }),
            Win::FarRank => pieces(!mover).any(|(_, at)| at.rank() == self.last_rank(!mover)),
            Win::Checkmate | Win::CaptureAll => false,
        }
    }

    /// The board without the pieces that lie between `landed` and another of the mover's.
    fn sandwiching(mut self, mover: Colour, landed: Square) -> Self {
        for friend in Square::all().filter(|_| self.game.sandwich()) {
            let apart = [
                friend.file().abs_diff(landed.file()),
                friend.rank().abs_diff(landed.rank()),
            ];
            let filling = Square::from_index(((friend.index() + landed.index()) / 2) as u8);
            let immune = |kind| self.game.win() == Win::Checkmate && self.game.piece(kind).royal();
            if matches!(apart, [0, 2] | [2, 0])
                && self.at(friend).is_some_and(|piece| piece.colour == mover)
                && self
                    .at(filling)
                    .is_some_and(|piece| piece.colour != mover && !immune(piece.kind))
            {
                self.cells[filling.index()] = None;
            }
        }
        self
    }

    fn at(&self, square: Square) -> Option<Piece> {
        self.cells[square.index()]
    }

    fn with(mut self, square: Square, piece: Option<Piece>) -> Self {
        self.cells[square.index()] = piece;
        self
    }

    /// The board after the piece has gone there, if it moves that way.
    fn after(
        &self,
        piece: Piece,
        from: Square,
        to: Square,
        passed: Option<Square>,
    ) -> Option<Self> {
        let rules = self.game.piece(piece.kind);
        let goes = |ways| self.travels(ways, piece.colour, from, to);
        let moved = || self.with(from, None).with(to, Some(piece));
        if let Some(victim) = self.at(to) {
            return (victim.colour != piece.colour && goes(rules.captures())).then(moved);
        }
        let special = rules.pawn() && self.game.has_double_step();
        if special && Some(to) == passed && goes(rules.captures()) {
            return Some(moved().with(Square::new(to.file(), from.rank()), None));
        }
        let on_file = |rank| Square::new(from.file(), piece.colour.rank(rank));
        let double_step = special && (from, to) == (on_file(1), on_file(3));
        let is_free = |square| self.exists(square) && self.at(square).is_none();
        (goes(rules.moves()) || (double_step && is_free(on_file(2)) && is_free(to))).then(moved)
    }

    fn travels(&self, ways: MoveMask, colour: Colour, from: Square, to: Square) -> bool {
        if !self.exists(to) {
            return false;
        }
        let files = to.file() as i8 - from.file() as i8;
        let ranks = to.rank() as i8 - from.rank() as i8;
        let forward = if colour == Colour::White {
            ranks
        } else {
            -ranks
        };
        let has = |bit: u8| ways.bits() >> bit & 1 == 1;
        let direction = match (files.abs(), forward) {
            (0, 0) => return false,
            (1, 2) => return has(10),
            (2, 1) => return has(11),
            (2, -1) => return has(12),
            (1, -2) => return has(13),
            (0, 1..) => 0,
            (aside, _) if aside == forward => 1,
            (_, 0) => 2,
            (aside, _) if aside == -forward => 3,
            (0, _) => 4,
            _ => return false,
        };
        let distance = files.abs().max(ranks.abs());
        let mut passed =
            (1..distance).flat_map(|n| from.offset(n * files.signum(), n * ranks.signum()));
        (distance == 1 && has(direction))
            || (has(direction + 5)
                && passed.all(|square| self.exists(square) && self.at(square).is_none()))
    }

    fn royal(&self, colour: Colour) -> Square {
        let is_royal = |piece: Piece| piece.colour == colour && self.game.piece(piece.kind).royal();
        let royal = Square::all().find(|&square| self.at(square).is_some_and(is_royal));
        royal.expect("each side has a royal piece")
    }

    fn in_check(&self, colour: Colour) -> bool {
        self.game.win() == Win::Checkmate && self.royal_is_attacked(colour)
    }

    fn royal_is_attacked(&self, colour: Colour) -> bool {
        let royal = self.royal(colour);
        Square::all().any(|from| {
            self.at(from).is_some_and(|piece| {
                let captures = self.game.piece(piece.kind).captures();
                piece.colour != colour && self.travels(captures, piece.colour, from, royal)
            })
        })
    }

    /// King and rook are each given as a square and the file that it must reach.
    fn may_castle(&self, colour: Colour, king: (Square, u8), rook: (Square, u8)) -> bool {
        let home = |file| Square::new(file, colour.rank(0));
        let path = |(from, to): (Square, u8)| (from.file().min(to)..=from.file().max(to)).map(home);
        let piece = |kind| Some(Piece { colour, kind });
        let cleared = self.with(king.0, None).with(rook.0, None);
        let king_on = |square| self.with(king.0, None).with(square, piece(Kind::KING));
        let castled = cleared
            .with(home(king.1), piece(Kind::KING))
            .with(home(rook.1), piece(Kind::ROOK));
        path(king)
            .chain(path(rook))
            .all(|square| self.exists(square) && cleared.at(square).is_none())
            && path(king).all(|square| !king_on(square).royal_is_attacked(colour))
            && !castled.royal_is_attacked(colour)
    }
}
