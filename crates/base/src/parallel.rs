//! Runs work on several threads, and delivers the results in order or shares them.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};

/// Runs `work` on every item, and passes the results to `each` in the items' order as soon as they
/// are ready. After `each` breaks, no further item is started. Work that has started is waited for,
/// so `each` should cancel it.
pub fn in_order<T: Sync, R: Send, B>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> R + Sync,
    mut each: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    if jobs.min(items.len()) <= 1 {
        return items.iter().try_for_each(|item| each(work(item)));
    }
    let next = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..jobs.min(items.len()) {
            let (sender, next, work) = (sender.clone(), &next, &work);
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { break };
                    if sender.send((index, work(item))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let (mut early, mut due) = (HashMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                due += 1;
                each(result)?;
            }
        }
        ControlFlow::Continue(())
    })
}

/// Runs `work` on every item, and returns all the results or the first error.
pub fn try_map<T: Sync, R: Send, E: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let mut results = Vec::with_capacity(items.len());
    let keep = |result: Result<R, E>| match result {
        Ok(value) => {
            results.push(value);
            ControlFlow::Continue(())
        }
        Err(error) => ControlFlow::Break(error),
    };
    match in_order(items, jobs, work, keep) {
        ControlFlow::Break(error) => Err(error),
        ControlFlow::Continue(()) => Ok(results),
    }
}

/// Runs `first` on this thread and `second` on another, and returns both results.
pub fn both<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    std::thread::scope(|scope| {
        let second = scope.spawn(second);
        (first(), second.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Results that are worked out once for each key. Threads that want the same key wait for each
/// other, and threads that want different keys do not.
pub struct Memo<K, V>(Mutex<HashMap<K, Slot<V>>>);

type Slot<V> = Arc<Mutex<Option<V>>>;

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    /// Returns the result for `key`, and calls `work` if there is none yet. An error is not kept.
    pub fn get_or_try<E>(&self, key: K, work: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        let slot = lock(&self.0).entry(key).or_default().clone();
        let mut known = lock(&slot);
        match &*known {
            Some(result) => Ok(result.clone()),
            None => Ok(known.insert(work()?).clone()),
        }
    }

    /// Returns all the results, after waiting for those that are being worked out.
    pub fn values(&self) -> Vec<V> {
        let slots: Vec<_> = lock(&self.0).values().cloned().collect();
        slots.iter().filter_map(|slot| lock(slot).clone()).collect()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns the default number of jobs, which is one for each core.
pub fn default_jobs() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
