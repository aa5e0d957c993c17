//! Terminal settings that the serialport crate lacks. None is needed for a right
//! answer, so a driver that refuses one is left as it is.

use std::os::fd::{AsRawFd, BorrowedFd};

use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::termios::ioctl_tiocnxcl;
use serialport::TTYPort;

/// Else a write to a port with too little room waits for ever, whatever the timeout.
pub(super) fn never_block(port: &TTYPort) {
    let _ = fcntl_setfl(descriptor(port), OFlags::NONBLOCK);
}

/// Undoes a host's claim to be the only one that opens the port. On a pseudo-terminal
/// that claim outlives a killed host. Its file lock, which does not, still keeps others out.
pub(super) fn allow_opening(port: &TTYPort) {
    let _ = ioctl_tiocnxcl(descriptor(port));
}

/// Makes an FTDI chip pass on a short reply after 1 ms instead of 16.
#[cfg(target_os = "linux")]
pub(super) fn ask_for_low_latency(port: &TTYPort) {
    const ASYNC_LOW_LATENCY: libc::c_int = 1 << 13;

    /// Linux's `serial_struct`, with room to spare for the fields that stay as they are.
    #[derive(Default)]
    #[repr(C)]
    struct Settings {
        type_line_port_and_irq: [libc::c_int; 4],
        flags: libc::c_int,
        rest: [u64; 16],
    }

    let mut settings = Settings::default();
    // SAFETY: the descriptor is open, and `settings` is larger than what the kernel copies.
    unsafe {
        if libc::ioctl(port.as_raw_fd(), libc::TIOCGSERIAL, &raw mut settings) == 0 {
            settings.flags |= ASYNC_LOW_LATENCY;
            libc::ioctl(port.as_raw_fd(), libc::TIOCSSERIAL, &raw const settings);
        }
    }
}

/// Else a child process keeps the pseudo-terminal alive after the emulator has gone.
pub(super) fn keep_from_children(port: &TTYPort) {
    let _ = fcntl_setfd(descriptor(port), FdFlags::CLOEXEC);
}

fn descriptor(port: &TTYPort) -> BorrowedFd<'_> {
    // SAFETY: a port keeps its descriptor open for as long as it lives.
    unsafe { BorrowedFd::borrow_raw(port.as_raw_fd()) }
}
