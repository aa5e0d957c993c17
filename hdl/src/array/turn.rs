use rust_hdl::prelude::*;

use super::signals::Ways;

/// The same ways southward, as Black goes, or as a man listens for the squares that it could go to.
#[derive(LogicBlock, Default)]
pub(crate) struct Turn {
    pub ways: Signal<In, Ways>,
    pub turned: Signal<Out, Ways>,
}

impl Logic for Turn {
    #[hdl_gen]
    fn update(&mut self) {
        // Steps, leaps and slides each run from north to south, so each is reversed.
        self.turned.next = 0.into();
        for way in 0..5 {
            self.turned.next = self
                .turned
                .val()
                .replace_bit(way, self.ways.val().get_bit(4 - way))
                .replace_bit(9 + way, self.ways.val().get_bit(13 - way));
        }
        for way in 5..9 {
            self.turned.next = self
                .turned
                .val()
                .replace_bit(way, self.ways.val().get_bit(13 - way));
        }
    }
}
