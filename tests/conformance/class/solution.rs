use std::sync::atomic::{AtomicUsize, Ordering};

static MADE: AtomicUsize = AtomicUsize::new(0);

struct Inbox {
    capacity: usize,
    items: Vec<String>,
}

impl Inbox {
    fn new(capacity: usize) -> Self {
        MADE.fetch_add(1, Ordering::Relaxed);
        Self { capacity, items: Vec::new() }
    }

    fn add(&mut self, subject: &str) {
        self.items.push(subject.to_owned());
        if self.items.len() > self.capacity {
            self.items.remove(0);
        }
    }

    fn add_all(&mut self, subjects: Vec<String>) -> usize {
        subjects.iter().for_each(|subject| self.add(subject));
        self.items.len()
    }

    fn removeOldest(&mut self) -> String {
        self.items.remove(0)
    }

    // The list itself, which later calls change.
    fn subjects(&self) -> &[String] {
        &self.items
    }

    fn lengths(&self) -> Option<Box<ListNode>> {
        let lengths = self.items.iter().map(|subject| subject.len() as i32);
        lengths.rfold(None, |next, val| Some(Box::new(ListNode { val, next })))
    }

    fn show(&self) {
        self.items.iter().for_each(|subject| println!("{subject}"));
    }

    fn inboxes_made() -> usize {
        MADE.load(Ordering::Relaxed)
    }

    // Crashes on an empty list.
    fn first_value(&self, head: Option<Box<ListNode>>) -> i32 {
        head.unwrap().val
    }
}
