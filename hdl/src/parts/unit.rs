//! A wrapper for large blocks, which changes nothing in the Verilog.

use std::ops::{Deref, DerefMut};

use cellchess_protocol::Size;
use rust_hdl::core::atom::{Atom, AtomKind};
use rust_hdl::prelude::*;

use super::OfSize;

/// rust-hdl's simulator updates every block until the last has settled. This one rests once it has,
/// until an input changes. It is in a box too, so that building the whole design fits a thread's stack.
#[derive(Default)]
pub(crate) struct Unit<B> {
    block: Box<B>,
    rests: bool,
}

pub(crate) trait Inputs {
    const COUNT: usize;

    fn have_changed(&self) -> bool;
}

/// Implements that from a list of all a block's inputs.
macro_rules! inputs {
    ($([$($generics:tt)*])? for $block:ty: $($($port:ident).+),+) => {
        impl<$($($generics)*)?> $crate::parts::Inputs for $block {
            const COUNT: usize = [$(stringify!($($port).+)),+].len();

            fn have_changed(&self) -> bool {
                $(self.$($port).+.next != self.$($port).+.val())||+
            }
        }
    };
}
pub(crate) use inputs;

impl<B: OfSize> OfSize for Unit<B> {
    fn of(size: Size) -> Self {
        B::of(size).into()
    }
}

impl<B> From<B> for Unit<B> {
    fn from(block: B) -> Self {
        Self {
            block: block.into(),
            rests: false,
        }
    }
}

impl<B> Deref for Unit<B> {
    type Target = B;

    fn deref(&self) -> &B {
        &self.block
    }
}

impl<B> DerefMut for Unit<B> {
    fn deref_mut(&mut self) -> &mut B {
        &mut self.block
    }
}

impl<B> Logic for Unit<B> {
    fn update(&mut self) {}
}

impl<B: Block + Inputs> Block for Unit<B> {
    fn connect_all(&mut self) {
        self.block.connect_all();
        let mut census = Census::default();
        self.block.accept("", &mut census);
        assert_eq!(
            census.inputs,
            B::COUNT,
            "the inputs of {}",
            std::any::type_name::<B>()
        );
    }

    fn update_all(&mut self) {
        if !self.rests || self.block.have_changed() {
            self.block.update_all();
            self.rests = !self.block.has_changed();
        }
    }

    fn has_changed(&self) -> bool {
        !self.rests
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        self.block.accept(name, probe);
    }
}

/// Counts a block's own inputs, since one that its list lacked would not wake it.
#[derive(Default)]
struct Census {
    depth: usize,
    inputs: usize,
}

impl Probe for Census {
    fn visit_start_scope(&mut self, _: &str, _: &dyn Block) {
        self.depth += 1;
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        self.depth -= 1;
    }

    fn visit_atom(&mut self, _: &str, signal: &dyn Atom) {
        self.inputs += usize::from(self.depth == 1 && signal.kind() == AtomKind::InputParameter);
    }
}
