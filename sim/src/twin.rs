//! The fabric in plain, fast Rust.

use cellchess_protocol::Size;
pub use cellchess_protocol::timing::Timing;
use cellchess_twin::TwinLink;

use crate::{Activity, SimError, SimulatedFabric};

/// The whole fabric's twin. Its searches take turns on the caller's thread, so more of them behave like
/// a bigger chip, but are no faster. An engine puts them on threads for a search of wall time.
pub struct TwinFabric(TwinLink);

impl TwinFabric {
    /// A twin of this `size`, which stands for a board with this `timing`.
    ///
    /// # Panics
    /// Unless there are from 1 to [`MAX_CORES`](cellchess_hdl::link::wire::MAX_CORES) searches.
    pub fn new(size: Size, timing: Timing) -> Self {
        Self(TwinLink::new(size, timing))
    }
}

impl SimulatedFabric for TwinFabric {
    fn send(&mut self, bytes: &[u8]) {
        self.0.send(bytes);
    }

    fn advance(&mut self, replies: &mut Vec<u8>) -> Result<Activity, SimError> {
        self.0.advance(replies);
        let busy = self.0.is_busy();
        Ok(if busy { Activity::Busy } else { Activity::Idle })
    }
}
