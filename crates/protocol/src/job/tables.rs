use std::collections::BTreeMap;

use cellchess_rules::{
    Colour, Game, Kind, MoveMask, Piece, Situation, Square, TaperedWeights, Win,
};

use super::layout::{
    BONUS_BIAS, BONUS_TABLE, CHEAPER_TABLE, EMPTY, EVAL_UNIT, HOLE, MAX_BONUS, MAX_WORTH,
    NEURONS_ADDRESS, PIECE_TABLE, POLICY_TABLE, RULES_ADDRESS, VALUE_TABLE, WORTH_BIAS,
    WORTH_TABLE, piece_code, piece_word, rules_word,
};
use crate::Policy;

/// Words to write into every core's tables, in order of address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableImage {
    words: Vec<(u16, u16)>,
}

impl TableImage {
    /// How the pieces of `game` move. Every job needs these. Their values order the captures until an
    /// evaluation brings its own.
    pub fn rules(game: &Game) -> Self {
        let mut words = Vec::new();
        for piece in pieces() {
            let entry = PIECE_TABLE + 4 * u16::from(piece_code(Some(piece)));
            let rules = game.piece(piece.kind);
            let traits = kind_set(rules.promotes().iter().copied())
                | flag(rules.pawn(), piece_word::PAWN)
                | flag(rules.royal(), piece_word::ROYAL)
                | flag(
                    Situation::minds_open_file(rules),
                    piece_word::MINDS_OPEN_FILE,
                );
            words.extend([
                (
                    entry + piece_word::MOVES,
                    by_compass(rules.moves(), piece.colour),
                ),
                (
                    entry + piece_word::CAPTURES,
                    by_compass(rules.captures(), piece.colour),
                ),
                (entry + piece_word::TRAITS, traits),
                // A spare word, sent so that the table is one unbroken run.
                (entry + 3, 0),
            ]);
        }
        for code in [EMPTY, HOLE] {
            words.extend((0..4).map(|word| (PIECE_TABLE + 4 * u16::from(code) + word, 0)));
        }
        words.push((RULES_ADDRESS, rules_word(game)));
        let value = |kind: Kind| {
            (
                VALUE_TABLE + u16::from(kind.number()),
                game.piece(kind).value(),
            )
        };
        words.extend(kinds().map(value));
        words.sort_unstable();
        Self { words }
    }

    /// The evaluation. Jobs that search or evaluate need this. A core with a network takes only
    /// the worths, and leaves its neurons out.
    pub fn weights(blend: &TaperedWeights) -> Self {
        let mut words = Vec::new();
        for piece in pieces().map(Some).chain([None]) {
            let worth = |square| piece.map_or(0, |piece| blend.worth(piece, square));
            let bonus = |rank, situation| blend.bonus(piece, rank, situation);
            words.extend(leaf_words(piece_code(piece), worth, bonus));
        }
        words.extend(leaf_words(HOLE, |_| 0, |_, _| 0));
        Self::evaluation(words, &|kind| blend.material(kind), false)
    }

    /// The same for a [network](crate::network::Weights::writes), less its weights. Exchanges go by
    /// the `material` of each kind.
    pub fn for_network(material: impl Fn(Kind) -> i16) -> Self {
        Self::evaluation(Vec::new(), &material, true)
    }

    fn evaluation(
        mut words: Vec<(u16, u16)>,
        material: &dyn Fn(Kind) -> i16,
        has_neurons: bool,
    ) -> Self {
        let worth = |kind| i32::from(material(kind));
        for victim in kinds() {
            let cheaper = kinds().filter(|&it| 4 * worth(it) < 3 * worth(victim));
            let number = u16::from(victim.number());
            words.push((VALUE_TABLE + number, material(victim) as u16));
            words.push((CHEAPER_TABLE + number, kind_set(cheaper)));
        }
        words.push((NEURONS_ADDRESS, has_neurons.into()));
        Self { words }.with_policy(&Policy::DEFAULT)
    }

    /// This evaluation, searched by another policy than the default.
    pub fn with_policy(self, policy: &Policy) -> Self {
        let numbers = (POLICY_TABLE..).zip(policy.words());
        let words = BTreeMap::from_iter(self.words.into_iter().chain(numbers));
        Self {
            words: words.into_iter().collect(),
        }
    }

    /// Each address with its word.
    pub fn words(&self) -> &[(u16, u16)] {
        &self.words
    }
}

fn flag(set: bool, flag: u16) -> u16 {
    if set { flag } else { 0 }
}

fn rules_word(game: &Game) -> u16 {
    flag(game.win() == Win::Checkmate, rules_word::CHECKMATE)
        | flag(game.win() == Win::Crown, rules_word::CROWN)
        | flag(game.win() == Win::FarRank, rules_word::FAR_RANK)
        | flag(game.sandwich(), rules_word::SANDWICH)
        | flag(game.has_double_step(), rules_word::DOUBLE_STEP)
        | flag(game.size() == 6, rules_word::SIX_RANKS)
        | flag(game.size() == 7, rules_word::SEVEN_RANKS)
        | flag(game.is_chess(), rules_word::CHESS_ENDINGS)
}

fn kinds() -> impl Iterator<Item = Kind> {
    (1..=6).filter_map(Kind::new)
}

fn pieces() -> impl Iterator<Item = Piece> {
    Colour::ALL
        .into_iter()
        .flat_map(|colour| kinds().map(move |kind| Piece { colour, kind }))
}

fn kind_set(kinds: impl Iterator<Item = Kind>) -> u16 {
    kinds.fold(0, |set, kind| set | 1 << (kind.number() - 1))
}

/// Turns forward and back into north and south, and puts the leaps beside the steps.
pub fn by_compass(ways: MoveMask, colour: Colour) -> u16 {
    let run = |offset: u32, length: u32| {
        let run = ways.bits() >> offset & ((1 << length) - 1);
        match colour {
            Colour::White => run,
            Colour::Black => run.reverse_bits() >> (16 - length),
        }
    };
    run(0, 5) | run(10, 4) << 5 | run(5, 5) << 9
}

fn worth_words(code: u8, worth: impl Fn(Square) -> i16) -> impl Iterator<Item = (u16, u16)> {
    let word = move |square| worth(square).clamp(-MAX_WORTH, MAX_WORTH) / EVAL_UNIT + WORTH_BIAS;
    (WORTH_TABLE + 64 * u16::from(code)..).zip(Square::all().map(move |square| word(square) as u16))
}

fn leaf_words(
    code: u8,
    worth: impl Fn(Square) -> i16,
    bonus: impl Fn(u8, Situation) -> i16,
) -> Vec<(u16, u16)> {
    let mut words = Vec::from_iter(worth_words(code, worth));
    for rank in 0..8 {
        let address = BONUS_TABLE + 16 * u16::from(code) + 2 * u16::from(rank);
        let [a, b, c, d] = Situation::ALL.map(|situation| {
            (bonus(rank, situation).clamp(-MAX_BONUS, MAX_BONUS) / EVAL_UNIT + BONUS_BIAS) as u8
        });
        words.extend([
            (address, u16::from_le_bytes([a, b])),
            (address + 1, u16::from_le_bytes([c, d])),
        ]);
    }
    words
}
