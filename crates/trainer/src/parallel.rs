//! Work for every CPU core, whose result does not depend on how many there are.

use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

pub fn cpu_cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Gives each worker a thread and each of `numbers` to one of them. The results are in order.
pub fn map<W: Send, R: Send>(
    workers: &mut [W],
    numbers: Range<u64>,
    work: impl Fn(&mut W, u64) -> R + Sync,
) -> Vec<R> {
    let next = AtomicU64::new(numbers.start);
    let share = |worker: &mut W| {
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let taken = taken.take_while(|number| numbers.contains(number));
        Vec::from_iter(taken.map(|number| (number, work(worker, number))))
    };
    let mut results: Vec<(u64, R)> = thread::scope(|scope| {
        let threads = Vec::from_iter(workers.iter_mut().map(|it| scope.spawn(|| share(it))));
        let shares = threads.into_iter().map(|thread| thread.join());
        (shares.flat_map(|it| it.unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
            .collect()
    });
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
