//! The words that program a core, and the lookups that the twin derives from them.

use cellchess_protocol::geometry::{HOPS, rank_set};
use cellchess_protocol::job::layout::{
    BONUS_TABLE, GAIN_TABLE, MAX_NEURONS, NEURONS_ADDRESS, PIECE_TABLE, ROW_ADDRESS, RULES_ADDRESS,
    WORTH_TABLE, piece_word, rules_word,
};
use cellchess_protocol::job::neurons::Row;
use cellchess_rules::Square;

use super::policy::PolicyTables;

/// Nine hops and five slides.
pub(super) const WAYS: usize = 14;

/// Which of a piece's two sets of ways is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Moving,
    Capturing,
}

/// The squares from which a piece of one kind reaches a given square.
#[derive(Clone, Copy, Default)]
pub(super) struct Origins {
    pub hopping: u64,
    /// On an empty board.
    pub sliding: u64,
}

/// The rules that belong to no one piece.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub checkmate: bool,
    pub crown: bool,
    pub race: bool,
    pub sandwich: bool,
    pub double_step: bool,
    /// Attacks alone tell where a royal may go and what answers a check.
    pub strict: bool,
    /// Each colour's far rank.
    pub goals: [u64; 2],
    pub chess_endings: bool,
}

pub(super) struct Tables {
    words: Box<[u16; 4096]>,
    /// The neurons' weights, by kind and square.
    rows: Box<[Row; 512]>,
    /// By colour, mode and way: the kinds that go that way, a bit for each.
    pub goers: [[[u8; WAYS]; 2]; 2],
    /// By colour, mode, square and kind.
    pub origins: Box<[[[[Origins; 6]; 64]; 2]; 2]>,
    pub between: Box<[[u64; 64]; 64]>,
    pub pawns: u8,
    pub royals: u8,
    pub mind_open_files: u8,
    pub policy: PolicyTables,
    stale: bool,
    policy_is_stale: bool,
}

impl Default for Tables {
    fn default() -> Self {
        Self {
            words: Box::new([0; 4096]),
            rows: Box::new([[[0; MAX_NEURONS]; 2]; 512]),
            goers: Default::default(),
            origins: Box::new([[[Default::default(); 64]; 2]; 2]),
            between: Box::new(std::array::from_fn(between)),
            pawns: 0,
            royals: 0,
            mind_open_files: 0,
            policy: PolicyTables::default(),
            stale: false,
            policy_is_stale: false,
        }
    }
}

impl Tables {
    pub fn write(&mut self, address: u16, word: u16, neurons: usize) {
        if address == ROW_ADDRESS {
            for neuron in 0..neurons {
                let weights = self.word(ROW_ADDRESS - 1 - neuron as u16).to_le_bytes();
                let row = &mut self.rows[usize::from(word) % 512];
                [row[0][neuron], row[1][neuron]] = weights.map(|weight| weight as i8);
            }
        }
        self.words[usize::from(address & 0xfff)] = word;
        self.stale |= (PIECE_TABLE..GAIN_TABLE).contains(&address);
        self.policy_is_stale = true;
    }

    /// Derives the lookups again if their words have changed.
    pub fn refresh(&mut self) {
        if std::mem::take(&mut self.policy_is_stale) {
            self.policy = PolicyTables::read(|address| self.word(address));
        }
        if !std::mem::take(&mut self.stale) {
            return;
        }
        [self.pawns, self.royals, self.mind_open_files] = [
            piece_word::PAWN,
            piece_word::ROYAL,
            piece_word::MINDS_OPEN_FILE,
        ]
        .map(|flag| self.kinds_with(0, piece_word::TRAITS, flag));
        for colour in 0..2 {
            for (mode, word) in [piece_word::MOVES, piece_word::CAPTURES]
                .into_iter()
                .enumerate()
            {
                self.goers[colour][mode] =
                    std::array::from_fn(|way| self.kinds_with(colour, word, 1 << way));
                for square in Square::all() {
                    self.origins[colour][mode][square.index()] = std::array::from_fn(|slot| {
                        origins(square, self.piece(colour, slot + 1, word))
                    });
                }
            }
        }
    }

