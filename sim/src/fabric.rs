use crate::SimError;

/// A fabric in software, which speaks the wire format just as a board does.
///
/// It has no thread of its own: it runs only inside [`advance`](Self::advance),
/// so it costs nothing while idle and always answers the same bytes the same way.
pub trait SimulatedFabric: Send {
    /// Puts bytes from the host on the line.
    fn send(&mut self, bytes: &[u8]);

    /// Runs for a moment, a few milliseconds at most where it can, and appends
    /// what the fabric sends to `replies`.
    fn advance(&mut self, replies: &mut Vec<u8>) -> Result<Activity, SimError>;
}

/// Whether a fabric would do more if it ran on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// It has work left.
    Busy,
    /// Nothing will happen until the host sends something.
    Idle,
}
