//! Runs work on several threads, and delivers the results in order.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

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

/// Returns the default number of jobs, which is one for each core.
pub fn default_jobs() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
