use std::ops::{Deref, DerefMut};

use rust_hdl::prelude::*;

/// An array of blocks or signals. Unlike Rust's own, it has a default at any length.
pub(crate) struct Row<B, const N: usize>(Box<[B; N]>);

impl<B: Default, const N: usize> Default for Row<B, N> {
    fn default() -> Self {
        // Built on the heap, since 64 cells would strain a thread's stack.
        let blocks: Box<[B]> = (0..N).map(|_| B::default()).collect();
        Self(blocks.try_into().ok().expect("there are N of them"))
    }
}

impl<B, const N: usize> Deref for Row<B, N> {
    type Target = [B; N];

    fn deref(&self) -> &[B; N] {
        &self.0
    }
}

impl<B, const N: usize> DerefMut for Row<B, N> {
    fn deref_mut(&mut self) -> &mut [B; N] {
        &mut self.0
    }
}

impl<B, const N: usize> Logic for Row<B, N> {
    fn update(&mut self) {}
}

impl<B: Block, const N: usize> Block for Row<B, N> {
    fn connect_all(&mut self) {
        self.0.connect_all();
    }

    fn update_all(&mut self) {
        self.0.update_all();
    }

    fn has_changed(&self) -> bool {
        self.0.has_changed()
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        self.0.accept(name, probe);
    }
}
