//! Making a move and taking it back.

use cellchess_protocol::job::layout::{BLACK, EMPTY, KING, ROOK, move_code, stored_move};
use cellchess_rules::Square;

use super::board::Board;
use super::tables::{Rules, Tables};

/// The cycles in which the hardware looks round a piece for sandwiches.
const SANDWICH_CYCLES: u32 = 9;

/// A move. Kinds are numbers, and 0 is none.
#[derive(Clone, Copy, Default)]
pub(super) struct Play {
    pub from: u8,
    pub to: u8,
    pub mover: u8,
    pub captured: u8,
    pub placed: u8,
    pub en_passant: bool,
    pub castles: bool,
    pub passes: bool,
    pub promotes: bool,
}

/// The further squares that a move changed, each with what stood there.
#[derive(Default)]
pub(super) struct Journal {
    entries: [(u8, u8); 6],
    pub length: u8,
    /// Whether any of them lost its piece.
    pub lifted: bool,
    /// What `complete` took.
    pub cycles: u32,
}

impl Play {
    pub fn squares(self) -> u16 {
        u16::from(self.from) | u16::from(self.to) << 6
    }

    /// The move as the transposition tables have it.
    pub fn stored(self) -> u16 {
        match self.castles {
            true if self.to > self.from => stored_move::KING_SIDE,
            true => stored_move::QUEEN_SIDE,
            _ if self.captured != 0 => self.squares() | stored_move::CAPTURES,
            _ => self.squares(),
        }
    }

    /// The mover's code and its new square, by which history is kept.
    pub fn piece_to(self, side: usize) -> usize {
        (64 * usize::from(code(side, self.mover)) + usize::from(self.to)) % 1024
    }

    /// The move as a report has it.
    pub fn code(self) -> u16 {
        let promotion = if self.promotes { self.placed } else { 0 };
        move_code(self.from, self.to, promotion, self.castles)
    }
}

impl Board {
    #[inline]
    pub fn make(
        &mut self,
        (tables, rules): (&Tables, &Rules),
        yellow: u64,
        side: usize,
        play: Play,
    ) -> Journal {
        if play.passes {
            return Journal::default();
        }
        self.put(tables, play.from, EMPTY);
        let landing = if play.castles { EMPTY } else { play.mover };
        self.put(tables, play.to, code(side, landing));
        let perishes = yellow >> play.to & 1 == 1;
        if play.castles || play.en_passant || play.promotes || rules.sandwich || perishes {
            return self.complete((tables, rules), perishes, side, play);
        }
        Journal::default()
    }

    #[inline]
    pub fn unmake(&mut self, tables: &Tables, side: usize, play: Play, journal: &Journal) {
        if play.passes {
            return;
        }
        for &(square, code) in &journal.entries[..journal.length.into()] {
            self.put(tables, square, code);
        }
        self.put(tables, play.from, code(side, play.mover));
        let taken = match play.castles {
            true => code(side, ROOK),
            false => code(side ^ 1, play.captured),
        };
        self.put(tables, play.to, taken);
    }

    #[cold]
    fn complete(
        &mut self,
        (tables, rules): (&Tables, &Rules),
        perishes: bool,
        side: usize,
        play: Play,
    ) -> Journal {
        let mut journal = Journal::default();
        let mut extra_put = |board: &mut Self, square: u8, new: u8, cycles: u32| {
            journal.entries[usize::from(journal.length)] = (square, board.code_at(square));
            journal.length += 1;
            journal.lifted |= new == EMPTY;
            journal.cycles += cycles;
            board.put(tables, square, new);
        };
        let mut cycles = 1;
        if play.castles {
            let [king, rook] = if play.to > play.from { [6, 5] } else { [2, 3] };
            extra_put(self, play.to & 56 | king, code(side, KING), 1);
            extra_put(self, play.to & 56 | rook, code(side, ROOK), 1);
        } else {
            if play.promotes {
                extra_put(self, play.to, code(side, play.placed), 1);
            }
            if play.en_passant {
                extra_put(self, play.to ^ 8, EMPTY, 1);
            }
            if rules.sandwich {
                cycles += SANDWICH_CYCLES;
                for square in Square::each(self.sandwiched(rules, side, play.to)) {
                    extra_put(self, square.index() as u8, EMPTY, 0);
                }
            }
            if perishes {
                extra_put(self, play.to, EMPTY, 1);
            }
        }
        journal.cycles += cycles;
        journal
    }

    fn sandwiched(&self, rules: &Rules, side: usize, centre: u8) -> u64 {
        let spared = if rules.checkmate {
            self.kinds[usize::from(KING)]
        } else {
            0
        };
        let at = |files, ranks| {
            Square::from_index(centre)
                .offset(files, ranks)
                .map_or(0, Square::bit)
        };
        let backed = [(0, 1), (0, -1), (1, 0), (-1, 0)]
            .into_iter()
            .filter(|(files, ranks)| at(2 * files, 2 * ranks) & self.colours[side] != 0);
        backed.fold(0, |near, (files, ranks)| near | at(files, ranks))
            & self.colours[side ^ 1]
            & !spared
    }
}

fn code(side: usize, kind: u8) -> u8 {
    if kind == 0 {
        EMPTY
    } else {
        kind + BLACK * side as u8
    }
}
