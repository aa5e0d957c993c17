//! A built model, running as a child process. `harness.cpp` is the other end.

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, ChildStdout, Command};

use cellchess_platform::process::Child;

use crate::SimError;
use crate::circuit::stream::{Pumped, QUIET_CYCLES, StreamPorts};
use crate::circuit::{Circuit, PortInfo};

pub(crate) struct Process {
    path: PathBuf,
    _child: Child,
    pipes: Pipes,
    ports: Vec<PortInfo>,
}

/// Commands pile up in the buffer until one of them needs an answer.
struct Pipes {
    commands: BufWriter<ChildStdin>,
    answers: BufReader<ChildStdout>,
}

impl Process {
    pub fn start(path: &Path) -> Result<Self, SimError> {
        let path = path.to_owned();
        let (child, input, output) = match Child::with_pipes(Command::new(&path)) {
            Ok(started) => started,
            Err(cause) => return Err(SimError::Stopped { path, cause }),
        };
        let pipes = Pipes {
            commands: BufWriter::new(input),
            answers: BufReader::new(output),
        };
        let mut process = Self {
            path,
            _child: child,
            pipes,
            ports: Vec::new(),
        };
        process.ports =
            process.talk(|pipes| (0..pipes.number()?).map(|_| pipes.port()).collect())?;
        Ok(process)
    }

    fn talk<T>(
        &mut self,
        exchange: impl FnOnce(&mut Pipes) -> io::Result<T>,
    ) -> Result<T, SimError> {
        exchange(&mut self.pipes).map_err(|cause| SimError::Stopped {
            path: self.path.clone(),
            cause: match cause.kind() {
                io::ErrorKind::UnexpectedEof | io::ErrorKind::BrokenPipe => {
                    io::Error::other("its process has ended")
                }
                _ => cause,
            },
        })
    }
}

impl Pipes {
    fn command(&mut self, letter: u8, numbers: &[u64], bytes: &[u8]) -> io::Result<()> {
        self.commands.write_all(&[letter])?;
        for number in numbers {
            self.commands.write_all(&number.to_le_bytes())?;
        }
        self.commands.write_all(bytes)
    }

    fn answer<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        self.commands.flush()?;
        let mut bytes = [0; N];
        self.answers.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn number(&mut self) -> io::Result<u64> {
        self.answer().map(u64::from_le_bytes)
    }

    fn bytes(&mut self, into: &mut Vec<u8>) -> io::Result<()> {
        let count = self.number()?;
        (&mut self.answers).take(count).read_to_end(into).map(drop)
    }

    fn port(&mut self) -> io::Result<PortInfo> {
        let mut name = Vec::new();
        self.bytes(&mut name)?;
        Ok(PortInfo {
            name: String::from_utf8_lossy(&name).into_owned(),
            bits: self.number()? as usize,
            is_input: self.number()? == 1,
        })
    }
}

impl Circuit for Process {
    fn ports(&self) -> &[PortInfo] {
        &self.ports
    }

    fn set(&mut self, port: usize, value: u128) -> Result<(), SimError> {
        self.talk(|pipes| pipes.command(b's', &[port as u64], &value.to_le_bytes()))
    }

    fn settle(&mut self) -> Result<(), SimError> {
        self.talk(|pipes| pipes.command(b'e', &[], &[]))
    }

    fn get(&mut self, port: usize) -> Result<u128, SimError> {
        self.talk(|pipes| {
            pipes.command(b'g', &[port as u64], &[])?;
            pipes.answer().map(u128::from_le_bytes)
        })
    }

    fn tick(&mut self, clock: usize, cycles: u64) -> Result<(), SimError> {
        self.talk(|pipes| pipes.command(b't', &[clock as u64, cycles], &[]))
    }

    fn tick_until(
        &mut self,
        clock: usize,
        (port, value): (usize, u128),
        limit: u64,
    ) -> Result<Option<u64>, SimError> {
        self.talk(|pipes| {
            pipes.command(
                b'u',
                &[clock as u64, port as u64, limit],
                &value.to_le_bytes(),
            )?;
            let (cycles, reached) = (pipes.number()?, pipes.number()?);
            Ok((reached == 1).then_some(cycles))
        })
    }

    fn pump(
        &mut self,
        ports: &StreamPorts,
        input: &[u8],
        output: &mut Vec<u8>,
        limit: u64,
        quiet_cycles: u64,
    ) -> Result<Pumped, SimError> {
        let StreamPorts {
            clock,
            rx_byte,
            rx_valid,
            tx_byte,
            tx_valid,
            searching,
        } = *ports;
        let ports =
            [clock, rx_byte, rx_valid, tx_byte, tx_valid, searching].map(|port| port as u64);
        let counts = [limit, QUIET_CYCLES, quiet_cycles, input.len() as u64];
        let numbers = [&ports[..], &counts].concat();
        self.talk(|pipes| {
            pipes.command(b'p', &numbers, input)?;
            let pumped = Pumped {
                cycles: pipes.number()?,
                quiet_cycles: pipes.number()?,
            };
            pipes.bytes(output)?;
            Ok(pumped)
        })
    }
}
