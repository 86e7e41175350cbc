//! Lets runs overlap, or lets one have the machine to itself.

use std::sync::{Mutex, RwLock};

#[derive(Default)]
pub struct Scheduler {
    /// Every run takes this lock before it starts. A run that needs the machine to itself holds the
    /// lock while it waits, so that later runs cannot overtake it.
    admission: Mutex<()>,
    running: RwLock<()>,
}

impl Scheduler {
    pub fn shared<T>(&self, work: impl FnOnce() -> T) -> T {
        let admission = self.admission.lock();
        let _running = self.running.read();
        drop(admission);
        work()
    }

    pub fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        let _admission = self.admission.lock();
        let _running = self.running.write();
        work()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::Duration;

    use super::Scheduler;

    #[test]
    fn a_run_alone_gets_its_turn_among_overlapping_runs() {
        let (scheduler, served) = (Scheduler::default(), AtomicBool::new(false));
        let pause_and_look = || {
            std::thread::sleep(Duration::from_millis(2));
            served.load(Ordering::SeqCst)
        };
        let crowd = || (0..5000).any(|_| scheduler.shared(pause_and_look));
        std::thread::scope(|scope| {
            let crowds = [(); 4].map(|()| scope.spawn(crowd));
            std::thread::sleep(Duration::from_millis(20));
            scheduler.alone(|| served.store(true, Ordering::SeqCst));
            assert!(crowds.into_iter().all(|crowd| crowd.join().unwrap()));
        });
    }
}
