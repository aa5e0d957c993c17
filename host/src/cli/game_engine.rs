//! The engine that a game is played on: on the device that the options name, or else on the game's own.

use cellchess::device::{DeviceChoice, UsbPort};
use cellchess::engine::Engine;
use cellchess_rules::Game;

use super::global::Global;
use crate::coach::Scorecard;
use crate::play::{GameSession, Settings};
use crate::screen::{self, Look, Opening};

/// Opens it, with any remark that the person should see.
pub fn open(
    session: &mut GameSession,
    global: &Global,
) -> anyhow::Result<(Engine, Option<String>)> {
    let game = session.position().game().clone();
    apply_options(&mut session.settings, global);
    let (engine, remark) = open_device(&session.settings, &game, global.clone())?;
    let is_trained = engine.network().is_some_and(|it| it.file.is_some());
    let trained = || {
        format!(
            "The machine plays by the network trained for {}.",
            game.name()
        )
    };
    Ok((engine, remark.or_else(|| is_trained.then(trained))))
}

/// Runs the full screen, and opens another engine whenever a game from the list needs one.
pub fn on_screen(
    session: &mut GameSession,
    engine: Engine,
    global: &Global,
    look: Look,
    opening: Opening,
) -> anyhow::Result<Option<Scorecard>> {
    apply_options(&mut session.settings, global);
    let mut score = screen::run(session, engine, look, opening)?;
    while std::mem::take(&mut session.needs_engine) {
        let (mut global, is_new) = (
            global.for_game(session.position().game()),
            session.choices.is_some(),
        );
        if is_new {
            // The dialog's choice is later than the option's.
            global.device = session.settings.device.clone();
        }
        let (engine, remark) = open(session, &global)?;
        let opening = Opening::Game(remark.or((!is_new).then(|| "The game goes on.".into())));
        score = screen::run(session, engine, look, opening)?.or(score);
    }
    Ok(score)
}

fn apply_options(settings: &mut Settings, global: &Global) {
    settings.cores = global.cores.or(settings.cores);
    if global.has_device() {
        settings.device = global.device.clone();
    }
}

/// If the game's own is a board which cannot be used, the game goes on without it, and the remark says so.
fn open_device(
    settings: &Settings,
    game: &Game,
    mut global: Global,
) -> anyhow::Result<(Engine, Option<String>)> {
    global.cores = settings.cores;
    let device = &settings.device.clone().preferring_twin();
    let is_plugged_in = |name: &str| {
        UsbPort::list()
            .iter()
            .any(|port| port.name == name && port.board().is_some())
    };
    let cause = match device {
        _ if global.has_device() => return Ok((global.open(device, game)?, None)),
        // A file may come from anyone, so its word is not enough to open a path and write to it.
        DeviceChoice::Port(name) if !is_plugged_in(name) => "no known board is there".into(),
        DeviceChoice::Port(_) | DeviceChoice::Xem6010 => match global.open(device, game) {
            Ok(engine) => return Ok((engine, None)),
            Err(error) => error.to_string(),
        },
        _ => return Ok((global.open(device, game)?, None)),
    };
    let remark = format!("Going on without {device}: {cause}. --device chooses a device.");
    notice!("{remark}");
    Ok((global.open(&DeviceChoice::BoardOrTwin, game)?, Some(remark)))
}
