use rust_hdl::prelude::*;

use super::Row;

/// Carries a value beside a pipeline of so many `CYCLES`, which is at least one.
#[derive(LogicBlock, Default)]
pub(crate) struct Delay<T: Synth, const CYCLES: usize> {
    pub clock: Signal<In, Clock>,
    pub inlet: Signal<In, T>,
    pub outlet: Signal<Out, T>,

    stages: Row<DFF<T>, CYCLES>,
}

impl<T: Synth, const CYCLES: usize> Logic for Delay<T, CYCLES> {
    #[hdl_gen]
    fn update(&mut self) {
        self.outlet.next = self.inlet.val();
        for i in 0..CYCLES {
            self.stages[i].clock.next = self.clock.val();
            self.stages[i].d.next = self.outlet.val();
            self.outlet.next = self.stages[i].q.val();
        }
    }
}
