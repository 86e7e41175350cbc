//! Whether a run of `harness test` belongs to a `--watch`, which changes what the run prints.

#[derive(Clone, Copy, PartialEq)]
pub enum WatchMode {
    /// The command ends after this run.
    Off,
    /// Reports follow one another, and there is idle time after each verdict.
    Stream,
    /// Like `Stream`, but the report must fit on one screen.
    FullScreen,
}
