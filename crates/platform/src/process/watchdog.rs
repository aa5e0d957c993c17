//! A shell that ends a program's whole process group when we end.
//!
//! It waits on a pipe that only we hold open. So it needs no signal handler in our process, and it
//! also works after a panic or SIGKILL.

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};

/// SIGINT comes first, because tools delete their temporary files on it. A group in the background
/// is stopped if it uses the terminal, and would wait for ever.
const SCRIPT: &str = "
    trap '' HUP INT
    trap 'echo It tried to use the terminal, which it may not.; kill -s KILL 0' TTIN TTOU
    echo
    read -r never
    kill -s INT 0
    command -p sleep 1
    kill -s KILL 0";

/// Dropping it kills the group at once, unless it was dismissed.
pub struct Watchdog {
    shell: Child,
    is_dismissed: bool,
}

impl Watchdog {
    /// Starts a new process group, which `command` will join. The shell keeps `lock` open.
    pub fn over(command: &mut Command, lock: Option<&File>) -> io::Result<Self> {
        let lock = lock.map(File::try_clone).transpose()?;
        let shell = Command::new("/bin/sh")
            .args(["-c", SCRIPT, "cellchess-watchdog"])
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(lock.map_or_else(Stdio::null, Stdio::from))
            .process_group(0)
            .spawn()?;
        command.process_group(shell.id().cast_signed());
        let mut watchdog = Self {
            shell,
            is_dismissed: false,
        };
        // Its empty line says that the traps are set.
        watchdog.output().read_exact(&mut [0])?;
        Ok(watchdog)
    }

    /// Ends the shell alone: what a finished program left running was meant to stay. Gives what
    /// the shell has said.
    pub fn dismiss(&mut self) -> io::Result<String> {
        self.shell.kill()?;
        self.is_dismissed = true;
        io::read_to_string(self.output())
    }

    fn output(&mut self) -> impl Read {
        self.shell.stdout.as_mut().expect("its output is piped")
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Until the shell is waited for, no other group can have its number.
        if !self.is_dismissed {
            let _ = kill_process_group(Pid::from_child(&self.shell), Signal::KILL);
        }
        let _ = self.shell.wait();
    }
}
