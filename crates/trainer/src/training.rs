//! Takes a training through its stages, a small step at a time.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use cellchess_evaluation::{Network, Parameters, shape_for};
use cellchess_rules::{Game, Position};
use fastrand::Rng;

use crate::checkpoint::{Checkpoint, State};
use crate::fit::{self, Fit, Model};
use crate::games::self_play::{self, Side};
use crate::games::taught::{self, Style};
use crate::games::teacher::Teacher;
use crate::games::trial;
use crate::plan::{Effort, Plan, Stage, Task};
use crate::sample::Sample;
use crate::{material, parallel};

const GAMES_A_ROUND: u64 = 16;
/// A fit that has time left stops here, since more passes would learn the samples by heart.
const MOST_EPOCHS: u32 = 40;
const FEWEST_PAIRS: u64 = 10;
const MOST_PAIRS: u64 = 200;
const SAVE_EVERY: Duration = Duration::from_secs(10);

/// How a training is getting on.
pub struct Progress {
    /// What it does now.
    pub task: &'static str,
    /// How much of the whole is over, from 0 to 1.
    pub done: f64,
    /// Those labelled so far.
    pub positions: usize,
}

/// What a training came to.
pub struct Outcome {
    /// The new network.
    pub network: Network,
    /// The positions that were labelled.
    pub positions: usize,
    /// The mean squared error of the expected points, on positions that the fit never saw.
    pub loss: f32,
    /// Its share of the points against what played the game before, from 0 to 1.
    pub score: f32,
    /// The games of that match.
    pub games: u64,
}

impl Outcome {
    /// Plays as long a match against another network, and gives the share of the points and the games.
    pub fn rematch(&self, game: &Arc<Game>, other: &Network) -> Result<(f32, u64)> {
        let pairs = FEWEST_PAIRS.max(self.games / 2);
        let points = trial::points(game, &self.network, Some(other), 0..pairs)?;
        Ok((points / (2 * pairs) as f32, 2 * pairs))
    }
}

impl Plan {
    /// Deletes the work that was kept in case of an interruption.
    pub fn clear(&self) -> Result<()> {
        Checkpoint::remove(&self.folder).with_context(|| self.cannot_use_folder())
    }

    fn cannot_use_folder(&self) -> String {
        format!("cannot use {}", self.folder.display())
    }
}

/// A plan, and how far it has got.
pub struct Training<'a> {
    plan: &'a Plan,
    checkpoint: Checkpoint,
    state: State,
    samples: Vec<Sample>,
    /// One for each CPU core, or none.
    teachers: Vec<Teacher>,
    fit: Fit,
    /// The network of the last fit.
    fitted: Option<Network>,
}

impl<'a> Training<'a> {
    /// Starts the teacher, and reads what an earlier run left in the plan's folder.
    pub fn open(plan: &'a Plan) -> Result<Self> {
        let mut teachers = Vec::new();
        if let Some(path) = &plan.teacher {
            ensure!(plan.game.is_chess(), "a teacher can label only chess");
            let started = Teacher::start(path, parallel::cpu_cores());
            teachers =
                started.with_context(|| format!("cannot use the teacher {}", path.display()))?;
        }
        let source = format!("{}\n{}", labeller(&teachers), plan.game.rule_file());
        let opened = Checkpoint::open(&plan.folder, &source);
        let (checkpoint, mut state, samples) = opened.with_context(|| plan.cannot_use_folder())?;
        let settings = format!("{}, {:?}", plan.width, plan.effort);
        let fits = state
            .model
            .as_ref()
            .is_none_or(|it| it.has(shape_for(&plan.game, plan.width)));
        if state.settings != settings || state.source != source || !fits {
            state = State {
                source,
                settings,
                rounds: state.rounds,
                ..State::default()
            };
        }
        let mut hasher = DefaultHasher::new();
        (plan.earlier.as_ref().map(|it| it.to_bytes())).hash(&mut hasher);
        let opponent = hasher.finish();
        let last = plan.stages().len() - 1;
        // Points against one network say nothing of another, so the match starts again.
        if std::mem::replace(&mut state.opponent, opponent) != opponent && state.stage >= last {
            (state.stage, state.steps, state.points) = (last, 0, 0.0);
            if let Effort::Time(time) = plan.effort {
                state.seconds = time.as_secs_f64() * plan.stages()[last - 1].time;
                state.stage_began = state.seconds;
            }
        }
        Ok(Self {
            plan,
            checkpoint,
            state,
            samples,
            teachers,
            fit: Fit::default(),
            fitted: None,
        })
    }

