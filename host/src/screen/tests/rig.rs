use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use cellchess::device::{Device, DeviceChoice};
use cellchess::engine::{Analysis, Engine, Limits};
use cellchess_rules::{Colour, Game, Position, Site};
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::{Terminal, buffer::Buffer};

use crate::coach::Method;
use crate::play::{GameSession, Players};
use crate::screen::engine_thread::{Event, Order, Task, perform};
use crate::screen::state::Screen;
use crate::screen::{Look, Opening, view};

/// A person at the screen, against a machine that plays what the test says.
pub struct Rig {
    pub screen: Screen<'static>,
    tasks: Receiver<Order>,
    engine: Option<Engine>,
}

impl Rig {
    pub fn new(game: Game, fen: &str) -> Self {
        let game = Arc::new(game);
        let start = if fen.is_empty() {
            Position::start(&game)
        } else {
            Position::from_fen(&game, fen).unwrap()
        };
        Self::of(
            GameSession::begin(start, Players::One(Colour::White), None),
            Opening::Game(None),
        )
    }

    pub fn of(session: GameSession, opening: Opening) -> Self {
        let (sender, tasks) = channel();
        let look = Look {
            colour: false,
            letters: false,
        };
        let mut screen = Screen::new(
            Box::leak(Box::new(session)),
            sender,
            "a test's device".into(),
            Method::within(Limits::default().depth(5)),
            look,
        );
        screen.open(opening);
        Self {
            screen,
            tasks,
            engine: None,
        }
    }

    /// Has the twin do what the screen orders, for as long as it `wants` more.
    pub fn work_while(&mut self, wants: impl Fn(&Screen) -> bool) -> &mut Self {
        let engine = self
            .engine
            .get_or_insert_with(|| Engine::new(Device::open(&DeviceChoice::Twin, 1).unwrap()));
        while wants(&self.screen) {
            let (sender, updates) = channel();
            perform(engine, self.tasks.try_recv().unwrap(), &|it| {
                sender.send(it).unwrap()
            })
            .unwrap();
            updates
                .try_iter()
                .for_each(|update| self.screen.on_update(update));
        }
        self
    }

    pub fn work(&mut self) -> &mut Self {
        self.work_while(|screen| screen.search.is_some())
    }

    pub fn buffer(&mut self, width: u16, height: u16) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal
            .draw(|frame| view::draw(&mut self.screen, frame))
            .unwrap()
            .buffer
            .clone()
    }

    pub fn picture(&mut self, width: u16, height: u16) -> String {
        let buffer = self.buffer(width, height);
        let rows = buffer.content.chunks(width.into());
        let rows = rows.map(|row| String::from_iter(row.iter().map(|cell| cell.symbol())));
        rows.map(|row| format!("{}\n", row.trim_end())).collect()
    }

    /// `<`, `>`, `^` and `_` are the arrows.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\x1b' => KeyCode::Esc,
                '<' => KeyCode::Left,
                '>' => KeyCode::Right,
                '^' => KeyCode::Up,
                '_' => KeyCode::Down,
                letter => KeyCode::Char(letter),
            };
            self.screen.on_key(code.into());
        }
        self
    }

    pub fn drag(&mut self, from: &str, to: &str) -> &mut Self {
        self.buffer(80, 24);
        let kinds = [
            MouseEventKind::Down,
            MouseEventKind::Drag,
            MouseEventKind::Up,
        ];
        for (kind, name) in kinds.into_iter().zip([from, to, to]) {
            let sites = &self.screen.hit_areas.sites;
            let place = sites
                .iter()
                .find(|it| Some(it.1) == Site::from_name(name))
                .unwrap()
                .0;
            let (kind, modifiers) = (kind(MouseButton::Left), KeyModifiers::NONE);
            self.screen.on_mouse(MouseEvent {
                kind,
                column: place.x,
                row: place.y,
                modifiers,
            });
        }
        self
    }

    pub fn click(&mut self, site: &str) -> &mut Self {
        self.drag(site, site)
    }

    pub fn answer(&mut self, text: &str) -> &mut Self {
        let Some((search, Task::Choose(question))) = self.tasks.try_iter().last() else {
            panic!("the machine was not asked");
        };
        let mv = question.history.position().parse_move(text).unwrap();
        self.screen
            .on_update((search, Event::Chosen(mv, Analysis::default())));
        self
    }

    pub fn moves(&self) -> String {
        let history = self.screen.history();
        let moves = history.earlier().iter().zip(history.moves());
        Vec::from_iter(moves.map(|(position, &mv)| position.san(mv))).join(" ")
    }
}

pub fn chess(fen: &str) -> Rig {
    Rig::new(Game::chess(), fen)
}

pub fn buildings() -> Rig {
    let fen =
        "rn2k2r/pppp1ppp/8/8/8/8/PPPP1PPP/RN2K2R w 14/3,Teleporter@d0,crossbow@r5,house@l7:2 - 0 9";
    let mut rig = Rig::new(Game::simplified(1), fen);
    rig.press("\n");
    rig
}
