//! The game as lines of text: one move a line in, and the board and the reply out.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use cellchess::engine::{Analysis, Engine};
use cellchess_formats::Fault;
use cellchess_rules::{Action, Colour, Game, Kind, Move, Outcome, Position, printable};

use crate::coach;
use crate::play::opponent::{Question, TOO_SLOW, accepts_draw, source};
use crate::play::{
    DrawOffer, GameSession, Players, Request, diagram, lead, library, lost_pieces, reach_in_words,
};
use crate::terminal::typed_lines;
use crate::wording::{counted, listed, numbered, printable_lines, scored, speed};

struct Dialogue<'a> {
    session: &'a mut GameSession,
    engine: Engine,
    viewer: Colour,
    typed: Receiver<Result<String, Fault>>,
    has_warned_of_speed: bool,
}

/// Plays until the game ends, the person quits, or standard input does.
pub fn play(session: &mut GameSession, engine: Engine) -> anyhow::Result<()> {
    let (sender, typed) = sync_channel(0);
    let mut lines = typed_lines();
    std::thread::spawn(move || lines.try_for_each(|line| sender.send(line.map(|line| line.text))));
    let viewer = session.players().viewer();
    let mut dialogue = Dialogue {
        session,
        engine,
        viewer,
        typed,
        has_warned_of_speed: false,
    };
    dialogue.welcome()?;
    while dialogue.session.turn().is_some() {
        if dialogue.session.is_machines_turn() {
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
        let game = self.session.position().game();
        if !game.is_chess() {
            say!("{}\n", rules(game))?;
        }
        if let Some(limit) = self.session.turn_timer() {
            say!(
                "You have {} s a turn, or it is skipped. --turn-timer changes that.",
                limit.as_secs_f64()
            )?;
        }
        let players = match self.session.players() {
            Players::One(side) => format!("You are {side}."),
            Players::Two => "Two people play.".into(),
        };
        let example = if game.is_chess() {
            "Nf3 or g1f3"
        } else {
            "b2b3"
        };
        say!("{players} Type a move such as {example}, or help.")
    }

    fn show_board(&self) -> anyhow::Result<()> {
        let (history, position) = (self.session.history(), self.session.position());
        say!("\n{}\n", diagram(position, self.viewer))?;
        for side in Colour::ALL {
            let taken = String::from_iter(
                lost_pieces(history, !side)
                    .into_iter()
                    .map(|it| position.game().letter(it)),
            );
            match lead(position, side) {
                _ if taken.is_empty() => {}
                lead @ 1.. => say!("{side} has taken {taken} (+{lead})")?,
                _ => say!("{side} has taken {taken}")?,
            }
        }
        if self.session.clocks.control().is_some() {
            let [white, black] = Colour::ALL.map(|side| self.session.clocks.face(side));
            say!("Clocks: White {white}, Black {black}")?;
        }
        Ok(())
    }

    fn ask(&mut self, question: Question) -> anyhow::Result<(Move, Analysis)> {
        question.ask(&mut self.engine, &AtomicBool::new(false), |_| {})
    }

    fn machines_turn(&mut self) -> anyhow::Result<()> {
        let (position, started) = (self.session.position().clone(), Instant::now());
        let (mv, found) = self.ask(Question::reply(self.session))?;
        self.session.charge(started.elapsed());
        if self.session.outcome().is_some() {
            return Ok(());
        }
        if found.is_short_of_rating {
            self.session.note_help();
        }
        self.session.play(mv);
        say!("I play {}", position.san(mv))?;
        let score = found
            .score()
            .filter(|_| self.session.settings.shows_thinking);
        let mut remarks = Vec::from_iter(score.map(|score| format!("{} for me", scored(score))));
        remarks.extend(source(&found).map(String::from));
        if found.score().is_some() {
            remarks.extend([
                format!("depth {}", found.depth),
                counted(found.cost.nodes(), "node"),
                speed(&found),
            ]);
        }
        if !remarks.is_empty() {
            say!("({})", remarks.join(", "))?;
        }
        if score.is_some() {
            say!("Line: {}", numbered(&position, found.pv()))?;
        }
        for fault in &found.table_faults {
            notice!("error: {fault}");
        }
        if found.is_short_of_rating && !std::mem::replace(&mut self.has_warned_of_speed, true) {
            notice!("{TOO_SLOW}");
        }
        Ok(())
    }

    /// Answers requests until one changes the game.
    fn persons_turn(&mut self) -> anyhow::Result<ControlFlow<()>> {
        self.show_board()?;
        let started = Instant::now();
        loop {
            let position = &self.session.position().clone();
            let mover = position.side_to_move();
            let danger = match position.royal_is_attacked(mover) {
                true if position.in_check() => ", in check".into(),
                true => format!(
                    ", your {} is attacked",
                    printable(position.game().piece(Kind::KING).name())
                ),
                false => String::new(),
            };
            say!(
                "Your move ({mover}, move {}{danger}):",
                position.move_number()
            )?;
            let asked = Instant::now();
            let line = self.next_line(started);
            self.session.charge(asked.elapsed());
            let request = match line {
                _ if self.session.outcome().is_some() => return Ok(ControlFlow::Continue(())),
                Err(RecvTimeoutError::Disconnected) => Ok(Request::Quit),
                Err(RecvTimeoutError::Timeout) => {
                    say!("Time is up: your turn is skipped.")?;
                    Ok(Request::Move(Move::of(Action::Pass)))
                }
                Ok(Err(fault)) => Err(fault.cause),
                Ok(Ok(text)) => Request::parse(&text, position).map_err(|it| it.to_string()),
            };
            match request {
                Ok(Request::Quit) => return Ok(ControlFlow::Break(())),
                Ok(request) if self.handle(request)? => return Ok(ControlFlow::Continue(())),
                Ok(_) => {}
                Err(reason) => say!("{}", printable(&reason))?,
            }
        }
    }

    /// The next line that is not blank, within the clock and the turn that began at `started`.
    fn next_line(&self, started: Instant) -> Result<Result<String, Fault>, RecvTimeoutError> {
        let by_timer = self
            .session
            .turn_timer()
            .map(|limit| limit.saturating_sub(started.elapsed()));
        let by_clock = self
            .session
            .clocks
            .left(self.session.position().side_to_move());
        let (limit, asked) = (
            by_timer
                .into_iter()
                .chain(by_clock)
                .min()
                .unwrap_or(Duration::MAX),
            Instant::now(),
        );
        loop {
            match self
                .typed
                .recv_timeout(limit.saturating_sub(asked.elapsed()))?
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
            Request::Draw => return self.offer_draw().map(|()| self.session.outcome().is_some()),
            Request::Undo => match self.session.undo() {
                Ok(()) => say!("Taken back.")?,
                Err(reason) => return say!("{reason}").map(|()| false),
            },
            Request::New => {
                if let Err(cause) = self.session.secure() {
                    return say!("No new game: {cause}.").map(|()| false);
                }
                self.session.restart();
                self.engine.new_game()?;
                self.welcome()?;
            }
            _ => return self.inform(request, position).map(|()| false),
        }
        Ok(true)
    }

    fn offer_draw(&mut self) -> anyhow::Result<()> {
        match self.session.offer_draw() {
            DrawOffer::Made(side) => say!(
                "{side} offers a draw. {} accepts with draw, or declines with a move.",
                !side
            ),
            DrawOffer::Accepted => Ok(()),
            DrawOffer::ForTheMachine => {
                let (_, advice) = self.ask(Question::advice(self.session))?;
                if !accepts_draw(self.session.history(), &advice) {
                    return say!("I decline the draw.");
                }
                self.session.end(Outcome::Agreement);
                say!("I accept the draw.")
            }
        }
    }

    fn inform(&mut self, request: Request, position: &Position) -> anyhow::Result<()> {
        match request {
            Request::Hint => {
                self.session.note_help();
                let (mv, _) = self.ask(Question::advice(self.session))?;
                say!("Hint: {}", position.san(mv))
            }
            Request::Moves => say!("{}", listed(position, &self.engine.moves(position)?)),
            Request::Fen => say!("{}", position.fen()),
            Request::Rules => say!("{}", rules(position.game())),
            Request::Preview(mv) => say!("{}", reach_in_words(position, mv)),
            Request::Board => self.show_board(),
            Request::Flip => {
                self.viewer = !self.viewer;
                self.show_board()
            }
            Request::Thinking => {
                self.session.settings.shows_thinking ^= true;
                let state = if self.session.settings.shows_thinking {
                    "shown"
                } else {
                    "hidden"
                };
                say!("My score and line are {state} from now on.")
            }
            Request::Review => {
                let mut reviewer = self.engine.reviewer()?;
                let engine = reviewer.as_mut().unwrap_or(&mut self.engine);
                notice!("the review runs on {}", engine.device().description());
                self.session.note_help();
                coach::plain::review(engine, self.session.sheet(), &coach::Method::usual(engine))?;
                Ok(self.engine.new_game()?)
            }
            Request::Games => list(&library::kept_games()),
            _ => {
                say!(
                    "Type a move such as e4, Nxf3, O-O, e8=Q or e2e4. White's pieces are capitals."
                )?;
                if position.town().is_some() {
                    say!(
                        "show crossbow@l4 tells what a building would reach, and does not buy it."
                    )?;
                }
                let mut words = Request::WORDS
                    .iter()
                    .filter(|word| word.1 != Request::Solution);
                words.try_for_each(|(word, _, meaning)| say!("  {word:<8}{meaning}"))
            }
        }
    }
}

/// Games, each with its file.
pub fn list(games: &[library::Entry]) -> anyhow::Result<()> {
    if games.is_empty() {
        return say!("No game is kept yet.");
    }
    games
        .iter()
        .try_for_each(|game| say!("{:<66}  {}", game.row(66), game.path.display()))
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
