use crate::{Colour, Piece, PieceRules, Position, Square};

/// What a cell can tell about itself from the attacks that reach it and from the pieces nearby.
///
/// A square is in one situation at most, so that a leaf needs one adder and no more.
/// An empty square is seen from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Situation {
    /// Not attacked, and defended; a pawn must have a pawn beside it or diagonally behind.
    /// Empty: only White attacks it.
    Defended,
    /// Attacked and not defended. Empty: only Black attacks it.
    Hanging,
    /// A passed pawn, or a rook or royal with no pawn of its own ahead.
    /// Empty: White attacks it, beside Black's royal only.
    Open,
    /// Attacked, and its own royal or beside it. Empty: Black attacks it, beside White's royal only.
    Besieged,
}

impl Situation {
    /// In the order of storage.
    pub const ALL: [Self; 4] = [Self::Defended, Self::Hanging, Self::Open, Self::Besieged];

    /// Whether a piece other than a pawn can be [`Situation::Open`]: a royal fears an open
    /// file, and a piece that slides straight but not diagonally wants one.
    pub fn minds_open_file(rules: &PieceRules) -> bool {
        const SLIDES_FORWARD: u16 = 1 << 5;
        const SLIDES_DIAGONALLY: u16 = 1 << 6;
        let slides = rules.captures().bits() & (SLIDES_FORWARD | SLIDES_DIAGONALLY);
        !rules.pawn() && (rules.royal() || slides == SLIDES_FORWARD)
    }

    /// Written square by square for clarity; the fabric finds the same with sets.
    pub fn of_every_square(position: &Position) -> [Option<Self>; 64] {
        let view = View::new(position);
        std::array::from_fn(|index| {
            let square = Square::from_index(index as u8);
            match position.piece_at(square) {
                Some(piece) => view.of_piece(piece, square),
                None => view.of_empty(square),
            }
        })
    }
}

struct View<'a> {
    position: &'a Position,
    attacks: [u64; 2],
    /// Those on the first and last ranks, which chess has not, are left out.
    pawns: [Vec<Square>; 2],
    royals: [Vec<Square>; 2],
}

impl<'a> View<'a> {
    fn new(position: &'a Position) -> Self {
        let colours = Colour::ALL;
        let find = |colour: Colour, wanted: fn(&PieceRules) -> bool| -> Vec<Square> {
            let is_wanted =
                |piece: Piece| piece.colour == colour && wanted(position.game().piece(piece.kind));
            Square::all()
                .filter(|&square| position.piece_at(square).is_some_and(is_wanted))
                .collect()
        };
        let attacks = |colour: Colour| {
            Square::each(position.occupied_by(colour))
                .filter_map(|from| {
                    Some(position.game().attacks(
                        position.piece_at(from)?,
                        from,
                        position.occupied(),
                    ))
                })
                .fold(0, |all, attacks| all | attacks)
        };
        Self {
            position,
            attacks: colours.map(attacks),
            pawns: colours.map(|colour| {
                let pawns = find(colour, PieceRules::pawn).into_iter();
                pawns.filter(|pawn| (1..7).contains(&pawn.rank())).collect()
            }),
            royals: colours.map(|colour| find(colour, PieceRules::royal)),
        }
    }

    fn of_empty(&self, square: Square) -> Option<Situation> {
        let besieged = Colour::ALL
            .map(|colour| self.besieged(colour, square) && !self.is_near(!colour, square));
        let attacked = Colour::ALL.map(|colour| self.attacks(colour, square));
        match (besieged, attacked) {
            ([true, false], _) => Some(Situation::Besieged),
            ([false, true], _) => Some(Situation::Open),
            (_, [true, false]) => Some(Situation::Defended),
            (_, [false, true]) => Some(Situation::Hanging),
            _ => None,
        }
    }

    fn of_piece(&self, Piece { colour, kind }: Piece, square: Square) -> Option<Situation> {
        let rules = self.position.game().piece(kind);
        let forward = if colour == Colour::White { 1 } else { -1 };
        let any_pawn = |side: Colour, placed: fn(i32, i32) -> bool| {
            self.pawns[side.index()].iter().any(|&pawn| {
                let (files, ranks) = offset(square, pawn);
                placed(files.abs(), ranks * forward)
            })
        };
        let (attacked, defended) = (self.attacks(!colour, square), self.attacks(colour, square));
        let file_is_open = !any_pawn(colour, |files, ahead| files == 0 && ahead > 0);
        let (open, supported) = if self.pawns[colour.index()].contains(&square) {
            let stopped = any_pawn(!colour, |files, ahead| files <= 1 && ahead > 0);
            let linked = any_pawn(colour, |files, ahead| {
                files == 1 && (ahead == 0 || ahead == -1)
            });
            (file_is_open && !stopped, linked)
        } else {
            (file_is_open && Situation::minds_open_file(rules), defended)
        };
        if self.besieged(colour, square) {
            Some(Situation::Besieged)
        } else if attacked && !defended {
            Some(Situation::Hanging)
        } else if open {
            Some(Situation::Open)
        } else {
            (supported && !attacked).then_some(Situation::Defended)
        }
    }

    fn attacks(&self, colour: Colour, square: Square) -> bool {
        self.attacks[colour.index()] & square.bit() != 0
    }

    fn besieged(&self, colour: Colour, square: Square) -> bool {
        self.attacks(!colour, square) && self.is_near(colour, square)
    }

    fn is_near(&self, colour: Colour, square: Square) -> bool {
        let near = |&royal: &Square| {
            let (files, ranks) = offset(square, royal);
            files.abs() <= 1 && ranks.abs() <= 1
        };
        self.royals[colour.index()].iter().any(near)
    }
}

fn offset(from: Square, to: Square) -> (i32, i32) {
    (
        i32::from(to.file()) - i32::from(from.file()),
        i32::from(to.rank()) - i32::from(from.rank()),
    )
}
