//! What the cores evaluate by during one search.

use std::array::from_fn;
use std::borrow::Cow;

use cellchess_protocol::Evaluator;
use cellchess_protocol::job::TableImage;
use cellchess_protocol::network::Weights as NetworkWeights;
use cellchess_protocol::search::TEMPO;
use cellchess_rules::{Colour, Kind, Position, Square, TaperedWeights};

use crate::network::{Network, Parameters, men_of};
use crate::terms;

/// The weights for the positions that follow from one root.
pub struct Scorer<'a> {
    evaluator: Evaluator,
    weights: Weights<'a>,
}

enum Weights<'a> {
    Tapered(Box<TaperedWeights>),
    Network(&'a Parameters),
}

/// A score, split three ways. Each is in centipawns for White, and has the same sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakdown {
    /// The inputs of the tree.
    pub leaves: [i32; 64],
    /// By square.
    pub cells: [i16; 64],
    /// By name.
    pub terms: Vec<(&'static str, i32)>,
}

impl<'a> Scorer<'a> {
    /// For cores with this `evaluator`. They use `network` if they can hold it and it suits `root`.
    pub fn new(evaluator: Evaluator, network: Option<&'a Network>, root: &Position) -> Self {
        let suits = |network: &&Network| {
            network.check(root.game(), evaluator).is_ok() && !is_mating_a_lone_royal(root)
        };
        match network.filter(suits) {
            Some(network) => Self {
                evaluator,
                weights: Weights::Network(network.parameters()),
            },
            None => Self::tapered(evaluator, root.blend()),
        }
    }

    /// With these very weights, and no neurons.
    pub fn tapered(evaluator: Evaluator, blend: TaperedWeights) -> Self {
        let weights = Weights::Tapered(Box::new(blend));
        Self { evaluator, weights }
    }

    /// The evaluator that it is for.
    pub fn evaluator(&self) -> Evaluator {
        self.evaluator
    }

    /// The words to load before the search.
    pub fn tables(&self) -> TableImage {
        match &self.weights {
            Weights::Tapered(blend) => TableImage::weights(blend),
            Weights::Network(_) => TableImage::for_network(|kind| self.material(kind)),
        }
    }

    /// A network's weights, as wide as the evaluator. They need loading only once.
    pub fn weights(&self) -> Option<Cow<'a, NetworkWeights>> {
        let Weights::Network(Parameters { weights, .. }) = self.weights else {
            return None;
        };
        Some(match self.evaluator.neurons() {
            width if width == weights.shape.width => Cow::Borrowed(weights),
            width => Cow::Owned(weights.widened(width)),
        })
    }

    /// What the side to move gets on top of the tree's sum.
    pub fn tempo(&self) -> i16 {
        match self.weights {
            Weights::Tapered(_) => TEMPO,
            Weights::Network(_) => 0,
        }
    }

    /// The evaluation of `position`, computed afresh.
    pub fn break_down(&self, position: &Position) -> Breakdown {
        let mut bonuses = [(terms::NAMES[0], 0); 64];
        let (worths, leaves) = match &self.weights {
            Weights::Network(network) => network.shares_and_leaves(
                &men_of(position),
                position.side_to_move(),
                self.evaluator.neurons(),
            ),
            Weights::Tapered(blend) if self.evaluator == Evaluator::Terms => {
                let worths = terms::worths(blend, position);
                bonuses = terms::bonuses(blend, position);
                (worths, from_fn(|at| (worths[at] + bonuses[at].1).into()))
            }
            Weights::Tapered(blend) => {
                let (worths, mut leaves) = (terms::worths(blend, position), [0; 64]);
                leaves[0] = worths.map(i32::from).iter().sum();
                (worths, leaves)
            }
        };
        let pieces = Square::all().filter_map(|square| position.piece_at(square));
        let material: i32 = pieces
            .map(|piece| i32::from(self.material(piece.kind)) * i32::from(piece.colour.forward()))
            .sum();
        let term = |name| match name {
            "material" => material,
            "placement" => worths.map(i32::from).iter().sum::<i32>() - material,
            _ => (bonuses
                .iter()
                .filter(|it| it.0 == name)
                .map(|it| i32::from(it.1)))
            .sum(),
        };
        Breakdown {
            leaves,
            cells: from_fn(|at| worths[at] + bonuses[at].1),
            terms: terms::NAMES.map(|name| (name, term(name))).to_vec(),
        }
    }

    fn material(&self, kind: Kind) -> i16 {
        match &self.weights {
            Weights::Tapered(blend) => blend.material(kind),
            Weights::Network(it) => it.material[usize::from(kind.number() - 1)],
        }
    }
}

/// A network scores all such positions as won. The tapered tables drive the royal to the edge.
fn is_mating_a_lone_royal(position: &Position) -> bool {
    let game = position.game();
    let is_officer = |&kind: &Kind| !game.piece(kind).pawn() && !game.piece(kind).royal();
    Colour::ALL.into_iter().any(|colour| {
        position.occupied_by(!colour) == position.royals(!colour)
            && (game.kinds().filter(is_officer)).any(|kind| position.pieces(colour, kind) != 0)
    })
}
