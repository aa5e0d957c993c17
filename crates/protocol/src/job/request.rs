use cellchess_rules::{Colour, Kind, Position, Score, Square, Wing};

use super::features::Features;
use super::key::{key_of, rights};
use super::layout::{
    BOARD_BYTES, Field, HOLE, MAX_BUDGET, MAX_DEPTH, MAX_EARLIER_KEYS, MAX_JOB_BYTES,
    MOVES_PER_REPORT, header, piece_code, score_code,
};

/// One question for a search core. A depth or budget past its limit is lowered to the limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    header: u128,
    board: [u8; BOARD_BYTES],
    yellow: u64,
    earlier_keys: Vec<u32>,
}

impl Job {
    /// Lists the legal moves in the array's order, after the first `skip`.
    ///
    /// The report is over budget if more than [`MOVES_PER_REPORT`] were left.
    pub fn moves(position: &Position, skip: u16) -> Self {
        Self::perft(position, 1)
            .with(header::LISTS, 1)
            .with(header::ALPHA, skip.into())
            .budget(u32::from(skip) + MOVES_PER_REPORT as u32)
    }

    /// Reads the 64 leaves of the evaluation.
    pub fn evaluate(position: &Position) -> Self {
        Self::on(position).with(header::LISTS, 1)
    }

    /// Counts the positions `depth` plies ahead.
    pub fn perft(position: &Position, depth: u8) -> Self {
        Self::on(position).with(header::COUNTS, 1).depth(depth)
    }

    /// Searches `depth` plies and then captures, within the window from `alpha` to `beta`.
    pub fn search(position: &Position, depth: u8, alpha: Score, beta: Score) -> Self {
        let alpha = alpha
            .get()
            .clamp(-Score::INFINITE.get(), Score::INFINITE.get() - 1);
        let below_beta = beta.get().clamp(alpha + 1, Score::INFINITE.get()) - 1;
        Self::on(position)
            .depth(depth)
            .with(header::ALPHA, score_code(alpha).into())
            .with(header::BELOW_BETA, score_code(below_beta).into())
            .features(Features::ALL)
    }

    /// Gives the positions that came before, oldest first, so that repeating one is a draw.
    pub fn after(self, earlier: &[Position]) -> Self {
        self.after_only(earlier, |_| true)
    }

    /// The same, where repeating one is a draw only if it `draws`.
    pub fn after_only<'a>(
        mut self,
        earlier: impl IntoIterator<Item = &'a Position, IntoIter: DoubleEndedIterator>,
        draws: impl Fn(&Position) -> bool,
    ) -> Self {
        let could_repeat = header::CLOCK.get(self.header) as usize;
        let latest_first = earlier.into_iter().rev().take(could_repeat);
        let keys = latest_first.filter(|it| draws(it)).map(key_of);
        self.earlier_keys = keys.take(MAX_EARLIER_KEYS).collect();
        self
    }

    /// Asks for the principal variation, as the report's [moves](super::Report::moves).
    pub fn with_variation(self) -> Self {
        self.with(header::VARIATION, 1)
    }

    /// Leaves the window to the core, which aims at the score of its last such job.
    pub fn aspiring(self) -> Self {
        self.with(header::ASPIRES, 1)
    }

    /// Gives up rather than make more than `nodes` nodes.
    pub fn budget(self, nodes: u32) -> Self {
        self.with(header::BUDGET, nodes.min(MAX_BUDGET))
    }

    /// The same to another depth.
    pub fn depth(self, plies: u8) -> Self {
        self.with(header::DEPTH, plies.min(MAX_DEPTH).into())
    }

    /// Chooses the refinements of a search; it has them all by default.
    pub fn features(self, features: Features) -> Self {
        self.with(header::FEATURES, features.bits().into())
    }

    /// The bytes that a core reads.
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(MAX_JOB_BYTES);
        bytes.extend(&self.header.to_le_bytes()[..header::BYTES]);
        bytes.extend(self.board);
        if self.yellow != 0 {
            bytes.extend(self.yellow.to_le_bytes());
        }
        bytes.extend(self.earlier_keys.iter().flat_map(|key| key.to_le_bytes()));
        bytes
    }

    fn on(position: &Position) -> Self {
        let (game, yellow) = (position.game(), position.yellow());
        let code = |index: usize| match game.squares() >> index & 1 {
            0 => HOLE,
            _ => piece_code(position.piece_at(Square::from_index(index as u8))),
        };
        let job = Self {
            header: 0,
            board: std::array::from_fn(|pair| code(2 * pair) | code(2 * pair + 1) << 4),
            yellow,
            earlier_keys: Vec::new(),
        };
        let en_passant = position.en_passant();
        job.with(
            header::BLACK_TO_MOVE,
            (position.side_to_move() == Colour::Black).into(),
        )
        .with(header::CLOCK, u32::from(position.halfmove_clock()).min(100))
        .with(header::EN_PASSANT, en_passant.is_some().into())
        .with(
            header::EN_PASSANT_FILE,
            en_passant.map_or(0, Square::file).into(),
        )
        .with(header::RIGHTS, rights(position).into())
        .with(
            header::HOME_FILES,
            home_files(position, Colour::White) | home_files(position, Colour::Black) << 9,
        )
        .with(header::HAS_YELLOW, (yellow != 0).into())
        .budget(MAX_BUDGET)
    }

    fn with(mut self, field: Field, value: u32) -> Self {
        self.header = field.set(self.header, value);
        self
    }
}

/// The files of one side's king and castling rooks. They mean nothing without the right.
fn home_files(position: &Position, colour: Colour) -> u32 {
    let king = position.pieces(colour, Kind::KING).trailing_zeros() % 8;
    let rook = |wing| u32::from(position.castling_rook(colour, wing).map_or(0, Square::file));
    king | rook(Wing::King) << 3 | rook(Wing::Queen) << 6
}
