//! What the cores must hold before a search.

use cellchess_evaluation::Scorer;
use cellchess_protocol::job::layout::{AGE_ADDRESS, DEFER_DEPTH_ADDRESS, SHARED_DEPTH_ADDRESS};
use cellchess_protocol::policy::Policy;
use cellchess_protocol::second::layout::{CHIP_TABLE_BITS, POLICY_TABLE, TABLE_BITS_ADDRESS};
use cellchess_protocol::wire::Order;
use cellchess_protocol::{Generation, Policies, second};

use super::{Device, DeviceError, tables};

impl Device {
    /// Writes all that a search needs and the cores lack. So a network goes only once.
    pub(crate) fn load_search(
        &mut self,
        scorer: &Scorer,
        policies: &Policies,
    ) -> Result<(), DeviceError> {
        let orders = match self.generation {
            Generation::First => self.orders_for_first(scorer, &policies.first),
            Generation::Second => self.orders_for_second(scorer, policies.second),
        };
        if !orders.is_empty() {
            self.write_tables(orders)?;
            // Scores by other weights would mislead.
            self.forget()?;
        }
        if self.neurons.is_none() {
            self.neurons = scorer.neurons().cloned();
        }
        if self.wide_weights.is_none() {
            self.wide_weights = scorer.wide_weights().cloned();
        }
        self.searches = self.searches.wrapping_add(1);
        self.post(AGE_ADDRESS, vec![self.searches])
    }

    pub(crate) fn set_hash_megabytes(&mut self, megabytes: usize) {
        self.hash_megabytes = megabytes;
    }

    fn orders_for_first(&mut self, scorer: &Scorer, policy: &Policy) -> Vec<Order> {
        let mut orders = Vec::new();
        let neurons = scorer
            .neurons()
            .filter(|&it| Some(it) != self.neurons.as_ref());
        if let Some(weights) = neurons {
            self.neurons = None;
            orders = tables::in_order(&Vec::from_iter(weights.writes(self.evaluator.neurons())));
        }
        let image = scorer.tables().with_policy(policy, &scorer.margins());
        orders.extend(self.tables.update(image.words()));
        let depth_if = |applies: bool, depth: i16| if applies { depth as u16 } else { 0 };
        orders.extend(self.tables.update(&[
            (
                DEFER_DEPTH_ADDRESS,
                depth_if(self.cores() > 1, policy.defer_depth),
            ),
            (
                SHARED_DEPTH_ADDRESS,
                depth_if(self.has_sdram, policy.shared_depth),
            ),
        ]));
        orders
    }

    fn orders_for_second(&mut self, scorer: &Scorer, mut policy: second::Policy) -> Vec<Order> {
        let mut orders = Vec::new();
        let weights = scorer.wide_weights();
        if let Some(weights) = weights.filter(|&it| Some(it) != self.wide_weights.as_ref()) {
            self.wide_weights = None;
            orders = tables::in_order(&weights.writes());
        }
        if self.cores() == 1 {
            policy.defer_depth = 0;
        }
        let table_bits = match self.has_sdram {
            true => ((self.hash_megabytes << 20) / size_of::<u64>()).ilog2() as u16,
            false => CHIP_TABLE_BITS,
        };
        let mut words = scorer.second_tables();
        words.push((TABLE_BITS_ADDRESS, table_bits));
        words.extend((POLICY_TABLE..).zip(policy.words()));
        orders.extend(self.tables.update(&words));
        orders
    }
}
