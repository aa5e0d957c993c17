//! What the cores must hold before a search.

use cellchess_evaluation::Scorer;
use cellchess_protocol::Policy;
use cellchess_protocol::job::layout::TABLE_BITS_ADDRESS;
use cellchess_protocol::search::SDRAM_TABLE_BITS;
use cellchess_protocol::wire::Order;

use super::{Device, DeviceError};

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
        let asked = ((self.hash_megabytes << 20) / size_of::<u64>()).ilog2() as u16;
        let bits = match (self.has_sdram, self.welcome.is_twin) {
            (false, _) => self.size.chip_table_bits(),
            (true, false) => asked.min(SDRAM_TABLE_BITS),
            (true, true) => asked,
        };
        self.tables.update(&[(TABLE_BITS_ADDRESS, bits)])
    }
}
