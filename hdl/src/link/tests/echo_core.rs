//! A stand-in for a search core, which stalls at random and checks that the link
//! keeps to the handshakes.
//!
//! A job's first byte says how long it works, and its report is the job again,
//! after a byte that says whether it was aborted.

use std::collections::VecDeque;

/// As a job's first byte: work until aborted.
pub const ENDLESS: u8 = 255;
/// Writing here keeps a core busy, as wiping its hash table does.
pub const SLOW_ADDRESS: u16 = 0xfff;

#[derive(Default)]
pub struct EchoCore {
    state: State,
    pub jobs: Vec<Vec<u8>>,
    /// Address and word, and how many jobs this core had run by then.
    pub writes: Vec<(u16, u16, usize)>,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Wiping(u32),
    Loading(Vec<u8>),
    Working(Option<u32>),
    Reporting(VecDeque<u8>),
}

#[derive(Clone, Copy)]
pub struct Outputs {
    pub idle: bool,
    pub job_ready: bool,
    pub report_byte: u8,
    pub report_valid: bool,
    pub report_last: bool,
}

pub struct Inputs {
    /// A byte, and whether it is the last.
    pub job: Option<(u8, bool)>,
    pub table: Option<(u16, u16)>,
    pub report_ready: bool,
    pub abort: bool,
}

impl EchoCore {
    pub fn is_loading(&self) -> bool {
        matches!(self.state, State::Loading(_))
    }

    pub fn outputs(&mut self, random: &mut fastrand::Rng) -> Outputs {
        let willing = random.u8(..5) != 0;
        let report = match &self.state {
            State::Reporting(bytes) if willing => Some((bytes[0], bytes.len() == 1)),
            _ => None,
        };
        let (report_byte, report_last) = report.unwrap_or((random.u8(..), random.bool()));
        Outputs {
            idle: matches!(self.state, State::Idle),
            job_ready: willing && matches!(self.state, State::Idle | State::Loading(_)),
            report_byte,
            report_valid: report.is_some(),
            report_last,
        }
    }

    pub fn clock(&mut self, outputs: Outputs, inputs: Inputs) {
        if let Some((address, word)) = inputs.table {
            assert!(outputs.idle, "a table was written to a busy core");
            self.writes.push((address, word, self.jobs.len()));
            if address == SLOW_ADDRESS {
                self.state = State::Wiping(200);
            }
        }
        if inputs.job.is_some() && outputs.idle {
            self.state = State::Loading(Vec::new());
        }
        assert_eq!(
            inputs.job.is_some(),
            self.is_loading(),
            "a job has gaps, or a busy core got it"
        );

        match &mut self.state {
            State::Idle => {}
            State::Wiping(0) => self.state = State::Idle,
            State::Loading(bytes) => {
                assert!(!inputs.abort, "a job was aborted before its last byte");
                if let Some((byte, last)) = inputs.job.filter(|_| outputs.job_ready) {
                    bytes.push(byte);
                    if last {
                        let cycles = (bytes[0] != ENDLESS).then_some(4 * u32::from(bytes[0]));
                        self.jobs.push(bytes.clone());
                        self.state = State::Working(cycles);
                    }
                }
            }
            State::Working(cycles) if inputs.abort || *cycles == Some(0) => {
                let job = self.jobs.last().unwrap();
                self.state = State::Reporting(report_of(job, inputs.abort).into());
            }
            State::Wiping(cycles) | State::Working(Some(cycles)) => *cycles -= 1,
            State::Working(None) => {}
            State::Reporting(bytes) => {
                if outputs.report_valid && inputs.report_ready {
                    bytes.pop_front();
                }
                if bytes.is_empty() {
                    self.state = State::Idle;
                }
            }
        }
    }
}

pub fn report_of(job: &[u8], aborted: bool) -> Vec<u8> {
    [&[aborted.into()], job].concat()
}