    /// Those labelled so far.
    pub fn positions(&self) -> usize {
        self.samples.len()
    }

    /// Runs what is left of the plan. Its folder stays until [`Plan::clear`] is called.
    pub fn run(mut self, mut tell: impl FnMut(Progress)) -> Result<Outcome> {
        let plan = self.plan;
        let (stages, mut saved) = (plan.stages(), Instant::now());
        while let Some(stage) = stages.get(self.state.stage) {
            let (started, before) = (Instant::now(), self.state.stage.checked_sub(1));
            let done = self.step(stage)?;
            let state = &mut self.state;
            state.seconds += started.elapsed().as_secs_f64();
            let from = before.map_or(0.0, |before| stages[before].time);
            tell(Progress {
                task: match stage.task {
                    Task::Play(_) => "playing games",
                    Task::Fit => "fitting",
                    Task::Match => "testing in a match",
                },
                done: from + done.min(1.0) * (stage.time - from),
                positions: self.samples.len(),
            });
            if done >= 1.0 {
                (state.stage, state.stage_began) = (state.stage + 1, state.seconds);
                if stage.task != Task::Match {
                    (state.steps, self.fit) = (0, Fit::default());
                }
            }
            if done >= 1.0 || saved.elapsed() > SAVE_EVERY {
                let result = self.checkpoint.save(state, &self.samples);
                result.with_context(|| plan.cannot_use_folder())?;
                saved = Instant::now();
            }
        }
        let (model, games) = (self.model(), 2 * self.state.steps);
        Ok(Outcome {
            network: self.network(&model),
            positions: self.samples.len(),
            loss: Fit::loss(&model, fit::split(&self.samples).0),
            score: self.state.points / games as f32,
            games,
        })
    }

    /// Does a moment's work, and tells how much of the stage is over.
    fn step(&mut self, stage: &Stage) -> Result<f64> {
        let State {
            seconds,
            stage_began,
            ..
        } = self.state;
        let (by_time, wanted, epochs) = match self.plan.effort {
            Effort::Time(time) => {
                let length = time.as_secs_f64() * stage.time - stage_began;
                (
                    (seconds - stage_began) / length.max(1e-3),
                    f64::INFINITY,
                    MOST_EPOCHS,
                )
            }
            Effort::Count { positions, epochs } => {
                (0.0, positions as f64 * stage.positions, epochs)
            }
        };
        if stage.task != Task::Fit && self.fitted.is_none() {
            self.fitted = self.state.model.as_ref().map(|model| self.network(model));
        }
        let by_count = match stage.task {
            Task::Play(style) => {
                if (self.samples.len() as f64) < wanted {
                    self.play(style)?;
                }
                self.samples.len() as f64 / wanted
            }
            Task::Fit => {
                let steps = f64::from(epochs) * self.samples.len() as f64 / fit::BATCH as f64;
                self.fit(by_time.max(self.state.steps as f64 / steps))?;
                self.state.steps as f64 / steps
            }
            Task::Match => {
                self.play_match()?;
                self.state.steps as f64 / self.pairs() as f64
            }
        };
        Ok(by_time.max(by_count))
    }

