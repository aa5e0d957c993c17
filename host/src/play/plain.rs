//! The game as lines of text: one move a line in, and the board and the reply out.

use std::io::stdin;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use cellchess_formats::{Fault, Lines};
use cellchess_rules::{Action, Colour, Game, Move, Position, printable};

use super::diagram::diagram;
use super::game_session::GameSession;
use super::opponent::Opponent;
use super::request::Request;
use crate::wording::{counted, listed, printable_lines};

struct Dialogue<'a> {
    session: &'a mut GameSession,
    opponent: Opponent,
    viewer: Colour,
    typed: Receiver<Result<String, Fault>>,
}

/// Plays until the game ends, the person quits, or standard input does.
pub fn play(session: &mut GameSession, opponent: Opponent) -> anyhow::Result<()> {
    let (sender, typed) = sync_channel(0);
    std::thread::spawn(move || {
        Lines::new(stdin().lock()).try_for_each(|line| sender.send(line.map(|line| line.text)))
    });
    let viewer = session.human();
    let mut dialogue = Dialogue {
        session,
        opponent,
        viewer,
        typed,
    };
    dialogue.welcome()?;
    while let Some(mover) = dialogue.session.turn() {
        if mover != dialogue.session.human() {
            dialogue.machines_turn()?;
        } else if dialogue.persons_turn()?.is_break() {
            return Ok(());
        }
        if let Some(error) = dialogue.session.save_error() {
            notice!("warning: {error}");
        }
    }
    dialogue.show_board()
}

impl Dialogue<'_> {
    fn welcome(&self) -> anyhow::Result<()> {
        let (human, game) = (self.session.human(), self.session.position().game());
        if !game.is_chess() {
            say!("{}\n", rules(game))?;
        }
        if let Some(limit) = self.session.turn_timer() {
            say!(
                "You have {} s a turn, or it is skipped. --turn-timer changes that.",
                limit.as_secs_f64()
            )?;
        }
        say!(
            "You are {human}. Type a move such as {}, or help.",
            if game.is_chess() {
                "Nf3 or g1f3"
            } else {
                "b2b3"
            }
        )
    }

    fn show_board(&self) -> anyhow::Result<()> {
        say!("\n{}\n", diagram(self.session.position(), self.viewer))
    }

    fn machines_turn(&mut self) -> anyhow::Result<()> {
        let (history, stop) = (self.session.history(), AtomicBool::new(false));
        let started = Instant::now();
        let (mv, found) = self.opponent.choose(history, &stop, |_| {})?;
        let san = history.position().san(mv);
        self.session
            .clocks
            .charge(!self.session.human(), started.elapsed());
        self.session.play(mv);
        say!("I play {san}")?;
        if let Some(score) = found.score() {
            let nodes = counted(found.cost.nodes(), "node");
            say!("({score} for me, depth {}, {nodes})", found.depth)?;
        }
        Ok(())
    }

    /// Answers requests until one changes the game.
    fn persons_turn(&mut self) -> anyhow::Result<ControlFlow<()>> {
        self.show_board()?;
        let started = Instant::now();
        loop {
            let position = self.session.position();
            let check = if position.in_check() {
                ", in check"
            } else {
                ""
            };
            say!(
                "Your move ({}, move {}{check}):",
                position.side_to_move(),
                position.move_number()
            )?;
            let asked = Instant::now();
            let request = match self.next_line(started) {
                Err(RecvTimeoutError::Disconnected) => Ok(Request::Quit),
                Err(RecvTimeoutError::Timeout) => {
                    say!("Time is up: your turn is skipped.")?;
                    Ok(Request::Move(Move::of(Action::Pass)))
                }
                Ok(Err(fault)) => Err(fault.cause),
                Ok(Ok(text)) => Request::parse(&text, position).map_err(|it| it.to_string()),
            };
            self.session
                .clocks
                .charge(self.session.human(), asked.elapsed());
            match request {
                Ok(Request::Quit) => return Ok(ControlFlow::Break(())),
                Ok(request) if self.handle(request)? => return Ok(ControlFlow::Continue(())),
                Ok(_) => {}
                Err(reason) => say!("{}", printable(&reason))?,
            }
        }
    }

    /// The next line that is not blank, within the turn that began at `started`.
    fn next_line(&self, started: Instant) -> Result<Result<String, Fault>, RecvTimeoutError> {
        let limit = self.session.turn_timer().unwrap_or(Duration::MAX);
        loop {
            match self
                .typed
                .recv_timeout(limit.saturating_sub(started.elapsed()))?
            {
                Ok(text) if text.trim().is_empty() => {}
                line => return Ok(line),
            }
        }
    }

    /// Tells whether the game has changed.
    fn handle(&mut self, request: Request) -> anyhow::Result<bool> {
        let position = &self.session.position().clone();
        match request {
            Request::Move(mv) => self.session.play(mv),
            Request::Resign => self.session.resign(),
            Request::Undo if self.session.undo() => say!("Taken back.")?,
            Request::New => {
                self.session.restart();
                self.opponent.engine.new_game()?;
                self.welcome()?;
            }
            _ => return self.inform(request, position).map(|()| false),
        }
        Ok(true)
    }

    fn inform(&mut self, request: Request, position: &Position) -> anyhow::Result<()> {
        match request {
            Request::Undo => say!("You have no move to take back."),
            Request::Hint => {
                let stop = AtomicBool::new(false);
                let (mv, _) = self
                    .opponent
                    .choose(self.session.history(), &stop, |_| {})?;
                say!("Hint: {}", position.san(mv))
            }
            Request::Moves => say!(
                "{}",
                listed(position, &self.opponent.engine.moves(position)?)
            ),
            Request::Fen => say!("{}", position.fen()),
            Request::Rules => say!("{}", rules(position.game())),
            Request::Board => self.show_board(),
            Request::Flip => {
                self.viewer = !self.viewer;
                self.show_board()
            }
            _ => {
                say!(
                    "Type a move such as e4, Nxf3, O-O, e8=Q or e2e4. White's pieces are capitals."
                )?;
                let mut words = Request::WORDS.iter();
                words.try_for_each(|(word, _, meaning)| say!("  {word:<8}{meaning}"))
            }
        }
    }
}

/// With buildings the pieces are those of chess, and diagrams would only push the rest out of sight.
fn rules(game: &Game) -> String {
    let text = match game.has_buildings() {
        true => format!(
            "{}\n\n{}",
            game.name(),
            textwrap::fill(&game.summary().join("\n"), 78)
        ),
        false => game.explanation(),
    };
    printable_lines(&text)
}
