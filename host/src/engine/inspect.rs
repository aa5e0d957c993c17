//! Single questions to the fabric: the moves of a position, and its evaluation.

use cellchess_evaluation::{Breakdown, Scorer};
use cellchess_protocol::job::{Job, Status};
use cellchess_rules::{Move, Position, Score};

use super::{Engine, EngineError, fabric::Fabric};

/// A core holds its evaluation within this.
const MOST_STATIC: i32 = 1 << 14;

/// The adder tree's view of a position, in centipawns for White.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The root of the tree, held short of the scores that mean a mate.
    pub score: Score,
    /// The root itself. Only a board full of queens takes it past `score`.
    pub sum: i32,
    /// The inputs of the tree: the squares, or the neurons of a network.
    pub leaves: [i32; 64],
    /// The same sum by square, from a1 to h8. With a network, each piece has its exact share.
    pub cells: [i16; 64],
    /// The same sum, split by name.
    pub terms: Vec<(&'static str, i32)>,
}

impl Engine {
    /// The legal moves, in the order that the cell array offers them, and then any building actions.
    pub fn moves(&mut self, position: &Position) -> Result<Vec<Move>, EngineError> {
        self.load_rules(position)?;
        self.fabric.moves(position)
    }

    /// The fabric's evaluation of `position` as it stands, with no search.
    pub fn evaluate(&mut self, position: &Position) -> Result<Evaluation, EngineError> {
        self.load_evaluation(position)?;
        let report = self.fabric.device.run(&Job::evaluate(position))?;
        let network = self.network_for(position.game());
        let scorer = Scorer::new(self.device().evaluator(), network.as_deref(), position);
        let Breakdown {
            leaves,
            cells,
            terms,
        } = scorer.break_down(position);
        // The fabric gives the low 16 bits of each leaf. The host can split the sum only if it
        // agrees with every one.
        if report.cells() != Some(leaves.map(|leaf| leaf as i16)) {
            return Err(EngineError::impossible(position));
        }
        let sum: i32 = leaves.iter().sum();
        let most = i32::from(Score::LEAST_MATE.get() - 1);
        Ok(Evaluation {
            score: Score::new(sum.clamp(-most, most) as i16),
            terms,
            leaves,
            sum,
            cells,
        })
    }
}

impl Fabric {
    /// The root of the tree, for the side to move.
    pub fn static_score(&mut self, position: &Position) -> Result<Score, EngineError> {
        let report = self.run(position, &Job::evaluate(position), || false)?;
        let leaves = report.cells();
        let leaves = leaves.ok_or_else(|| EngineError::impossible(position))?;
        let sum: i32 = leaves.into_iter().map(i32::from).sum();
        let for_white = sum.clamp(-MOST_STATIC, MOST_STATIC) as i16;
        let sign = i16::from(position.side_to_move().forward());
        Ok(Score::new(for_white * sign))
    }

    /// Lists the moves, a report's worth at a time. The rules add the building actions.
    pub fn moves(&mut self, position: &Position) -> Result<Vec<Move>, EngineError> {
        let legal = position.legal_moves();
        let mut moves = Vec::new();
        loop {
            let report = self.run(position, &Job::moves(position, moves.len() as u16), || {
                false
            })?;
            let page = report.moves();
            let stuck = page.is_empty() && report.status != Status::Done;
            if stuck
                || page
                    .iter()
                    .any(|mv| moves.contains(mv) || !legal.contains(mv))
            {
                return Err(EngineError::impossible(position));
            }
            moves.extend(page);
            if report.status == Status::Done {
                moves.extend(position.actions());
                return Ok(moves);
            }
        }
    }
}
