//! What the cores must hold before a search.

use cellchess_evaluation::Scorer;
use cellchess_protocol::Policy;
use cellchess_protocol::job::layout::TABLE_BITS_ADDRESS;
use cellchess_protocol::search::SDRAM_TABLE_BITS;
use cellchess_protocol::wire::Order;

use super::{Device, DeviceError};

/// The different positions that a long search stores, as counted in the twin.
const POSITIONS_A_NODE: f64 = 0.37;

impl Device {
    /// Writes all that a search needs and the cores lack. So a network goes only once.
    pub(crate) fn load_search(
        &mut self,
        scorer: &Scorer,
        policy: &Policy,
    ) -> Result<(), DeviceError> {
        let weights = scorer
            .weights()
            .filter(|it| Some(&**it) != self.weights.as_ref());
        let mut orders = Vec::new();
        if let Some(weights) = &weights {
            self.weights = None;
            orders.extend(Order::tables(&match self.preloaded.take() {
                Some(preloaded) if preloaded == **weights => weights.register_writes(),
                _ => weights.writes(),
            }));
        }
        orders.extend(
            self.tables
                .update(scorer.tables().with_policy(policy).words()),
        );
        orders.extend(self.size_table());
        if !orders.is_empty() {
            self.write_tables(orders)?;
            // Scores by other weights would mislead.
            self.forget()?;
        }
        if let Some(weights) = weights {
            self.weights = Some(weights.into_owned());
        }
        Ok(())
    }

    pub(crate) fn set_hash_megabytes(&mut self, megabytes: usize) {
        self.hash_megabytes = megabytes;
    }

    /// The order that gives the transposition table its size, unless it has that.
    pub(super) fn size_table(&mut self) -> Vec<Order> {
        let bits = self.table_bits();
        self.tables.update(&[(TABLE_BITS_ADDRESS, bits)])
    }

    fn table_bits(&self) -> u16 {
        let asked = ((self.hash_megabytes << 20) / size_of::<u64>()).ilog2() as u16;
        match (self.has_sdram, self.welcome.is_twin) {
            (false, _) => self.size.chip_table_bits(),
            (true, false) => asked.min(SDRAM_TABLE_BITS),
            (true, true) => asked,
        }
    }

    /// About how full the transposition table is. The fabric does not count its entries, so this
    /// goes by the nodes since it was emptied, whose stores fall on random slots.
    pub(crate) fn hash_permille(&self) -> u16 {
        let stored = POSITIONS_A_NODE * self.remembered_nodes as f64;
        let empty = (-stored / 2f64.powi(self.table_bits().into())).exp();
        (1000.0 * (1.0 - empty)).round() as u16
    }
}
