use rust_hdl::prelude::*;

/// The last LUT before a register, steered by a signal that comes too late for any other.
///
/// Synthesis takes carry chains to be quicker than they are, and would bury such a signal under
/// other logic to save area. So the yosys script keeps each block named `late` whole.
#[derive(LogicBlock, Default)]
pub(crate) struct LateMux<T: Synth> {
    pub select: Signal<In, Bit>,
    /// Whether `select` counts in this cycle.
    pub enable: Signal<In, Bit>,
    pub selected: Signal<In, T>,
    pub otherwise: Signal<In, T>,
    pub result: Signal<Out, T>,
}

impl<T: Synth> Logic for LateMux<T> {
    #[hdl_gen]
    fn update(&mut self) {
        self.result.next = self.otherwise.val();
        if self.select.val() && self.enable.val() {
            self.result.next = self.selected.val();
        }
    }
}
