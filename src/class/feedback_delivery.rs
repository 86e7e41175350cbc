//! How one student's feedback goes into `feedback.zip`.

/// The name of the feedback inside a student's folder or archive.
pub const FILE: &str = "feedback.txt";

pub enum Delivery {
    File {
        name: String,
        content: Vec<u8>,
    },
    /// The course system could not take the feedback, for this reason.
    Impossible(&'static str),
}

impl Delivery {
    pub const NAMELESS: Self = Self::Impossible(
        "Not in feedback.zip, as the download has no name for the upload to go by",
    );
}
