//! The words that the host loads, and what the searches read from them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use cellchess_protocol::Evaluator;
use cellchess_protocol::job::layout::{
    FORGET_ADDRESS, GAIN_TABLE, NEURONS_ADDRESS, PIECE_TABLE, RULES_ADDRESS, TEMPO_ADDRESS,
    WORTH_TABLE,
};
use cellchess_protocol::second::Policy;
use cellchess_protocol::second::layout::{
    CHEAPER_TABLE, CHIP_TABLE_BITS, NETWORK_ADDRESS, NETWORK_PORT, POLICY_TABLE,
    TABLE_BITS_ADDRESS, VALUE_TABLE,
};
use cellchess_protocol::second::network::Weights;

use super::array::Rules;
use super::evaluation::Terms;
use super::memory::Memory;
use super::search::Reductions;

const ADDRESSES: usize = 1 << 12;

/// All that a job runs under.
#[derive(Clone)]
pub(super) struct Program {
    pub rules: Arc<Rules>,
    /// By kind: what it is worth in an exchange.
    pub values: [i32; 8],
    /// By kind: the much cheaper ones.
    pub cheaper: [u8; 8],
    pub terms: Arc<Terms>,
    /// It evaluates in place of the terms.
    pub network: Option<Arc<Weights>>,
    pub policy: Policy,
    pub reductions: Arc<Reductions>,
    pub memory: Arc<Memory>,
}

pub(super) struct Loader {
    evaluator: Evaluator,
    words: Vec<u16>,
    /// The words that `program` was read from, which is read again only where they have changed.
    read: Vec<u16>,
    is_stale: bool,
    /// A network on its way in.
    stream: Vec<u8>,
    network: Option<Arc<Weights>>,
    program: Program,
}

impl Loader {
    pub fn new(evaluator: Evaluator) -> Self {
        let mut words = vec![0; ADDRESSES];
        words[usize::from(TABLE_BITS_ADDRESS)] = CHIP_TABLE_BITS;
        for (word, number) in words[POLICY_TABLE.into()..].iter_mut().zip(Policy::NUMBERS) {
            *word = number.default as u16;
        }
        Self {
            evaluator,
            program: Program {
                rules: Rules::read(&words).into(),
                values: [0; 8],
                cheaper: [0; 8],
                terms: Terms::read(&words, evaluator).into(),
                network: None,
                policy: Policy::DEFAULT,
                reductions: Reductions::new(&Policy::DEFAULT).into(),
                memory: Memory::new(CHIP_TABLE_BITS).into(),
            },
            read: words.clone(),
            words,
            is_stale: false,
            stream: Vec::new(),
            network: None,
        }
    }

    pub fn write(&mut self, address: u16, word: u16) {
        self.is_stale = true;
        match address {
            FORGET_ADDRESS => self.program.memory.forget(),
            NETWORK_ADDRESS => self.stream.clear(),
            _ if NETWORK_PORT.contains(&address) => self.stream.extend(word.to_le_bytes()),
            _ => self.words[usize::from(address) % ADDRESSES] = word,
        }
    }

    pub fn program(&mut self) -> Program {
        if std::mem::take(&mut self.is_stale) {
            self.refresh();
        }
        self.program.clone()
    }

    fn refresh(&mut self) {
        let (words, program) = (&self.words, &mut self.program);
        let has_changed =
            |span: RangeInclusive<u16>| span.map(usize::from).any(|at| words[at] != self.read[at]);
        if has_changed(PIECE_TABLE..=GAIN_TABLE - 1) || has_changed(RULES_ADDRESS..=RULES_ADDRESS) {
            program.rules = Rules::read(words).into();
        }
        if has_changed(WORTH_TABLE..=TEMPO_ADDRESS) {
            program.terms = Terms::read(words, self.evaluator).into();
        }
        if has_changed(TABLE_BITS_ADDRESS..=TABLE_BITS_ADDRESS) {
            program.memory = Memory::new(words[usize::from(TABLE_BITS_ADDRESS)]).into();
        }
        let policy = Policy::from_words(&words[POLICY_TABLE.into()..]);
        if policy != program.policy {
            (program.policy, program.reductions) = (policy, Reductions::new(&policy).into());
        }
        program.values = std::array::from_fn(|kind| words[VALUE_TABLE as usize + kind].into());
        program.cheaper = std::array::from_fn(|kind| words[CHEAPER_TABLE as usize + kind] as u8);
        if !self.stream.is_empty() {
            self.network = Weights::from_bytes(&std::mem::take(&mut self.stream)).map(Arc::new);
        }
        program.network = (self.network.clone()).filter(|_| words[NEURONS_ADDRESS as usize] != 0);
        self.read.clone_from(words);
    }
}
