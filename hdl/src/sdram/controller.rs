use cellchess_protocol::sdram::{BURST, CAS_LATENCY, FIRST_REFRESHES, READ_TO_WRITE, SdramTiming};
use rust_hdl::prelude::*;

use super::signals::{SdramPins, Word};
use crate::parts::{Delay, Fixed, Setting, Zero};

type Wait = Bits<20>;

/// Sequential bursts of four words.
const MODE: u64 = (CAS_LATENCY << 4 | BURST.ilog2()) as u64;
/// On this address pin, a 1 closes the row after a burst, or makes a precharge one of all banks.
const A10: u64 = 1 << 10;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Command {
    Nothing,
    Precharge,
    Refresh,
    SetMode,
    Activate,
}

/// Reads and writes 64 bits at a time, in their order, and keeps the chip refreshed.
///
/// A hash table's accesses fall anywhere, so no row is worth keeping open, and each closes its own. An
/// access to another bank need not wait for that. At 90 MHz:
///
/// ```text
/// cycle       0    1    2    3    4    5    6    7    8    9    10   11   12   13
/// bank 0      ACT       WRITE                                         ACT       WRITE
/// bank 1                          ACT       READ
/// data out              w0   w1   w2   w3                                       w0
/// data in                                                       w0   w1   w2   w3
/// ```
///
/// `pins` and `data_in` each pass through one more register, in the chip's I/O cells.
#[derive(LogicBlock, Default)]
pub(crate) struct SdramController {
    pub clock: Signal<In, Clock>,
    /// The clock is not steady yet. The chip is set up afresh once it is.
    pub reset: Signal<In, Bit>,

    /// An access holds still until it is `taken`.
    pub valid: Signal<In, Bit>,
    pub writes: Signal<In, Bit>,
    pub address: Signal<In, Bits<22>>,
    pub write_data: Signal<In, Bits<64>>,
    pub taken: Signal<Out, Bit>,
    /// For one cycle, `read_data` is whole.
    pub done: Signal<Out, Bit>,
    pub read_data: Signal<Out, Bits<64>>,

    pub pins: Signal<Out, SdramPins>,
    pub data_in: Signal<In, Word>,

    timer: DFF<Bits<16>>,
    powered: DFF<Bit>,
    /// The commands of setting the chip up that have gone.
    set_up_commands: DFF<Bits<4>>,
    running: DFF<Bit>,
    refresh_due: DFF<Bit>,
    command: DFF<Command>,
    /// Each wait is a run of ones that shifts out, so its lowest bit says whether it still lasts.
    bank_waits: [DFF<Wait>; 4],
    read_wait: DFF<Wait>,
    write_wait: DFF<Wait>,
    /// A one that shifts down to the cycle of the read or write.
    until_column: DFF<Wait>,
    words_out: DFF<Bits<48>>,
    drives: DFF<Bits<3>>,
    words_in: DFF<Bits<64>>,
    arriving: Delay<Bit, { (CAS_LATENCY + BURST + 2) as usize }>,

    bank: Signal<Local, Bits<2>>,
    is_bank_busy: Signal<Local, Bit>,
    is_any_busy: Signal<Local, Bit>,
    is_upkeep: Signal<Local, Bit>,
    activates: Signal<Local, Bit>,
    power_up: Setting<Bits<16>>,
    last_of_period: Setting<Bits<16>>,
    slot: Setting<Wait>,
    spacing: Setting<Wait>,
    turn_around: Setting<Wait>,
    row_to_column: Setting<Wait>,
    first_refreshes: Fixed<4, { FIRST_REFRESHES as u64 }>,
    mode: Fixed<13, MODE>,
    a10: Fixed<13, A10>,
    no_command: Zero<SdramPins>,
}

impl SdramController {
    pub fn new(timing: SdramTiming) -> Self {
        let wait = |cycles: u32| Setting::from(bits((1 << (cycles - 1)) - 1));
        Self {
            power_up: timing.power_up.min(u16::MAX.into()).to_bits().into(),
            last_of_period: (timing.refresh_period() - 1).to_bits().into(),
            slot: wait(timing.slot()),
            spacing: wait(timing.spacing()),
            turn_around: wait(READ_TO_WRITE.max(timing.spacing())),
            row_to_column: bits(1 << timing.row_to_column).into(),
            ..Self::default()
        }
    }
}

