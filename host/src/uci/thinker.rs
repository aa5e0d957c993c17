//! Does what needs the device, one task after another.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use cellchess_rules::{History, Position};

use super::extras;
use super::go::Go;
use super::options::Options;
use super::output::{NO_MOVE, Output, seldepth};
use super::pulse::Pulse;
use crate::engine::{Analysis, Book, Engine, EngineError, Tablebases};

pub(super) enum Task {
    Configure(Box<Options>),
    Ready,
    NewGame,
    /// There is no game after a refused `position`.
    Search(Option<History>, Go),
    /// With the flag that stops it.
    Inspect(Position, Inspection, Arc<AtomicBool>),
}

pub(super) enum Inspection {
    Display,
    Evaluate,
    Perft(u8),
    Bench(u8),
}

pub(super) struct Thinker {
    output: Output,
    options: Options,
    engine: Option<Engine>,
    book: Option<Arc<Book>>,
    tablebases: Option<Arc<Tablebases>>,
    failure: Option<EngineError>,
}

impl Thinker {
    pub fn new(output: Output, options: Options) -> Result<Self, EngineError> {
        Ok(Self {
            book: options.book().map(Book::open).transpose()?.map(Arc::new),
            tablebases: options
                .syzygy
                .as_deref()
                .map(Tablebases::open)
                .transpose()?
                .map(Arc::new),
            output,
            options,
            engine: None,
            failure: None,
        })
    }

    pub fn work(mut self, queue: Receiver<Task>) -> Result<(), EngineError> {
        while !self.output.is_closed()
            && let Ok(task) = queue.recv()
        {
            match task {
                Task::Configure(options) => self.configure(*options),
                Task::Ready => {
                    self.with_engine(|_| Ok(()));
                    self.output.say("readyok");
                }
                Task::NewGame => {
                    self.with_engine(Engine::new_game);
                }
                Task::Search(history, go) => self.answer(history.as_ref(), &go),
                Task::Inspect(position, inspection, stop) => {
                    self.inspect(&position, inspection, &stop)
                }
            }
        }
        let unwritten = self.output.take_failure().map(EngineError::Output);
        unwritten.or(self.failure).map_or(Ok(()), Err)
    }

    fn configure(&mut self, options: Options) {
        let old = std::mem::replace(&mut self.options, options);
        let new = &self.options;
        let is_simulated = self
            .engine
            .as_ref()
            .is_some_and(|it| !it.device().is_plugged_in());
        if new.chosen_device() != old.chosen_device()
            || new.evaluation() != old.evaluation()
            || new.game != old.game
            || is_simulated && new.threads != old.threads
        {
            self.engine = None;
        }
        let complain = |error: &EngineError| self.output.notice(format_args!("error: {error}"));
        if new.book() != old.book() {
            self.book = new
                .book()
                .and_then(|it| Book::open(it).inspect_err(complain).ok())
                .map(Arc::new);
        }
        if new.syzygy != old.syzygy {
            self.tablebases = None;
            if let Some(Ok(tables)) = new
                .syzygy
                .as_deref()
                .map(|it| Tablebases::open(it).inspect_err(complain))
            {
                self.output.notice(format_args!(
                    "endgame tables of up to {} men",
                    tables.most_men()
                ));
                self.tablebases = Some(tables.into());
                if self.engine.is_some() {
                    self.warn_of_tables();
                }
            }
        }
        self.engine = self.engine.take().map(|engine| self.configured(engine));
    }

    fn warn_of_tables(&self) {
        for warning in self.tablebases.iter().flat_map(|it| it.warnings()) {
            self.output.notice(warning);
        }
    }

    fn configured(&self, mut engine: Engine) -> Engine {
        engine.set_hash_megabytes(self.options.hash_megabytes);
        engine.set_features(self.options.features);
        engine.set_policy(self.options.policy);
        engine.set_book(self.book.clone());
        engine.set_tablebases(self.tablebases.clone());
        engine.cap_cores(self.options.threads.unwrap_or(usize::MAX));
        engine
    }

    fn inspect(&mut self, position: &Position, inspection: Inspection, stop: &AtomicBool) {
        let output = &self.output.clone();
        match inspection {
            Inspection::Display => {
                extras::display(position, output);
                None
            }
            Inspection::Evaluate => self.with_engine(|it| extras::evaluate(it, position, output)),
            Inspection::Perft(depth) => {
                self.with_engine(|it| extras::perft(it, position, depth, stop, output))
            }
            Inspection::Bench(depth) => {
                self.with_engine(|it| extras::bench(it, position, depth, stop, output))
            }
        };
    }

