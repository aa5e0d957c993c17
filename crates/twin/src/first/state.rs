//! What a position holds besides its pieces: the turn, castling, en passant and the clocks.

use cellchess_protocol::job::key::state_key;
use cellchess_protocol::job::layout::{KING, LOOK_BACK, header};

use super::play::Play;

#[derive(Clone, Copy)]
pub(super) struct State {
    pub side: usize,
    pub en_passant_file: Option<u8>,
    pub clock: u8,
    /// How many earlier positions are known and could repeat.
    pub span: u8,
    rights: u8,
}

/// The home squares of king, king-side rook and queen-side rook, by colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Homes([[u8; 3]; 2]);

impl Homes {
    pub fn new(job: u128) -> Self {
        let files = header::HOME_FILES.get(job);
        Self([0, 1].map(|side| {
            [0, 1, 2].map(|piece| (files >> (9 * side + 3 * piece) & 7) as u8 + 56 * side as u8)
        }))
    }

    pub fn castling(&self, side: usize, wing: usize) -> Play {
        let (from, to) = (self.0[side][0], self.0[side][1 + wing]);
        Play {
            from,
            to,
            mover: KING,
            placed: KING,
            castles: true,
            ..Play::default()
        }
    }

    fn rights_lost(&self, play: Play) -> u8 {
        let touched = |square: u8| u8::from(square == play.from || square == play.to);
        let lost = |[king, king_side, queen_side]: [u8; 3]| {
            (3 * touched(king)) | touched(king_side) | touched(queen_side) << 1
        };
        lost(self.0[0]) | lost(self.0[1]) << 2
    }
}

impl State {
    pub fn new(job: u128, earlier_positions: u8) -> Self {
        Self {
            side: header::BLACK_TO_MOVE.get(job) as usize,
            en_passant_file: (header::EN_PASSANT.get(job) == 1)
                .then_some(header::EN_PASSANT_FILE.get(job) as u8),
            clock: header::CLOCK.get(job) as u8,
            span: earlier_positions,
            rights: header::RIGHTS.get(job) as u8,
        }
    }

    #[inline]
    pub fn after(self, play: Play, irreversible: bool, double_step: bool, homes: &Homes) -> Self {
        Self {
            side: self.side ^ 1,
            en_passant_file: double_step.then_some(play.to % 8),
            clock: if irreversible {
                0
            } else {
                (self.clock + 1).min(100)
            },
            span: if irreversible {
                0
            } else {
                (self.span + 1).min(LOOK_BACK as u8)
            },
            rights: if self.rights == 0 || play.passes {
                self.rights
            } else {
                self.rights & !homes.rights_lost(play)
            },
        }
    }

    pub fn key(self) -> u64 {
        state_key(self.side == 1, self.rights, self.en_passant_file).into()
    }

    pub fn en_passant_square(self) -> Option<u8> {
        self.en_passant_file
            .map(|file| file + [40, 16][self.side & 1])
    }

    pub fn may_castle(self, wing: usize, homes: &Homes, solid: u64, guarded: u64) -> bool {
        if self.rights >> (2 * self.side + wing) & 1 == 0 {
            return false;
        }
        let Play {
            from: king,
            to: rook,
            ..
        } = homes.castling(self.side, wing);
        let path = |from: u8, file: u8| {
            let to = from & 56 | file;
            (u64::MAX << from.min(to)) & (u64::MAX >> (63 - from.max(to)))
        };
        let (king_path, rook_path) = (path(king, [6, 2][wing]), path(rook, [5, 3][wing]));
        (king_path | rook_path) & solid & !(1 << king | 1 << rook) == 0 && king_path & guarded == 0
    }
}