#[expect(clippy::nonminimal_bool, reason = "each line is one condition")]
impl Logic for SdramController {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            timer,
            powered,
            set_up_commands,
            running,
            refresh_due
        );
        clock!(self, clock, command, read_wait, write_wait, until_column);
        clock!(self, clock, words_out, drives, words_in, arriving);

        // 1. Choose the next command on rows. An address's lowest bit is the side to move, and so is a
        // poor choice of bank.
        self.bank.next = self.address.val().get_bits::<2>(1);
        self.is_bank_busy.next = false;
        self.is_any_busy.next = false;
        for i in 0..4 {
            self.is_any_busy.next = self.is_any_busy.val() || self.bank_waits[i].q.val().get_bit(0);
            if self.bank.val().index() == i {
                self.is_bank_busy.next = self.bank_waits[i].q.val().get_bit(0);
            }
        }
        self.is_upkeep.next = self.powered.q.val()
            && !self.is_any_busy.val()
            && (!self.running.q.val() || self.refresh_due.q.val());
        self.activates.next = self.valid.val()
            && self.running.q.val()
            && !self.refresh_due.q.val()
            && !self.is_bank_busy.val()
            && !self.read_wait.q.val().get_bit(0)
            && !(self.writes.val() && self.write_wait.q.val().get_bit(0));
        self.command.d.next = Command::Nothing;
        if self.activates.val() {
            self.command.d.next = Command::Activate;
        } else if self.is_upkeep.val() {
            self.command.d.next = Command::Refresh;
            self.refresh_due.d.next = false;
            if !self.running.q.val() {
                self.set_up_commands.d.next = self.set_up_commands.q.val() + 1;
                if !self.set_up_commands.q.val().any() {
                    self.command.d.next = Command::Precharge;
                } else if self.set_up_commands.q.val() > self.first_refreshes.val() {
                    self.command.d.next = Command::SetMode;
                    self.running.d.next = true;
                    self.refresh_due.d.next = true;
                }
            }
        }

        // 2. Start what must follow it.
        for i in 0..4 {
            self.bank_waits[i].clock.next = self.clock.val();
            self.bank_waits[i].d.next = self.bank_waits[i].q.val() >> 1;
            if self.is_upkeep.val() || self.activates.val() && self.bank.val().index() == i {
                self.bank_waits[i].d.next = self.slot.val();
            }
        }
        self.read_wait.d.next = self.read_wait.q.val() >> 1;
        self.write_wait.d.next = self.write_wait.q.val() >> 1;
        self.until_column.d.next = self.until_column.q.val() >> 1;
        if self.activates.val() {
            self.read_wait.d.next = self.spacing.val();
            self.until_column.d.next = self.row_to_column.val();
            if !self.writes.val() {
                self.write_wait.d.next = self.turn_around.val();
            }
        }

        // 3. One timer serves the wait at power-up, and then the refreshes.
        self.timer.d.next = self.timer.q.val() + 1;
        if !self.powered.q.val() {
            if self.timer.q.val() == self.power_up.val() {
                self.timer.d.next = 0.into();
                self.powered.d.next = true;
            }
        } else if self.timer.q.val() == self.last_of_period.val() {
            self.timer.d.next = 0.into();
            self.refresh_due.d.next = true;
        }
        if self.reset.val() {
            self.timer.d.next = 0.into();
            self.powered.d.next = false;
            self.set_up_commands.d.next = 0.into();
            self.running.d.next = false;
        }

        // 4. The commands.
        self.taken.next = self.until_column.q.val().get_bit(0);
        self.pins.next = self.no_command.val();
        self.pins.next.unmasked = self.running.q.val();
        self.pins.next.ras = self.command.q.val() != Command::Nothing;
        self.pins.next.cas =
            self.command.q.val() == Command::Refresh || self.command.q.val() == Command::SetMode;
        self.pins.next.we =
            self.command.q.val() == Command::Precharge || self.command.q.val() == Command::SetMode;
        if self.taken.val() {
            self.pins.next.cas = true;
            self.pins.next.we = self.writes.val();
            self.pins.next.bank = self.bank.val();
            self.pins.next.address = self.a10.val()
                | (bit_cast::<13, 6>(self.address.val().get_bits::<6>(3)) << 3)
                | (bit_cast::<13, 1>(self.address.val().get_bits::<1>(0)) << 2);
        } else if self.command.q.val() == Command::Activate {
            self.pins.next.bank = self.bank.val();
            self.pins.next.address = self.address.val().get_bits::<13>(9);
        } else if self.command.q.val() == Command::SetMode {
            self.pins.next.address = self.mode.val();
        } else {
            self.pins.next.address = self.a10.val();
        }

        // 5. The bursts.
        self.pins.next.drives = self.drives.q.val().get_bit(0);
        self.pins.next.data = self.words_out.q.val().get_bits::<16>(0);
        self.drives.d.next = self.drives.q.val() >> 1;
        self.words_out.d.next = self.words_out.q.val() >> 16;
        if self.taken.val() && self.writes.val() {
            self.pins.next.drives = true;
            self.pins.next.data = self.write_data.val().get_bits::<16>(0);
            self.drives.d.next = 7.into();
            self.words_out.d.next = self.write_data.val().get_bits::<48>(16);
        }
        self.words_in.d.next =
            (self.words_in.q.val() >> 16) | (bit_cast::<64, 16>(self.data_in.val()) << 48);
        self.arriving.inlet.next = self.taken.val() && !self.writes.val();
        self.read_data.next = self.words_in.q.val();
        self.done.next = self.arriving.outlet.val();
    }
}