    fn answer(&mut self, history: Option<&History>, go: &Go) {
        let (output, options) = (self.output.clone(), self.options.clone());
        if history.is_none() {
            output
                .notice("error: there is nothing to search, since the last `position` was refused");
        }
        let wait = || {
            while go.signals.must_wait() && !output.is_closed() {
                std::thread::sleep(Duration::from_millis(2));
            }
        };
        let pulse = Pulse::default();
        let analysis = history.and_then(|history| {
            self.with_engine(|engine| {
                pulse.during(history.position(), &output, || {
                    search(engine, history, go, &options, &output, &pulse).inspect(|_| wait())
                })
            })
        });
        wait();
        go.signals.answered.store(true, Relaxed);
        match history.zip(analysis) {
            Some((history, analysis)) => output.best_move(history.position(), &analysis),
            // The host does not play in the fabric's place.
            None => output.say(NO_MOVE),
        }
    }

    /// Opens the device if need be, and uses it. One that fails is closed, and the GUI is told.
    fn with_engine<T>(
        &mut self,
        task: impl FnOnce(&mut Engine) -> Result<T, EngineError>,
    ) -> Option<T> {
        let engine = self.engine.take().map_or_else(|| self.open(), Ok);
        match engine.and_then(|mut engine| Ok((task(&mut engine)?, engine))) {
            Ok((result, engine)) => {
                (self.engine, self.failure) = (Some(engine), None);
                Some(result)
            }
            Err(error) => {
                self.output.notice(format_args!("error: {error}"));
                self.failure = Some(error);
                None
            }
        }
    }

    fn open(&self) -> Result<Engine, EngineError> {
        let options = &self.options;
        let cores = options.threads.unwrap_or(options.cores);
        let engine = Engine::open(
            options.chosen_device(),
            cores,
            &options.evaluation(),
            &options.game,
        )?;
        self.output
            .notice(format_args!("device: {}", engine.device().description()));
        self.warn_of_tables();
        if let Some(file) = engine.network().and_then(|it| it.file.as_ref()) {
            self.output
                .notice(format_args!("network: {}", file.display()));
        }
        if let Some(most) = options
            .threads
            .filter(|&most| most < engine.device().cores())
        {
            self.output
                .notice(format_args!("Threads lets it use {most} of those cores"));
        }
        Ok(self.configured(engine))
    }
}

fn search(
    engine: &mut Engine,
    history: &History,
    go: &Go,
    options: &Options,
    output: &Output,
    pulse: &Pulse,
) -> Result<Analysis, EngineError> {
    let (position, stop) = (history.position(), &go.signals.stop);
    let mut limits = go.limits.clone();
    limits.watch = Some(pulse.watch.clone());
    if go.mate_within.is_some() {
        // The solver gives no move when there is no mate, so have one in hand first.
        limits = limits.depth(2);
    }
    let mut shown = (0, 0, Vec::new());
    let mut show = |analysis: &Analysis| {
        let state = (
            analysis.depth,
            analysis.cost.nodes(),
            analysis.lines.clone(),
        );
        if std::mem::replace(&mut shown, state) != shown {
            output.analysis(history, analysis, options.shows_wdl);
            pulse.seldepth.store(seldepth(analysis), Relaxed);
        }
        stop.fetch_or(output.is_closed(), Relaxed);
    };
    let mut analysis = match go.signals.infinite || go.mate_within.is_some() {
        true => engine.search(position, history.earlier(), &limits, stop, &mut show)?,
        false => engine.play(options.strength(), history, &limits, stop, &mut show)?,
    };
    for fault in &analysis.table_faults {
        output.notice(format_args!("error: {fault}"));
    }
    if analysis.is_short_of_rating {
        output.notice("this device is too slow to play at that rating in this time");
    }

    if let Some(within) = go.mate_within {
        limits.nodes = (limits.nodes).map(|nodes| nodes.saturating_sub(analysis.cost.nodes()));
        limits.movetime = (limits.movetime).map(|time| time.saturating_sub(analysis.elapsed));
        limits.cycles = (limits.cycles).map(|cycles| cycles.saturating_sub(analysis.cost.cycles));
        limits.board_time =
            (limits.board_time).map(|time| time.saturating_sub(analysis.cost.board_time));
        let solved = engine.search_for_mate(history, within, &limits, stop)?;
        analysis.cost += solved.cost;
        analysis.elapsed += solved.elapsed;
        if solved.depth == 0 {
            output.notice(format_args!(
                "stopped before it proved or ruled out a mate within {within}"
            ));
        } else if solved.lines.is_empty() {
            output.notice(format_args!("found no mate within {within}"));
        } else {
            (analysis.depth, analysis.lines) = (solved.depth, solved.lines);
        }
    }
    show(&analysis);
    Ok(analysis)
}
