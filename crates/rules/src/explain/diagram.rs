use crate::{Game, Kind};

/// The cells from the piece to the diagram's edge.
const RADIUS: i8 = 3;

/// One cell of a piece's [diagram](Game::diagram).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// The piece does not get here.
    Empty,
    /// The piece itself, by its letter.
    Piece(char),
    /// It can come here only if the square is empty.
    Move,
    /// It can come here only to capture.
    Capture,
    /// It can do either.
    Both,
    /// It slides on as it did on the cell before, in the direction of this arrow.
    Onward(char),
}

impl Mark {
    /// What the symbols mean.
    pub const LEGEND: &str = "o moves   x captures   * does both   → slides on";

    /// The character to draw.
    pub fn symbol(self) -> char {
        match self {
            Self::Empty => '·',
            Self::Move => 'o',
            Self::Capture => 'x',
            Self::Both => '*',
            Self::Piece(symbol) | Self::Onward(symbol) => symbol,
        }
    }

    fn with(self, other: Self) -> Self {
        match (self, other) {
            (Self::Empty, _) | (_, Self::Onward(_)) => other,
            _ if self == other => self,
            _ => Self::Both,
        }
    }
}

impl Game {
    /// Where a piece goes from the middle of an empty board, by rows. Forward is up.
    pub fn diagram(&self, kind: Kind) -> [[Mark; 7]; 7] {
        let piece = self.piece(kind);
        let mut cells = [[Mark::Empty; 7]; 7];
        let mut draw = |files: i8, ranks: i8, mark| {
            let cell = &mut cells[(RADIUS - ranks) as usize][(RADIUS + files) as usize];
            *cell = cell.with(mark);
        };
        draw(0, 0, Mark::Piece(piece.letter().to_ascii_uppercase()));
        for (ways, mark) in [
            (piece.moves(), Mark::Move),
            (piece.captures(), Mark::Capture),
        ] {
            for way in ways.each() {
                for files in way.sides() {
                    let ranks = way.forward;
                    draw(files, ranks, mark);
                    if way.slides {
                        draw(2 * files, 2 * ranks, mark);
                        draw(RADIUS * files, RADIUS * ranks, arrow(files, ranks));
                    }
                }
            }
        }
        cells
    }
}

fn arrow(files: i8, ranks: i8) -> Mark {
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']];
    Mark::Onward(ARROWS[(1 - ranks) as usize][(1 + files) as usize])
}
