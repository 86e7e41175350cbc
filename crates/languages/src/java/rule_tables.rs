//! The words and library names of Java that rules need.

use crate::rule_support::{Constructs, LibraryModule, RuleSupport};

pub(crate) const RULES: RuleSupport = RuleSupport {
    constructs: Constructs {
        declarations: &["annotation", "enum_constant"],
        name_separators: &[".", "::"],
        has_overloads: true,
        is_test: |head| head.contains("@Test") || head.contains("@ParameterizedTest"),
        supplied: &[SUPPLIED],
        ..Constructs::USUAL
    },
    // The warnings that are left out concern how files are built and stored, and not their code.
    warning_flags: &["-Xlint:all,-auxiliaryclass,-options,-path,-processing,-serial"],
    ..RuleSupport::USUAL
};

/// The packages that a function's file need not import, and `java.lang`.
const SUPPLIED: &[LibraryModule] = &[
    LibraryModule {
        spellings: &["java.util"],
        names: "ArrayDeque ArrayList Arrays BitSet Collection Collections Comparator Deque \
            EnumMap EnumSet HashMap HashSet Hashtable IdentityHashMap Iterator \
            LinkedHashMap LinkedHashSet LinkedList List ListIterator Map NavigableMap \
            NavigableSet Objects Optional PriorityQueue Queue Random Scanner Set SortedMap \
            SortedSet Stack StringJoiner StringTokenizer TreeMap TreeSet Vector \
            WeakHashMap",
    },
    LibraryModule {
        spellings: &["java.util.function", "java.util"],
        names: "BiConsumer BiFunction BiPredicate BinaryOperator Consumer Function Predicate \
            Supplier UnaryOperator",
    },
    LibraryModule {
        spellings: &["java.util.stream", "java.util"],
        names: "Collector Collectors DoubleStream IntStream LongStream Stream StreamSupport",
    },
    LibraryModule { spellings: &["java.math"], names: "BigDecimal BigInteger MathContext" },
    LibraryModule {
        spellings: &["java.lang"],
        names: "Character Double Integer Long Math StrictMath StringBuffer StringBuilder",
    },
];
