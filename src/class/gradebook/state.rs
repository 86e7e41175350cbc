//! What Moodle's grading worksheet says of one student's submission.

use jiff::civil::DateTime;

#[derive(Clone)]
pub struct SubmissionState {
    pub submitted: Option<DateTime>,
    /// The end of the student's extension, or else their due date, where the worksheet has either.
    pub deadline: Option<DateTime>,
    /// Whether Moodle calls the work late or overdue. It is `None` if the worksheet has no status.
    pub is_past_deadline: Option<bool>,
    /// Whether the student has more time than the class, and nothing shows that it has run out.
    pub may_still_hand_in: bool,
    pub is_draft: bool,
}
