//! The words and library names of Python that rules need.

use super::outline::SYNTAX;
use crate::rule_support::{Constructs, LibraryModule, RuleSupport};
use crate::script;

pub(crate) const RULES: RuleSupport = RuleSupport {
    constructs: Constructs {
        self_words: &["self", "cls"],
        import_function: Some("__import__"),
        demo_marks: &["__name__"],
        supplied: &[SUPPLIED],
        ..Constructs::USUAL
    },
    without_demo: |sources, api| script::without_demo(&SYNTAX, sources, api),
    ..RuleSupport::USUAL
};

/// The names that `driver/build.py` supplies to a function. If two modules have a name, the first
/// supplies it.
const SUPPLIED: &[LibraryModule] = &[
    LibraryModule {
        spellings: &["math"],
        names: "acos acosh asin asinh atan atan2 atanh cbrt ceil comb copysign cos cosh \
            degrees dist erf erfc exp exp2 expm1 fabs factorial floor fma fmod frexp fsum \
            gamma gcd hypot isclose isfinite isinf isnan isqrt lcm ldexp lgamma log log10 \
            log1p log2 modf nextafter perm prod radians remainder sin sinh sqrt sumprod \
            tan tanh trunc ulp",
    },
    LibraryModule {
        spellings: &["itertools"],
        names: "accumulate batched chain combinations combinations_with_replacement compress \
            count cycle dropwhile filterfalse groupby islice pairwise permutations product \
            repeat starmap takewhile tee zip_longest",
    },
    LibraryModule {
        spellings: &["collections"],
        names: "ChainMap Counter OrderedDict UserDict UserList UserString defaultdict deque \
            namedtuple",
    },
    LibraryModule {
        spellings: &["heapq"],
        names: "heapify heapify_max heappop heappop_max heappush heappush_max heappushpop \
            heappushpop_max heapreplace heapreplace_max merge nlargest nsmallest",
    },
    LibraryModule {
        spellings: &["bisect"],
        names: "bisect_left bisect_right insort insort_left insort_right",
    },
    LibraryModule {
        spellings: &["functools"],
        names: "cache cached_property cmp_to_key lru_cache partial partialmethod reduce \
            singledispatch singledispatchmethod total_ordering update_wrapper wraps",
    },
    LibraryModule { spellings: &["copy"], names: "deepcopy" },
    LibraryModule {
        spellings: &["operator"],
        names: "add and_ attrgetter call concat contains countOf delitem eq floordiv ge \
            getitem gt iadd iand iconcat ifloordiv ilshift imatmul imod imul index indexOf \
            inv invert ior ipow irshift is_ is_not isub itemgetter itruediv ixor le \
            length_hint lshift lt matmul methodcaller mod mul ne neg not_ or_ pos rshift \
            setitem sub truediv truth xor",
    },
    LibraryModule { spellings: &["string"], names: "Formatter Template capwords" },
    LibraryModule {
        spellings: &["random"],
        names: "Random SystemRandom betavariate binomialvariate choice choices expovariate \
            gammavariate gauss getrandbits getstate lognormvariate normalvariate \
            paretovariate randbytes randint randrange sample seed setstate shuffle \
            triangular uniform vonmisesvariate weibullvariate",
    },
    LibraryModule {
        spellings: &["sortedcontainers"],
        names: "SortedDict SortedKeyList SortedList SortedSet",
    },
];
