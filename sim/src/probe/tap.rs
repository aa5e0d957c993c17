//! Reads signals by their paths, such as `array.answer.set`.

use std::collections::{HashMap, HashSet};

use rust_hdl::core::atom::{Atom, AtomKind};
use rust_hdl::prelude::*;

use crate::SimError;

/// A plain signal, or one field of a struct.
pub(super) struct Wire {
    pub path: String,
    pub bits: usize,
    pub value: u128,
    /// An enum's, by value.
    states: Vec<String>,
}

impl Wire {
    /// The name of its value, if it is an enum.
    pub fn state(&self) -> Option<&str> {
        self.states.get(self.value as usize).map(String::as_str)
    }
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

    fn wire(&self, path: &str) -> Result<&Wire, SimError> {
        let index = self.by_path.get(path);
        Ok(&self.wires[*index.ok_or_else(|| SimError::NoSuchPort(path.into()))?])
    }

    pub fn get(&self, path: &str) -> Result<u64, SimError> {
        Ok(self.wire(path)?.value as u64)
    }

    /// Reads it as two's complement.
    pub fn signed(&self, path: &str) -> Result<i32, SimError> {
        let wire = self.wire(path)?;
        Ok((wire.value as i32) << (32 - wire.bits) >> (32 - wire.bits))
    }

    pub fn is_high(&self, path: &str) -> Result<bool, SimError> {
        Ok(self.get(path)? == 1)
    }

    pub fn state(&self, path: &str) -> Result<&str, SimError> {
        Ok(self.wire(path)?.state().unwrap_or_default())
    }

    fn add(&mut self, path: String, shape: &TypeDescriptor) {
        let name = |state: &String| state.rsplit(':').next().unwrap_or_default().to_owned();
        let (bits, states) = match &shape.kind {
            TypeKind::Composite(fields) => {
                for field in fields {
                    self.add(format!("{path}.{}", field.fieldname), &field.kind);
                }
                return;
            }
            TypeKind::Bits(bits) | TypeKind::Signed(bits) => (*bits, Vec::new()),
            TypeKind::Enum(states) => (
                clog2(states.len()).max(1),
                states.iter().map(name).collect(),
            ),
        };
        self.by_path.insert(path.clone(), self.wires.len());
        self.wires.push(Wire {
            path,
            bits,
            value: 0,
            states,
        });
    }

    /// Stores `value` from the wire at `index` on, and gives the index after it.
    fn store(&mut self, index: usize, value: &VCDValue) -> usize {
        let bit = |level: &vcd::Value| u128::from(*level == vcd::Value::V1);
        self.wires[index].value = match value {
            VCDValue::Composite(fields) => {
                return (fields.iter()).fold(index, |index, field| self.store(index, field));
            }
            VCDValue::Single(level) => bit(level),
            VCDValue::Vector(levels) => levels.iter().fold(0, |all, level| all << 1 | bit(level)),
            VCDValue::String(state) => {
                let mut states = self.wires[index].states.iter();
                states.position(|it| it == state).unwrap_or(0) as u128
            }
        };
        index + 1
    }
}

impl Probe for Tap {
    fn visit_atom(&mut self, _: &str, signal: &dyn Atom) {
        if let Some(&first) = self.by_signal.get(&signal.id()) {
            self.store(first, &signal.vcd());
        }
    }
}

struct Finder<'a> {
    tap: Tap,
    scopes: Vec<String>,
    /// The core's ports have the paths of those around it.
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
        // A part that only some fabrics have is the one member of a `Vec`.
        let scopes = self.scopes[1..]
            .iter()
            .filter_map(|scope| match scope.as_str() {
                "core" => None,
                "network$0" | "terms$0" => scope.strip_suffix("$0"),
                scope => Some(scope),
            });
        let path = Vec::from_iter(scopes.chain([name])).join(".");
        let kind = signal.kind();
        // Such a word is also there as the struct that it packs.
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