    fn play(&mut self, style: Style) -> Result<()> {
        let (game, rounds) = (&self.plan.game, self.state.rounds);
        let rounds = rounds..rounds + self.stride();
        let played = if self.teachers.is_empty() {
            let network = self.fitted.as_ref().or(self.plan.earlier.as_deref());
            let threads = &mut vec![(); parallel::cpu_cores()];
            parallel::map(threads, rounds.clone(), |(), seed| {
                let mut side = Side::new(game, network);
                round(seed, |random| self_play::game(&mut side, game, random))
            })
        } else {
            // The built-in network has no part in it, since this is what makes that.
            let network = self.fitted.as_ref();
            parallel::map(&mut self.teachers, rounds.clone(), |teacher, seed| {
                let mut side = Side::new(game, network);
                let played = (teacher.new_game()).and_then(|()| {
                    round(seed, |random| {
                        taught::game(style, teacher, &mut side, random)
                    })
                });
                played.with_context(|| format!("the teacher, {}, has failed", teacher.name()))
            })
        };
        let before = self.samples.len();
        for samples in played {
            self.samples.extend(samples?);
        }
        ensure!(
            self.samples.len() > before + 1,
            "there is nothing to learn: these games end before they have a quiet position"
        );
        self.state.rounds = rounds.end;
        Ok(())
    }

    /// The rounds, or pairs of games, in one step. The more there are, the less a CPU core idles.
    fn stride(&self) -> u64 {
        match self.plan.effort {
            Effort::Time(time) => parallel::cpu_cores() as u64 * (time.as_secs() / 30).clamp(1, 8),
            // It must be the same on every computer.
            Effort::Count { .. } => 8,
        }
    }

    fn pairs(&self) -> u64 {
        MOST_PAIRS.min(FEWEST_PAIRS + self.samples.len() as u64 / 2000)
    }

    fn fit(&mut self, done: f64) -> Result<()> {
        let (_, samples) = fit::split(&self.samples);
        ensure!(!samples.is_empty(), "there are too few positions to fit");
        let mut model = self.state.model.take().unwrap_or_else(|| self.model());
        let seed = (self.state.stage as u64) << 40 | self.state.steps;
        self.fit.step(&mut model, samples, seed, done as f32);
        (self.state.model, self.fitted) = (Some(model), None);
        self.state.steps += 1;
        Ok(())
    }

    fn play_match(&mut self) -> Result<()> {
        let new = self.fitted.as_ref().context("no network was fitted")?;
        let pairs = self.state.steps..self.pairs().min(self.state.steps + self.stride());
        let (game, old) = (&self.plan.game, self.plan.earlier.as_deref());
        self.state.points += trial::points(game, new, old, pairs.clone())?;
        self.state.steps = pairs.end;
        Ok(())
    }

    /// The one so far. With no teacher, the first goes on from the earlier network if it is as wide.
    fn model(&self) -> Model {
        let (plan, shape) = (self.plan, shape_for(&self.plan.game, self.plan.width));
        let earlier = plan
            .earlier
            .as_ref()
            .filter(|it| plan.teacher.is_none() && !it.is_migrated());
        match (
            &self.state.model,
            earlier.map(|it| &it.parameters().weights),
        ) {
            (Some(model), _) => model.clone(),
            (None, Some(earlier)) if earlier.shape == shape => Model::resuming(earlier),
            (None, _) => Model::new(&Position::start(&plan.game), shape),
        }
    }

    fn network(&self, model: &Model) -> Network {
        let game = &*self.plan.game;
        let mut wide = Parameters {
            weights: model.weights(),
            material: material::stated(game),
            teacher: labeller(&self.teachers).into(),
        };
        // A teacher's scores are on the usual scale of chess.
        if self.teachers.is_empty() {
            wide.material = material::measured(game, &wide, &self.samples);
        }
        Network::trained(game.clone(), wide)
    }
}

fn labeller(teachers: &[Teacher]) -> &str {
    teachers.first().map_or("its own games", Teacher::name)
}

fn round(seed: u64, mut game: impl FnMut(&mut Rng) -> Result<Vec<Sample>>) -> Result<Vec<Sample>> {
    let mut random = Rng::with_seed(seed);
    let games: Result<Vec<_>> = (0..GAMES_A_ROUND).map(|_| game(&mut random)).collect();
    Ok(games?.concat())
}
