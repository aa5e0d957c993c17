use rust_hdl::prelude::*;

/// Holds the reset from power-up until the clock has been good for 64 cycles on end.
///
/// Flip-flops power up at zero, so each is named for what zero does not mean.
#[derive(LogicBlock, Default)]
pub(super) struct ResetAfterLock {
    pub clock: Signal<In, Clock>,
    /// May change at any time.
    pub locked: Signal<In, Bit>,
    pub reset: Signal<Out, Bit>,

    synchroniser: BitSynchronizer,
    good_cycles: DFF<Bits<6>>,
    running: DFF<Bit>,
}

impl Logic for ResetAfterLock {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, good_cycles, running);
        clock!(self, clock, synchroniser);
        self.synchroniser.sig_in.next = self.locked.val();
        if !self.synchroniser.sig_out.val() {
            self.good_cycles.d.next = 0.into();
            self.running.d.next = false;
        } else if self.good_cycles.q.val().all() {
            self.running.d.next = true;
        } else {
            self.good_cycles.d.next = self.good_cycles.q.val() + 1;
        }
        self.reset.next = !self.running.q.val();
    }
}
