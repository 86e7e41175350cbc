//! Changes the names from a signature that C or C++ would refuse.

use crate::starter::avoid_keywords;

/// The keywords of C and C++, and other names that a starter cannot declare: library macros, and
/// names that the starter already uses.
const RESERVED: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char \
    class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit \
    continue decltype default delete do double dynamic_cast else enum explicit export extern false \
    float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr \
    operator or or_eq private protected public register reinterpret_cast requires restrict return \
    short signed sizeof static static_assert static_cast struct switch template this thread_local \
    throw true try typedef typeid typename typeof union unsigned using virtual void volatile \
    wchar_t while xor xor_eq \
    EOF NULL calloc errno linux nullopt obj returnColumnSizes returnSize stderr stdin stdout string \
    unix vector";

pub(crate) fn identifier(name: &str) -> String {
    avoid_keywords(name, RESERVED)
}
