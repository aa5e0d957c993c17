use cellchess_rules::{Colour, Kind, Position, Score, Square, Wing};

use super::features::Features;
use super::key::{key_of, rights};
use super::layout::{
    BOARD_BYTES, Field, HOLE, LOOK_BACK, MAX_BUDGET, MAX_JOB_BYTES, MOVES_PER_REPORT, header,
    piece_code, score_code,
};
use crate::Generation;
use crate::second::layout::{MAX_EARLIER_KEYS, header as second};

/// The fields that differ between the two cores' headers only in where they lie.
const COMMON_FIELDS: [(Field, Field); 13] = [
    (header::COUNTS, second::COUNTS),
    (header::LISTS, second::LISTS),
    (header::BLACK_TO_MOVE, second::BLACK_TO_MOVE),
    (header::ALPHA, second::ALPHA),
    (header::BELOW_BETA, second::BELOW_BETA),
    (header::CLOCK, second::CLOCK),
    (header::EN_PASSANT, second::EN_PASSANT),
    (header::EN_PASSANT_FILE, second::EN_PASSANT_FILE),
    (header::RIGHTS, second::RIGHTS),
    (header::HOME_FILES, second::HOME_FILES),
    (header::MARKS, second::MARKS),
    (header::VARIATION, second::VARIATION),
    (header::ASPIRES, second::ASPIRES),
];

/// One question for a search core. A depth or budget past its limit is lowered to the limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    header: u128,
    board: [u8; BOARD_BYTES],
    marks: u64,
    /// Latest first, and 0 for a position that would be no draw.
    earlier_keys: Vec<u32>,
    /// These three have more room in the second core's header than in the first's.
    depth: u8,
    budget: u32,
    features: Features,
    /// Refinements that would mislead the first core in this game or position.
    unsound: Features,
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
            .with(header::NARROW, (alpha == below_beta).into())
            .features(Features::ALL)
            .budget(u32::MAX)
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
        // A key's place says how many plies back it lies, so the others leave a blank.
        let key = |position| if draws(position) { key_of(position) } else { 0 };
        let latest_first = earlier.into_iter().rev();
        self.earlier_keys = latest_first.take(could_repeat).map(key).collect();
        self
    }

    /// Searches only the root's moves to `squares`, as the late ones after `tried` others, and does
    /// not castle. The position must have no yellow square.
    ///
    /// With a null window, `on_pv` still reduces and prunes as a wide one would.
    pub fn share(mut self, squares: u64, tried: usize, on_pv: bool) -> Self {
        self.marks = !squares;
        let narrow = header::NARROW.get(self.header) & u32::from(!on_pv);
        self.with(header::MARKS, 1)
            .with(header::TRIED, tried.clamp(1, 15) as u32)
            .with(header::NARROW, narrow)
    }

    /// Asks for the principal variation, as the report's [moves](super::Report::moves).
    pub fn with_variation(self) -> Self {
        self.with(header::VARIATION, 1)
    }

    /// Leaves the window to the core, which aims at the score of its last such job.
    pub fn aspiring(self) -> Self {
        self.with(header::ASPIRES, 1).with(header::NARROW, 0)
    }

    /// Gives up rather than make more than `nodes` nodes.
    pub fn budget(self, nodes: u32) -> Self {
        Self {
            budget: nodes,
            ..self
        }
    }

    /// The same to another depth.
    pub fn depth(self, plies: u8) -> Self {
        Self {
            depth: plies,
            ..self
        }
    }

    /// Chooses the refinements of a search; it has them all by default.
    pub fn features(self, features: Features) -> Self {
        Self { features, ..self }
    }

    /// The bytes that the first core reads.
    pub fn encode(&self) -> Vec<u8> {
        self.encode_for(Generation::First)
    }

    /// The bytes that a core of either generation reads.
    pub fn encode_for(&self, generation: Generation) -> Vec<u8> {
        let depth = self.depth.min(generation.most_depth()).into();
        let budget = self.budget.min(generation.most_nodes());
        let keys = self.earlier_keys.iter();
        let (header, fields, keys) = match generation {
            Generation::First => (
                self.header,
                [header::DEPTH, header::BUDGET, header::FEATURES],
                Vec::from_iter(keys.take(LOOK_BACK)),
            ),
            Generation::Second => (
                (COMMON_FIELDS.iter())
                    .fold(0, |new, (from, to)| to.set(new, from.get(self.header))),
                [second::DEPTH, second::BUDGET, second::FEATURES],
                Vec::from_iter(keys.filter(|&&key| key != 0).take(MAX_EARLIER_KEYS)),
            ),
        };
        let features = match generation {
            Generation::First => self.features.without(self.unsound),
            Generation::Second => self.features,
        };
        let values = fields
            .into_iter()
            .zip([depth, budget, features.bits().into()]);
        let fields = values.fold(header, |header, (field, value)| field.set(header, value));

        let mut bytes = Vec::with_capacity(MAX_JOB_BYTES);
        bytes.extend(&fields.to_le_bytes()[..header::BYTES]);
        bytes.extend(self.board);
        if header::MARKS.get(self.header) == 1 {
            bytes.extend(self.marks.to_le_bytes());
        }
        bytes.extend(keys.into_iter().flat_map(|key| key.to_le_bytes()));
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
            marks: yellow,
            earlier_keys: Vec::new(),
            depth: 0,
            budget: MAX_BUDGET,
            features: Features::NONE,
            unsound: Features::ALL.without(Features::ALL.sound_in(position)),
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
        .with(header::MARKS, (yellow != 0).into())
        // Only a wide window makes a core search a move twice, which a count must not.
        .with(header::NARROW, 1)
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
