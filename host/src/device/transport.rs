use std::time::Duration;

use cellchess_protocol::timing::Timing;

use super::DeviceError;

/// How long a board may leave every poll unanswered. Users are told within ten seconds.
const PATIENCE: Duration = Duration::from_secs(6);

/// A stream of bytes to a fabric and back: a serial port, a USB pipe or a simulation.
///
/// It may drop, damage, add and delay bytes, as long as it does not reorder them.
pub trait Transport: Send {
    /// Sends `bytes`. It must not block for long: what does not fit may be dropped.
    fn send(&mut self, bytes: &[u8]) -> Result<(), DeviceError>;

    /// Appends the bytes that have come, waiting for the first of them until `timeout`.
    fn receive(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> Result<(), DeviceError>;

    /// The silence after which the fabric counts as lost. `None` suits a simulation,
    /// which may be slow but cannot vanish unnoticed.
    fn patience(&self) -> Option<Duration> {
        Some(PATIENCE)
    }

    /// Its speed in bits a second, at ten bits a byte. Projected times count it.
    fn baud(&self) -> u32 {
        Timing::ULX3S.baud
    }

    /// Changes that speed if it can, and says whether it did. The host tries each that a board may have.
    fn set_baud(&mut self, _baud: u32) -> bool {
        false
    }
}
