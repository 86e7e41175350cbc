//! Lets a full-screen view collect what a command would have printed.

use std::cell::RefCell;
use std::sync::mpsc::{self, Sender};

thread_local! {
    static SINK: RefCell<Option<Sender<String>>> = const { RefCell::new(None) };
}

/// While `work` runs, all that this thread gives to `console` goes to `sink` instead.
pub fn to<T>(sink: Sender<String>, work: impl FnOnce() -> T) -> T {
    let before = SINK.replace(Some(sink));
    let result = work();
    SINK.set(before);
    result
}

/// The result of `work`, and what it printed.
pub fn captured<T>(work: impl FnOnce() -> T) -> (T, String) {
    let (sink, printed) = mpsc::channel();
    (to(sink, work), printed.try_iter().collect())
}

/// Whether `text` was taken, and so is not to be printed.
pub fn takes(text: &str) -> bool {
    SINK.with_borrow(|sink| sink.as_ref().map(|sink| sink.send(text.to_owned())).is_some())
}
