//! The words for the causes of a crash that both guard.c and the sanitizers can find.

pub(crate) const STACK_OVERFLOW: &str =
    "the stack is full: a recursion never ends, or a local array is too large [stack overflow]";
pub(crate) const NULL_POINTER: &str = "a null pointer was used [segmentation fault]";
pub(crate) const OUT_OF_MEMORY: &str = "the program asked for more memory than there is";
