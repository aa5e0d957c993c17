//! What a search asks of the units. It only counts them, and knows nothing of time.

#[derive(Clone, Copy)]
pub(super) enum Event {
    /// A board is copied, a move is made on it, and the array finds its attacks.
    Make,
    /// The array passes over a board for its captures, or for its quiet moves.
    List,
    /// One of those moves is scored and sorted.
    ListedMove,
    /// The best of a list is asked for.
    Pick,
    /// The array looks for the next piece to capture in an exchange, or confirms a stored move.
    Pass,
    Evaluate,
    /// A row of weights is added to both accumulators, or taken from them.
    Row,
    /// A new node is assessed, and its entry looked for if the job uses the table.
    Probe,
    Store,
    /// A move's histories are changed.
    Learn,
}

impl Event {
    pub const COUNT: usize = Self::Learn as usize + 1;
}

#[derive(Clone, Default)]
pub(super) struct Events(pub [u64; Event::COUNT]);

impl Events {
    #[inline]
    pub fn count(&mut self, event: Event, times: usize) {
        self.0[event as usize] += times as u64;
    }
}