    pub fn worth(&self, code: u8, square: u8) -> i32 {
        i32::from(self.word(WORTH_TABLE + 64 * u16::from(code) + u16::from(square)) & 0x7ff)
    }

    pub fn bonuses(&self, code: u8, square: u8) -> [u8; 4] {
        let address = BONUS_TABLE + 16 * u16::from(code) + 2 * u16::from(square / 8);
        ((u32::from(self.word(address)) | u32::from(self.word(address + 1)) << 16) & 0x3f3f_3f3f)
            .to_le_bytes()
    }

    pub fn promotions(&self, kind: u8) -> u8 {
        self.piece(0, kind.into(), piece_word::TRAITS) as u8 & 0x3f
    }

    pub fn gain(&self, victim: u8) -> u8 {
        self.word(GAIN_TABLE + u16::from(victim)) as u8
    }

    pub fn rules(&self) -> Rules {
        let has = |flag| self.word(RULES_ADDRESS) & flag != 0;
        Rules {
            checkmate: has(rules_word::CHECKMATE),
            crown: has(rules_word::CROWN),
            race: has(rules_word::FAR_RANK),
            sandwich: has(rules_word::SANDWICH),
            double_step: has(rules_word::DOUBLE_STEP),
            strict: has(rules_word::CHECKMATE) && !has(rules_word::SANDWICH),
            goals: [rank_set(self.far_rank()), rank_set(0)],
            chess_endings: has(rules_word::CHESS_ENDINGS),
        }
    }

    pub fn far_rank(&self) -> u8 {
        let has = |flag| self.word(RULES_ADDRESS) & flag != 0;
        match (has(rules_word::SIX_RANKS), has(rules_word::SEVEN_RANKS)) {
            (true, _) => 5,
            (_, true) => 6,
            _ => 7,
        }
    }

    pub fn neurons_count(&self) -> bool {
        self.word(NEURONS_ADDRESS) != 0
    }

    #[inline]
    pub fn row(&self, kind: u8, square: u8) -> &Row {
        &self.rows[64 * usize::from(kind & 7) + usize::from(square & 63)]
    }

    pub fn dearer_than(&self, victim: u8) -> u8 {
        (self.word(GAIN_TABLE + u16::from(victim)) >> 8) as u8
    }

    fn kinds_with(&self, colour: usize, word: u16, flag: u16) -> u8 {
        (0..6)
            .map(|slot| u8::from(self.piece(colour, slot + 1, word) & flag != 0) << slot)
            .sum()
    }

    fn piece(&self, colour: usize, kind: usize, word: u16) -> u16 {
        self.word(PIECE_TABLE + 4 * (8 * colour + kind) as u16 + word)
    }

    fn word(&self, address: u16) -> u16 {
        self.words[usize::from(address & 0xfff)]
    }
}

fn origins(target: Square, ways: u16) -> Origins {
    let mut origins = Origins::default();
    for (hop, (files, ranks)) in HOPS.into_iter().enumerate() {
        for files in [files, -files] {
            let mut line = ray(target, (-files, -ranks)).map(Square::bit).peekable();
            if ways >> hop & 1 == 1 {
                origins.hopping |= line.peek().unwrap_or(&0);
            }
            if hop < 5 && ways >> (HOPS.len() + hop) & 1 == 1 {
                origins.sliding |= line.sum::<u64>();
            }
        }
    }
    origins
}

fn between(from: usize) -> [u64; 64] {
    let mut between = [0; 64];
    for direction in cellchess_protocol::geometry::RAYS {
        let mut passed = 0;
        for square in ray(Square::from_index(from as u8), direction) {
            between[square.index()] = passed;
            passed |= square.bit();
        }
    }
    between
}

fn ray(from: Square, (files, ranks): (i8, i8)) -> impl Iterator<Item = Square> {
    std::iter::successors(from.offset(files, ranks), move |square| {
        square.offset(files, ranks)
    })
}
