//! A job's bytes, and a report's.

use cellchess_protocol::job::Features;
use cellchess_protocol::job::layout::{BOARD_BYTES, Field, header, score_code, score_of, trailer};
use cellchess_protocol::timing::Time;

use super::array::{Array, Board, Move, Rules};
use super::events::Events;

pub(super) enum Question {
    Search,
    Evaluate,
    Perft,
    /// The legal moves, after so many.
    Moves(usize),
}

pub(super) struct Job<'a> {
    pub question: Question,
    pub array: Array<'a>,
    pub board: Board,
    /// The low bits of the keys of earlier positions that would be a draw.
    pub earlier_keys: Vec<u32>,
    pub depth: i32,
    /// None leaves it to the search.
    pub window: Option<(i32, i32)>,
    pub features: Features,
    pub budget: u32,
    pub wants_variation: bool,
}

impl<'a> Job<'a> {
    pub fn decode(bytes: &[u8], rules: &'a Rules) -> Self {
        let mut bytes = bytes.iter().copied();
        let mut number = |length: usize| {
            let low_first = bytes.by_ref().take(length).zip((0..).step_by(8));
            low_first.fold(0, |number, (byte, shift)| {
                number | u128::from(byte) << shift
            })
        };
        let fields = number(header::BYTES);
        let (get, is_set) = (|it: Field| it.get(fields), |it: Field| it.get(fields) == 1);
        let pairs: [u8; BOARD_BYTES] = std::array::from_fn(|_| number(1) as u8);
        let yellow = if is_set(header::HAS_YELLOW) {
            number(8) as u64
        } else {
            0
        };
        let keys = Vec::from_iter(bytes);

        let mut board = Board::default();
        for square in 0..64 {
            let code = pairs[usize::from(square / 2)] >> (square % 2 * 4) & 15;
            board.put(square, code, rules);
        }
        board.side = get(header::BLACK_TO_MOVE) as usize;
        board.clock = get(header::CLOCK) as u8;
        board.rights = get(header::RIGHTS) as u8;
        let passed = get(header::EN_PASSANT_FILE) + [40, 16][board.side];
        board.passed = u64::from(is_set(header::EN_PASSANT)) << passed;

        let score = |field| i32::from(score_of(get(field) as u16).get());
        Self {
            question: match (is_set(header::COUNTS), is_set(header::LISTS)) {
                (false, false) => Question::Search,
                (false, true) => Question::Evaluate,
                (true, false) => Question::Perft,
                (true, true) => Question::Moves(get(header::ALPHA) as usize),
            },
            array: Array::new(rules, yellow, get(header::HOME_FILES)),
            board,
            earlier_keys: (keys.as_chunks().0.iter().copied().map(u32::from_le_bytes)).collect(),
            depth: get(header::DEPTH) as i32,
            window: (!is_set(header::ASPIRES))
                .then(|| (score(header::ALPHA), score(header::BELOW_BETA) + 1)),
            features: Features::from_bits_retain(get(header::FEATURES) as u8),
            budget: get(header::BUDGET),
            wants_variation: is_set(header::VARIATION),
        }
    }
}

/// Why a job ends early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    OverBudget,
    Aborted,
}

#[derive(Default)]
pub(super) struct Report {
    pub stop: Option<Stop>,
    pub score: i32,
    pub best: Move,
    pub nodes: u32,
    pub leaves: u32,
    pub items: Vec<u16>,
    pub events: Events,
}

impl Report {
    pub fn encode(&self, cycles: Time) -> Vec<u8> {
        let fields = [
            (
                trailer::OVER_BUDGET,
                (self.stop == Some(Stop::OverBudget)).into(),
            ),
            (trailer::ABORTED, (self.stop == Some(Stop::Aborted)).into()),
            (trailer::SCORE, score_code(self.score as i16).into()),
            (trailer::BEST, self.best.0.into()),
            (trailer::NODES, self.nodes),
            (trailer::LEAVES, self.leaves),
        ];
        let last = u128::from(cycles) << trailer::CYCLES.offset;
        let record = (fields.into_iter()).fold(last, |record, (it, value)| it.set(record, value));
        let items = self.items.iter().flat_map(|item| item.to_le_bytes());
        items.chain(record.to_le_bytes()).collect()
    }
}
