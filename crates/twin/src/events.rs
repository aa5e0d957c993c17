//! What a search asks of the units. It only counts them, and knows nothing of time.

#[derive(Clone, Copy)]
pub(super) enum Event {
    /// A board is copied, a move is made on it, and it is evaluated.
    Make,
    /// The array passes over a board for its noisy moves, or for the table's. The noisy moves that are
    /// listed while a node is assessed do not count.
    List,
    QuietList,
    /// One of those moves is scored and sorted.
    ListedMove,
    /// The best of a list is asked for.
    Pick,
    /// One of its entries is looked at for that.
    Scan,
    /// An exchange is weighed, and the array looks for the next piece to capture in it.
    Exchange,
    Pass,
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
pub(super) struct Events([u64; Event::COUNT]);

impl Events {
    #[inline]
    pub fn of(&self, event: Event) -> u64 {
        self.0[event as usize]
    }

    #[inline]
    pub fn count(&mut self, event: Event, times: usize) {
        self.0[event as usize] += times as u64;
    }
}
