//! A board behind a serial port.

use std::io::{self, ErrorKind};
use std::time::Duration;

use cellchess_hdl::board::BAUD;
use serialport::{ClearBuffer, SerialPort};

use super::{DeviceError, Transport};

/// A port that takes nothing for this long is stuck, and the heartbeat will say so.
const WRITE_TIMEOUT: Duration = Duration::from_millis(20);

pub(super) struct SerialTransport {
    port: Box<dyn SerialPort>,
    name: String,
}

impl SerialTransport {
    pub fn open(name: &str) -> Result<Self, DeviceError> {
        let port = serialport::new(name, BAUD).open_native();
        let port = port.map_err(|error| explain(error, name.to_owned()))?;
        #[cfg(unix)]
        super::tty::never_block(&port);
        #[cfg(target_os = "linux")]
        super::tty::ask_for_low_latency(&port);
        // The handshake would skip what an earlier host left, so failing to clear it is no error.
        let _ = port.clear(ClearBuffer::All);
        Ok(Self {
            port: Box::new(port),
            name: name.to_owned(),
        })
    }

    /// The bytes moved. A port that fails once it is open has been unplugged.
    fn transfer(
        &mut self,
        timeout: Duration,
        transfer: impl FnOnce(&mut dyn SerialPort) -> io::Result<usize>,
    ) -> Result<usize, DeviceError> {
        let timed = self.port.set_timeout(timeout).map_err(io::Error::from);
        match timed.and_then(|()| transfer(self.port.as_mut())) {
            Ok(count @ 1..) => Ok(count),
            Err(error) if is_transient(&error) => Ok(0),
            Ok(0) | Err(_) => Err(DeviceError::Unplugged(self.name.clone())),
        }
    }
}

pub(super) fn is_transient(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::TimedOut | ErrorKind::WouldBlock | ErrorKind::Interrupted
    )
}

fn explain(error: serialport::Error, port: String) -> DeviceError {
    use serialport::ErrorKind::{Io, NoDevice};
    match error.kind() {
        NoDevice => DeviceError::Busy(port),
        Io(ErrorKind::PermissionDenied) => DeviceError::NoPermission(port),
        Io(ErrorKind::NotFound) => DeviceError::NoSuchPort(port),
        _ => DeviceError::Unusable {
            port,
            cause: error.description,
        },
    }
}

impl Transport for SerialTransport {
    fn send(&mut self, mut bytes: &[u8]) -> Result<(), DeviceError> {
        while !bytes.is_empty() {
            match self.transfer(WRITE_TIMEOUT, |port| port.write(bytes))? {
                0 => break,
                written => bytes = &bytes[written..],
            }
        }
        Ok(())
    }

    fn receive(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> Result<(), DeviceError> {
        let mut buffer = [0; 4096];
        let count = self.transfer(timeout, |port| port.read(&mut buffer))?;
        bytes.extend(&buffer[..count]);
        Ok(())
    }
}

impl Drop for SerialTransport {
    /// Closing a port waits for its output to drain, which a dead one's never does.
    fn drop(&mut self) {
        if self.port.bytes_to_write().is_ok_and(|waiting| waiting > 0) {
            std::thread::sleep(WRITE_TIMEOUT);
            let _ = self.port.clear(ClearBuffer::Output);
        }
    }
}
