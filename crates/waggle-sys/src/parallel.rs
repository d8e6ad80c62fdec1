use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use waggle_types::error::LogError;

/// The largest item count that is processed serially, because starting threads would cost more than it saves.
pub const MAX_SERIAL_ITEMS: usize = 4;

/// Applies `operation` to `items` and preserves their order. Uses all cores for more than `MAX_SERIAL_ITEMS` items.
pub fn map<T: Send, U: Send>(items: impl IntoIterator<Item = T>, operation: impl Fn(T) -> U + Send + Sync) -> Vec<U> {
    let items: Vec<_> = items.into_iter().collect();
    if items.len() <= MAX_SERIAL_ITEMS {
        items.into_iter().map(operation).collect()
    } else {
        items.into_par_iter().map(operation).collect()
    }
}

/// Behaves like `map` for a fallible `operation`. Returns the first error in item order, so the error is deterministic.
pub fn try_map<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    operation: impl Fn(T) -> waggle_types::Result<U> + Send + Sync,
) -> waggle_types::Result<Vec<U>> {
    map(items, operation).into_iter().collect()
}

/// Behaves like `map` for a network-bound `operation`. The concurrency is fixed and can exceed the number of cores.
pub fn map_io_bound<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    operation: impl Fn(T) -> U + Send + Sync,
) -> Vec<U> {
    const IO_THREAD_COUNT: usize = 8;
    // The pool is static because Linux sends a child its parent-death signal when the spawning thread exits.
    static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
        ThreadPoolBuilder::new().num_threads(IO_THREAD_COUNT).build().ok_or_log("cannot start the I/O thread pool")
    });
    let items: Vec<_> = items.into_iter().collect();
    if items.len() > 1
        && let Some(pool) = POOL.as_ref()
    {
        pool.install(|| items.into_par_iter().with_max_len(1).map(operation).collect())
    } else {
        items.into_iter().map(operation).collect()
    }
}

/// Locks `mutex` and ignores poisoning. Release builds abort on panic, so they never observe it.
pub fn lock_mutex<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
