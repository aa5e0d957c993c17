//! The words that the host loads, and what the searches read from them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use cellchess_protocol::job::layout::{
    CHEAPER_TABLE, FORGET_ADDRESS, NETWORK_PORTS, NEURONS_ADDRESS, PIECE_TABLE, POLICY_TABLE,
    RULES_ADDRESS, TABLE_BITS_ADDRESS, VALUE_TABLE, WORTH_TABLE,
};
use cellchess_protocol::network::Weights;
use cellchess_protocol::network::port::Receiver;
use cellchess_protocol::{Evaluator, Policy, Size};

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
    size: Size,
    words: Vec<u16>,
    /// The words that `program` was read from, which is read again only where they have changed.
    read: Vec<u16>,
    is_stale: bool,
    receiver: Option<Receiver>,
    /// What that holds, unless a word has come since.
    network: Option<Arc<Weights>>,
    program: Program,
}

impl Loader {
    pub fn new(size: Size) -> Self {
        let evaluator = size.evaluator;
        let mut words = vec![0; ADDRESSES];
        words[usize::from(TABLE_BITS_ADDRESS)] = size.chip_table_bits();
        for (word, number) in words[POLICY_TABLE.into()..].iter_mut().zip(Policy::NUMBERS) {
            *word = number.default as u16;
        }
        Self {
            size,
            program: Program {
                rules: Rules::read(&words).into(),
                values: [0; 8],
                cheaper: [0; 8],
                terms: Terms::read(&words, evaluator).into(),
                network: None,
                policy: Policy::DEFAULT,
                reductions: Reductions::new(&Policy::DEFAULT).into(),
                memory: Memory::new(size, size.chip_table_bits()).into(),
            },
            read: words.clone(),
            words,
            is_stale: false,
            receiver: (evaluator != Evaluator::Terms).then(|| Receiver::new(evaluator.neurons())),
            network: None,
        }
    }

    pub fn write(&mut self, address: u16, word: u16) {
        self.is_stale = true;
        match address {
            FORGET_ADDRESS => self.program.memory.forget(word),
            _ if NETWORK_PORTS.contains(&address) => {
                self.network = None;
                self.receiver
                    .as_mut()
                    .and_then(|it| it.write(address, word));
            }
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
        if has_changed(PIECE_TABLE..=RULES_ADDRESS) {
            program.rules = Rules::read(words).into();
        }
        if has_changed(WORTH_TABLE..=PIECE_TABLE - 1) {
            program.terms = Terms::read(words, self.size.evaluator).into();
        }
        if has_changed(TABLE_BITS_ADDRESS..=TABLE_BITS_ADDRESS) {
            program.memory = Memory::new(self.size, words[usize::from(TABLE_BITS_ADDRESS)]).into();
        }
        let mut policy = Policy::from_words(&words[POLICY_TABLE.into()..]);
        if self.size.searches == 1 {
            policy.defer_depth = 0;
        }
        if policy != program.policy {
            (program.policy, program.reductions) = (policy, Reductions::new(&policy).into());
        }
        program.values = std::array::from_fn(|kind| words[VALUE_TABLE as usize + kind].into());
        program.cheaper = std::array::from_fn(|kind| words[CHEAPER_TABLE as usize + kind] as u8);
        let receiver = (self.receiver.as_ref()).filter(|_| words[NEURONS_ADDRESS as usize] != 0);
        program.network = receiver.map(|it| {
            let network = self
                .network
                .get_or_insert_with(|| it.weights.clone().into());
            network.clone()
        });
        self.read.clone_from(words);
    }
}
