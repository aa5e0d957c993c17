//! What the cores evaluate by during one search.

use std::array::from_fn;

use cellchess_protocol::Evaluator;
use cellchess_protocol::job::layout::NEURONS_ADDRESS;
use cellchess_protocol::job::neurons::NeuronWeights;
use cellchess_protocol::job::{TableImage, network_tables};
use cellchess_protocol::policy::Margins;
use cellchess_protocol::second::layout::{CHEAPER_TABLE, VALUE_TABLE};
use cellchess_protocol::second::network::Weights as WideWeights;
use cellchess_rules::{Colour, Game, Kind, Position, Square, TaperedWeights};

use crate::network::{Network, Parameters, Wide, men_of};
use crate::terms;

/// The weights for the positions that follow from one root.
pub struct Scorer<'a> {
    evaluator: Evaluator,
    weights: Weights<'a>,
}

enum Weights<'a> {
    Tapered(Box<TaperedWeights>),
    Network(&'a Parameters, &'a Game),
    Wide(&'a Wide),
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
        let weights = match network.filter(suits) {
            Some(network) if matches!(evaluator, Evaluator::Wide(_)) => {
                Some(Weights::Wide(network.wide()))
            }
            network => network.and_then(|it| Some(Weights::Network(it.parameters()?, it.game()))),
        };
        weights.map_or_else(
            || Self::tapered(evaluator, root.blend()),
            |weights| Self { evaluator, weights },
        )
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
            Weights::Network(network, game) => network.tables(game),
            Weights::Wide(_) => {
                network_tables(|_, _| 0, |kind| self.material(kind), self.margins())
            }
        }
    }

    /// The same for the second core, which has the worth of each kind too.
    pub fn second_tables(&self) -> Vec<(u16, u16)> {
        let value = |kind: Kind| {
            (
                VALUE_TABLE + u16::from(kind.number()),
                self.material(kind) as u16,
            )
        };
        let mut words = match self.weights {
            Weights::Wide(_) => vec![(NEURONS_ADDRESS, 1)],
            _ => self.tables().words().to_vec(),
        };
        words.extend(Kind::ALL.map(value));
        let worth = |kind: Kind| i32::from(self.material(kind));
        words.extend(Kind::ALL.map(|victim| {
            let cheaper = Kind::ALL
                .into_iter()
                .filter(|&it| 4 * worth(it) < 3 * worth(victim));
            let set = cheaper.map(|it| 1 << (it.number() - 1)).sum();
            (CHEAPER_TABLE + u16::from(victim.number()), set)
        }));
        words
    }

    /// The second core's network, which needs loading only once.
    pub fn wide_weights(&self) -> Option<&'a WideWeights> {
        match self.weights {
            Weights::Wide(network) => Some(&network.weights),
            _ => None,
        }
    }

    /// The neurons' weights, which need loading only once.
    pub fn neurons(&self) -> Option<&'a NeuronWeights> {
        match self.weights {
            Weights::Network(network, _) => Some(&network.weights),
            _ => None,
        }
    }

    /// What the side to move gets on top of the tree's sum.
    pub fn tempo(&self) -> i16 {
        self.margins().tempo as i16
    }

    /// The search's margins that suit its scores.
    pub fn margins(&self) -> Margins {
        match self.weights {
            Weights::Tapered(_) => Margins::TERMS,
            Weights::Network(network, _) => network.margins,
            Weights::Wide(_) => Margins {
                tempo: 0,
                ..Margins::TERMS
            },
        }
    }

    /// The evaluation of `position`, computed afresh.
    pub fn break_down(&self, position: &Position) -> Breakdown {
        let mut bonuses = [(terms::NAMES[0], 0); 64];
        let (worths, leaves) = match &self.weights {
            Weights::Network(network, _) => network.shares_and_leaves(position, self.evaluator),
            Weights::Wide(network) => {
                network.shares_and_leaves(&men_of(position), position.side_to_move())
            }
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
            Weights::Network(Parameters { material, .. }, _)
            | Weights::Wide(Wide { material, .. }) => material[usize::from(kind.number() - 1)],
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
