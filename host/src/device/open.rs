//! From a choice of device to a transport. A new way to reach a fabric gets its arm here.

use cellchess_protocol::wire::most_jobs;
use std::time::Duration;

use cellchess_evaluation::Network;
use cellchess_protocol::Evaluator;
use cellchess_rules::Game;

use super::design_id::check_design;
use super::discovery::{FoundBoard, find_boards, first_to_answer};
use super::environment;
use super::frontpanel::FrontPanel;
use super::handshake::shake_hands;
use super::serial::SerialTransport;
use super::simulated::tell;
use super::{
    DEFAULT_HASH_MEGABYTES, Design, Device, DeviceChoice, DeviceError, Jobs, LoadedTables, Session,
    Simulation, Transport, XEM6010,
};

impl Device {
    /// Opens the chosen device. A simulation gets `cores` search cores with the default network; a
    /// board has those of its bitstream. Notices and a build's progress go to standard error.
    pub fn open(choice: &DeviceChoice, cores: usize) -> Result<Self, DeviceError> {
        let mut design = Design::new(cores, Evaluator::NETWORK);
        design.network = Network::built_in(&Game::chess(), design.evaluator);
        Self::open_with(choice, &design)
    }

    /// The same, where a simulation is of this `design`.
    pub fn open_with(choice: &DeviceChoice, design: &Design) -> Result<Self, DeviceError> {
        Self::open_among(find_boards, choice, design)
    }

    fn open_among<Boards: Iterator<Item = FoundBoard>>(
        boards: impl FnOnce() -> Boards,
        choice: &DeviceChoice,
        design: &Design,
    ) -> Result<Self, DeviceError> {
        let complain = |error: &DeviceError| tell(&format!("passing over a board: {error}"));
        let board = || first_to_answer(boards(), complain);
        match choice {
            DeviceChoice::Auto => {
                board().map_or_else(|| Self::open_with(&DeviceChoice::Rtl, design), Ok)
            }
            DeviceChoice::BoardOrTwin => board().map_or_else(|| Self::twin_for_board(design), Ok),
            DeviceChoice::Rtl => Self::simulate(Simulation::rtl(design)?),
            DeviceChoice::Twin => Self::simulate(Simulation::twin(design)?),
            DeviceChoice::Port(name) => Self::connect(Box::new(SerialTransport::open(name)?), name),
            DeviceChoice::Xem6010 => Self::connect(Box::new(FrontPanel::open()?), XEM6010),
        }
    }

    /// Takes over the fabric at the far end of `transport`, which messages call `port`.
    pub fn connect(transport: Box<dyn Transport>, port: &str) -> Result<Self, DeviceError> {
        let patience = transport.patience();
        Self::connect_within(transport, port, patience)
    }

    fn twin_for_board(design: &Design) -> Result<Self, DeviceError> {
        let mut twin = Self::open_with(&DeviceChoice::Twin, design)?;
        twin.name += " (no board answered)";
        Ok(twin)
    }

    /// Runs `simulation` on the caller's thread, while it waits for reports.
    pub(super) fn simulate(mut simulation: Simulation) -> Result<Self, DeviceError> {
        let (name, preloaded) = (simulation.name.to_owned(), simulation.preloaded.take());
        let device = Self::greet(Box::new(simulation), "the simulator", None)?;
        // It has just powered up, and wiping would take a slow simulator seconds.
        Ok(Self {
            name,
            preloaded,
            remembers: false,
            ..device
        })
    }

    pub(super) fn connect_within(
        transport: Box<dyn Transport>,
        port: &str,
        patience: Option<Duration>,
    ) -> Result<Self, DeviceError> {
        let mut device = Self::greet(transport, port, patience)?;
        check_design(device.welcome, device.size, port)?;
        // An earlier host may have left it ringing.
        device.set_alarm(0)?;
        let (works, round_trip) = device.test_memory()?;
        device.round_trip = Some(round_trip);
        if device.has_sdram && !works {
            device.has_sdram = false;
            tell(&format!(
                "{port} has no SDRAM that passes the memory test, so it plays with the small hash table on its chip"
            ));
        }
        if device.is_silicon() {
            device.assumed.round_trip_us = round_trip.as_micros().min(1_000_000) as u32;
        }
        Ok(device)
    }

    fn greet(
        transport: Box<dyn Transport>,
        port: &str,
        patience: Option<Duration>,
    ) -> Result<Self, DeviceError> {
        let (line, welcome) = shake_hands(transport, port, patience)?;
        let size = welcome.identity.size(welcome.cores.into());
        let size = size.ok_or_else(|| DeviceError::Faulty {
            port: port.to_owned(),
            what: "it claims a network or tables that no fabric has".into(),
        })?;
        let what = if welcome.is_twin {
            "the software twin"
        } else {
            "the hardware design"
        };
        Ok(Self {
            session: Session::new(line, welcome, port),
            welcome,
            name: format!("{what} on {port}"),
            size,
            weights: None,
            preloaded: None,
            hash_megabytes: DEFAULT_HASH_MEGABYTES,
            jobs: Jobs::new(most_jobs(size.searches)),
            tables: LoadedTables::default(),
            remembers: true,
            remembered_nodes: 0,
            has_sdram: environment::allows_sdram()?,
            assumed: environment::timing(size.evaluator)?,
            is_plugged_in: patience.is_some(),
            round_trip: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_twin_stands_in_only_for_a_missing_board_and_says_so() {
        let choice = DeviceChoice::Auto.preferring_twin();
        let twin = Device::open_among(std::iter::empty, &choice, &Design::new(2, Evaluator::Terms))
            .unwrap();
        assert_eq!(
            twin.description(),
            "twin, the fabric's software model (no board answered), 2 cores"
        );
        let board = FoundBoard {
            board: "ulx3s-85f".into(),
            choice: DeviceChoice::Twin,
            device: Device::open(&DeviceChoice::Twin, 3),
        };
        let found = Device::open_among(
            || std::iter::once(board),
            &choice,
            &Design::new(2, Evaluator::Terms),
        );
        assert_eq!(found.unwrap().cores(), 3);
    }
}
