//! Reads signals by their paths, such as `sequencer.step.make`.

use std::collections::{HashMap, HashSet};

use cellchess_hdl::evaluation::probe_points::CHOICES;
use rust_hdl::core::atom::{Atom, AtomKind};
use rust_hdl::prelude::*;

use crate::SimError;

/// A plain signal, or one field of a struct.
pub(super) struct Wire {
    pub path: String,
    pub bits: usize,
    pub value: u128,
}

/// Some of a design's wires, with their values when it last read them.
#[derive(Default)]
pub(super) struct Tap {
    pub wires: Vec<Wire>,
    by_path: HashMap<String, usize>,
    /// By the id of a signal, the first of its wires.
    by_signal: HashMap<usize, usize>,
}

impl Tap {
    /// Taps each signal that `wants` accepts, given its path and whether it is an output.
    pub fn new(design: &dyn Block, wants: &dyn Fn(&str, bool) -> bool) -> Self {
        let mut finder = Finder {
            tap: Self::default(),
            scopes: Vec::new(),
            seen: HashSet::new(),
            wants,
        };
        design.accept("", &mut finder);
        finder.tap
    }

    pub fn read(&mut self, design: &dyn Block) {
        design.accept("", self);
    }

    pub fn get(&self, path: &str) -> Result<u64, SimError> {
        let index = self
            .by_path
            .get(path)
            .ok_or_else(|| SimError::NoSuchPort(path.into()))?;
        Ok(self.wires[*index].value as u64)
    }

    /// The name of the field that is set in a one-hot struct.
    pub fn hot(&self, path: &str) -> Option<&str> {
        let set = self.wires.iter().filter(|wire| wire.value != 0);
        set.into_iter()
            .find_map(|wire| wire.path.strip_prefix(path)?.strip_prefix('.'))
    }

    fn add(&mut self, path: String, shape: &TypeDescriptor) {
        let bits = match &shape.kind {
            TypeKind::Composite(fields) => {
                for field in fields {
                    self.add(format!("{path}.{}", field.fieldname), &field.kind);
                }
                return;
            }
            TypeKind::Bits(bits) | TypeKind::Signed(bits) => *bits,
            TypeKind::Enum(states) => clog2(states.len()).max(1),
        };
        self.by_path.insert(path.clone(), self.wires.len());
        self.wires.push(Wire {
            path,
            bits,
            value: 0,
        });
    }

    /// Stores `value` from the wire at `index` on, and gives the index after it.
    fn store(&mut self, index: usize, value: &VCDValue, signal: &dyn Atom) -> usize {
        let bit = |level: &vcd::Value| u128::from(*level == vcd::Value::V1);
        self.wires[index].value = match value {
            VCDValue::Composite(fields) => {
                return (fields.iter())
                    .fold(index, |index, field| self.store(index, field, signal));
            }
            VCDValue::Single(level) => bit(level),
            VCDValue::Vector(levels) => levels.iter().fold(0, |all, level| all << 1 | bit(level)),
            VCDValue::String(state) => number_of(state, &signal.descriptor()).unwrap_or(0) as u128,
        };
        index + 1
    }
}

/// The number of an enum's state, wherever in `shape` that enum is.
fn number_of(state: &str, shape: &TypeDescriptor) -> Option<usize> {
    match &shape.kind {
        TypeKind::Enum(states) => states
            .iter()
            .position(|it| it.rsplit(':').next() == Some(state)),
        TypeKind::Composite(fields) => fields.iter().find_map(|it| number_of(state, &it.kind)),
        _ => None,
    }
}

impl Probe for Tap {
    fn visit_atom(&mut self, _: &str, signal: &dyn Atom) {
        if let Some(&first) = self.by_signal.get(&signal.id()) {
            self.store(first, &signal.vcd(), signal);
        }
    }
}

struct Finder<'a> {
    tap: Tap,
    scopes: Vec<String>,
    /// An evaluator's ports have the paths of those around it, and the same values.
    seen: HashSet<String>,
    wants: &'a dyn Fn(&str, bool) -> bool,
}

impl Probe for Finder<'_> {
    fn visit_start_scope(&mut self, name: &str, _: &dyn Block) {
        self.scopes.push(name.into());
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        self.scopes.pop();
    }

    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        let scopes = self.scopes[1..].iter().map(String::as_str);
        let scopes = scopes.filter(|scope| !CHOICES.contains(scope));
        let path = Vec::from_iter(scopes.chain([name])).join(".");
        let kind = signal.kind();
        // The leaves show a row of weights in pieces. The whole is too wide for a wire.
        let is_too_wide = matches!(signal.descriptor().kind, TypeKind::Bits(129..));
        if kind != AtomKind::Constant
            && !is_too_wide
            && (self.wants)(&path, kind == AtomKind::OutputParameter)
            && self.seen.insert(path.clone())
        {
            self.tap.by_signal.insert(signal.id(), self.tap.wires.len());
            self.tap.add(path, &signal.descriptor());
        }
    }
}
