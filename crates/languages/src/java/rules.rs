//! What rules need to know of Java.

use crate::rules::{Constructs, Module, Rules};

pub const RULES: Rules = Rules {
    constructs: Constructs {
        functions: &["method_declaration", "constructor_declaration"],
        classes: &[
            "class_declaration",
            "interface_declaration",
            "enum_declaration",
            "record_declaration",
        ],
        imports: &["import_declaration"],
        declarations: &["annotation", "enum_constant"],
        joiners: &[".", "::"],
        has_overloads: true,
        is_test: |head| head.contains("@Test") || head.contains("@ParameterizedTest"),
        supplied: &[SUPPLIED],
        ..Constructs::USUAL
    },
    // Those left out are about how the files are built and stored, not about the code in them.
    warning_flags: &["-Xlint:all,-auxiliaryclass,-options,-path,-processing,-serial"],
    ..Rules::USUAL
};

/// The packages that a function's file need not import, and `java.lang`.
const SUPPLIED: &[Module] = &[
    Module {
        spellings: &["java.util"],
        names: "ArrayDeque ArrayList Arrays BitSet Collection Collections Comparator Deque \
            EnumMap EnumSet HashMap HashSet Hashtable IdentityHashMap Iterator \
            LinkedHashMap LinkedHashSet LinkedList List ListIterator Map NavigableMap \
            NavigableSet Objects Optional PriorityQueue Queue Random Scanner Set SortedMap \
            SortedSet Stack StringJoiner StringTokenizer TreeMap TreeSet Vector \
            WeakHashMap",
    },
    Module {
        spellings: &["java.util.function", "java.util"],
        names: "BiConsumer BiFunction BiPredicate BinaryOperator Consumer Function Predicate \
            Supplier UnaryOperator",
    },
    Module {
        spellings: &["java.util.stream", "java.util"],
        names: "Collector Collectors DoubleStream IntStream LongStream Stream StreamSupport",
    },
    Module { spellings: &["java.math"], names: "BigDecimal BigInteger MathContext" },
    Module {
        spellings: &["java.lang"],
        names: "Character Double Integer Long Math StrictMath StringBuffer StringBuilder",
    },
];
