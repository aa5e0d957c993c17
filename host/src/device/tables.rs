//! Remembers what the cores' tables hold, so that only changes are sent.

use cellchess_protocol::wire::{MAX_TABLE_WORDS, Order};

/// Sending this many unchanged words again is no dearer than starting another frame.
const MAX_BRIDGE: usize = 6;

#[derive(Default)]
pub(super) struct LoadedTables {
    /// By address. `None` where this host has written nothing.
    words: Vec<Option<u16>>,
}

impl LoadedTables {
    /// The orders that bring the tables up to `image`, whose addresses ascend.
    pub fn update(&mut self, image: &[(u16, u16)]) -> Vec<Order> {
        let mut orders = Vec::new();
        for run in image.chunk_by(|a, b| a.0 + 1 == b.0) {
            let changed = (0..run.len()).filter(|&place| self.replace(run[place]));
            let mut changed = changed.peekable();
            while let Some(first) = changed.next() {
                let mut last = first;
                while let Some(next) = changed.next_if(|&next| {
                    next - last <= MAX_BRIDGE + 1 && next - first < MAX_TABLE_WORDS
                }) {
                    last = next;
                }
                orders.push(order(&run[first..=last]));
            }
        }
        orders
    }

    /// Notes the word, and says whether it is news.
    fn replace(&mut self, (address, word): (u16, u16)) -> bool {
        let address = usize::from(address);
        if address >= self.words.len() {
            self.words.resize(address + 1, None);
        }
        self.words[address].replace(word) != Some(word)
    }
}

fn order(run: &[(u16, u16)]) -> Order {
    Order::Table {
        address: run[0].0,
        words: run.iter().map(|&(_, word)| word).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_orders_always_rebuild_the_image_and_nothing_is_sent_twice() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut loaded, mut fabric) = (LoadedTables::default(), [None; 500]);
        let mut image: Vec<_> = (0..500)
            .filter(|address| address % 97 != 3)
            .map(|it| (it, 0))
            .collect();
        for changes in [0, 1, 5, 50, 500] {
            for _ in 0..changes {
                let place = random.usize(..image.len());
                image[place].1 = random.u16(..);
            }
            for order in loaded.update(&image) {
                let Order::Table { address, words } = order else {
                    panic!("{order:?}")
                };
                assert!(words.len() <= if changes == 1 { 1 } else { MAX_TABLE_WORDS });
                (usize::from(address)..)
                    .zip(words)
                    .for_each(|(at, word)| fabric[at] = Some(word));
            }
            let held = (0..)
                .zip(fabric)
                .filter_map(|(address, word)| Some((address, word?)));
            assert!(held.eq(image.iter().copied()));
            assert_eq!(loaded.update(&image), []);
        }
    }
}
