//! Where the cycles go.

/// The hardware's steps, with the rare ones taken together.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Make,
    /// Survey, weigh and judge.
    Arrive,
    Choose,
    Unmake,
    Aim,
    Scan,
    CalledOff,
    SpecialMoves,
    /// For the network to read a captured piece's weights.
    Wait,
    /// For the shared table to answer a probe, or to take a store.
    Fetch,
    Retry,
    Port,
}

const NAMES: [&str; 12] = [
    "make",
    "survey, weigh, judge",
    "choose",
    "unmake",
    "aim",
    "scan",
    "make, called off",
    "complete, restore, pause",
    "wait for the network",
    "wait for the shared table",
    "retry",
    "job and report",
];

/// Cycles by the step that the hardware spends them in.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    cycles: [u64; NAMES.len()],
    total: u32,
    /// The search came to the last ply of the stack.
    pub filled_the_stack: bool,
}

impl Profile {
    /// Each step's name and cycles.
    pub fn steps(&self) -> impl Iterator<Item = (&'static str, u64)> {
        NAMES.into_iter().zip(self.cycles)
    }

    #[inline]
    pub(super) fn spend(&mut self, step: Step, cycles: u32) {
        self.cycles[step as usize] += u64::from(cycles);
        self.total = self.total.wrapping_add(cycles);
    }

    /// As a report has it.
    pub(super) fn total(&self) -> u32 {
        self.total
    }
}
