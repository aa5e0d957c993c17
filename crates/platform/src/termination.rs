//! What TERM, HUP, INT and QUIT do. A process has one answer to a signal, so it is given here.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

#[cfg(unix)]
const SIGNALS: &[std::ffi::c_int] = {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    &[SIGTERM, SIGHUP, SIGINT, SIGQUIT]
};
#[cfg(not(unix))]
const SIGNALS: &[std::ffi::c_int] = signal_hook::consts::TERM_SIGNALS;

static IS_DEFERRED: AtomicBool = AtomicBool::new(false);

/// From now on a signal only sets the flag, and the caller ends the program in its own time.
pub fn defer() -> io::Result<Arc<AtomicBool>> {
    let is_signalled = Arc::default();
    for &signal in SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&is_signalled))?;
    }
    IS_DEFERRED.store(true, SeqCst);
    Ok(is_signalled)
}

#[cfg(not(unix))]
pub(crate) fn before_ending(_cleanup: fn()) -> io::Result<()> {
    Ok(())
}

/// Runs `cleanup` on another thread before a signal ends the program. It is to be called once.
#[cfg(unix)]
pub(crate) fn before_ending(cleanup: fn()) -> io::Result<()> {
    let heeded = SIGNALS.iter().filter(|&&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(heeded)?;
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().find(|_| !IS_DEFERRED.load(SeqCst)) {
            cleanup();
            // The parent must see that the signal ended us, or a shell's loop would go on.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// `nohup` and a shell's `&` ignore signals on our behalf, and a handler would undo that.
#[cfg(unix)]
fn is_ignored(signal: std::ffi::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
