//! The words and library names of C and C++ that rules need.

use super::{crash, leaks};
use crate::rule_support::{Constructs, LibraryModule, MemoryChecks, RuleSupport};

/// GCC does not warn of a missing `return` while it checks for one at run time. This flag turns
/// that check off.
pub(crate) const UNCHECKED_RETURNS: &str = "-fno-sanitize=return";

pub(crate) const C: RuleSupport = RuleSupport {
    constructs: Constructs {
        declarations: &["function_declarator", "init_declarator"],
        name_separators: &[".", "->"],
        self_words: &[],
        is_test,
        supplied: &[C_HEADERS],
        ..Constructs::USUAL
    },
    // A function may be unused only because we left out the student's own `main`.
    warning_flags: &["-Wall", "-Wno-unused-function", "-Wno-error", UNCHECKED_RETURNS],
    memory: Some(MemoryChecks {
        flags: &[leaks::FLAG],
        error: crash::memory_error,
        leaks: leaks::read,
    }),
    ..RuleSupport::USUAL
};

pub(crate) const CPP: RuleSupport = RuleSupport {
    constructs: Constructs {
        declarations: &["function_declarator", "init_declarator", "field_initializer"],
        name_separators: &[".", "->", "::"],
        open_namespace: Some("std"),
        has_overloads: true,
        is_test,
        supplied: &[CPP_HEADERS, C_HEADERS],
        ..Constructs::USUAL
    },
    ..C
};

/// Whether a head is a test framework's macro, such as `TEST(Stack, Pops)` or `TEST_CASE("pops")`.
fn is_test(head: &str) -> bool {
    let after_name = head.trim_start_matches(|c: char| c.is_ascii_uppercase() || c == '_');
    let name = &head[..head.len() - after_name.len()];
    after_name.trim_start().starts_with('(')
        && name.split('_').any(|word| word == "TEST" || word == "SCENARIO")
}

/// These names work without an `#include`, since a function's file is given the standard headers,
/// and one header often includes another.
const C_HEADERS: &[LibraryModule] = &[
    LibraryModule {
        spellings: &["string.h", "cstring"],
        names: "memchr memcmp memcpy memmove memset strcat strchr strcmp strcoll strcpy \
            strcspn strdup strlen strncat strncmp strncpy strndup strnlen strpbrk strrchr \
            strspn strstr strtok strtok_r",
    },
    LibraryModule {
        spellings: &["stdlib.h", "cstdlib"],
        names: "abs atof atoi atol atoll bsearch calloc div free labs llabs malloc qsort rand \
            realloc srand strtod strtof strtol strtoll strtoul strtoull",
    },
    LibraryModule {
        spellings: &["math.h", "cmath"],
        names: "acos asin atan atan2 cbrt ceil cos cosh exp exp2 fabs floor fmax fmin fmod \
            hypot llround log log10 log2 lround pow powf powl round sin sinh sqrt sqrtf \
            sqrtl tan tanh trunc",
    },
    LibraryModule {
        spellings: &["ctype.h", "cctype"],
        names: "isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct \
            isspace isupper isxdigit tolower toupper",
    },
    LibraryModule {
        spellings: &["stdio.h", "cstdio"],
        names: "fclose fgetc fgets fopen fprintf fputc fputs fread fscanf fwrite getchar \
            printf putchar puts scanf snprintf sprintf sscanf",
    },
];

/// A header that holds only the container of its own name, such as `vector`, needs no entry here.
const CPP_HEADERS: &[LibraryModule] = &[
    LibraryModule {
        spellings: &["algorithm"],
        names: "adjacent_find all_of any_of binary_search clamp copy copy_backward copy_if \
            copy_n count count_if equal equal_range fill fill_n find find_end \
            find_first_of find_if find_if_not for_each generate generate_n includes \
            inplace_merge is_heap is_partitioned is_permutation is_sorted is_sorted_until \
            iter_swap lexicographical_compare lower_bound make_heap max max_element merge \
            min min_element minmax minmax_element mismatch next_permutation none_of \
            nth_element partial_sort partial_sort_copy partition partition_point pop_heap \
            prev_permutation push_heap remove remove_copy remove_copy_if remove_if replace \
            replace_if reverse reverse_copy rotate rotate_copy search search_n \
            set_difference set_intersection set_symmetric_difference set_union shuffle \
            sort sort_heap stable_partition stable_sort swap_ranges transform unique \
            unique_copy upper_bound",
    },
    LibraryModule {
        spellings: &["numeric"],
        names: "accumulate adjacent_difference exclusive_scan gcd inclusive_scan inner_product \
            iota lcm midpoint partial_sum reduce transform_reduce",
    },
    LibraryModule { spellings: &["queue"], names: "priority_queue" },
    LibraryModule { spellings: &["set"], names: "multiset" },
    LibraryModule { spellings: &["map"], names: "multimap" },
    LibraryModule { spellings: &["unordered_set"], names: "unordered_multiset" },
    LibraryModule { spellings: &["unordered_map"], names: "unordered_multimap" },
    LibraryModule {
        spellings: &["memory"],
        names: "make_shared make_unique shared_ptr unique_ptr weak_ptr",
    },
    LibraryModule { spellings: &["regex"], names: "regex_match regex_replace regex_search" },
];
