package harness_tools;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/**
 * The parts of the JDK that keep no state between cases, and depend on neither the
 * clock nor chance. Whatever is not listed is taken to be harmful.
 */
final class Harmless {
    private Harmless() {}

    private static final Set<String> PACKAGES = words("",
            "java.math java.util.function java.util.regex java.util.stream");

    /** These classes are allowed, and so are the classes inside them. */
    private static final Set<String> CLASSES = words("java.lang.",
            "Appendable AssertionError AutoCloseable Boolean Byte CharSequence Character Class Cloneable"
            + " Comparable Deprecated Double Enum Float FunctionalInterface Integer Iterable Long Math"
            + " Number Object Override Readable Record Runnable SafeVarargs Short StrictMath String"
            + " StringBuffer StringBuilder AbstractStringBuilder SuppressWarnings System Throwable Void IO");

    /**
     * The hash of these classes depends only on their content, if that holds for their type
     * arguments.
     */
    private static final Set<String> VALUES = words("java.lang.",
            "Boolean Byte Character Double Float Integer Long Short String");

    private static final Set<String> TABLES = words("java.util.", "HashMap HashSet Hashtable Map Set");

    /** These members are refused in every class. */
    private static final Set<String> MEMBERS = words("",
            "getBoolean getInteger getLong intern random shuffle isProbablePrime nextProbablePrime"
            + " probablePrime wait notify notifyAll finalize getStackTrace setStackTrace"
            + " toUnmodifiableMap toUnmodifiableSet toIdentityString");

    /** Of these classes, only the listed members are allowed, such as `System.in`. */
    private static final Set<String> ONLY = words("java.lang.",
            "System.in System.out System.err System.setIn System.setOut System.exit"
            + " System.arraycopy System.lineSeparator Class.getName Class.getSimpleName Class.isInstance"
            + " Class.cast");

    static {
        CLASSES.addAll(words("java.util.",
                "AbstractCollection AbstractList AbstractMap AbstractQueue AbstractSequentialList AbstractSet"
                + " ArrayDeque ArrayList Arrays BitSet Collection Collections Comparator Deque Dictionary"
                + " DoubleSummaryStatistics EnumMap EnumSet Enumeration HashMap HashSet Hashtable"
                + " IntSummaryStatistics Iterator LinkedHashMap LinkedHashSet LinkedList List ListIterator"
                + " Locale LongSummaryStatistics Map NavigableMap NavigableSet Objects Optional OptionalDouble"
                + " OptionalInt OptionalLong PrimitiveIterator PriorityQueue Queue RandomAccess Scanner"
                + " SequencedCollection SequencedMap SequencedSet Set SortedMap SortedSet Stack StringJoiner"
                + " StringTokenizer TreeMap TreeSet Vector concurrent.atomic.AtomicBoolean"
                + " concurrent.atomic.AtomicInteger concurrent.atomic.AtomicLong concurrent.atomic.AtomicReference"));
        CLASSES.addAll(words("java.io.",
                "BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter ByteArrayInputStream"
                + " ByteArrayOutputStream Closeable DataInputStream FilterInputStream FilterOutputStream"
                + " InputStream InputStreamReader OutputStream OutputStreamWriter PrintStream PrintWriter Reader"
                + " Serializable StreamTokenizer StringReader StringWriter Writer"));
        CLASSES.addAll(words("java.", "nio.charset.StandardCharsets text.DecimalFormat text.NumberFormat text.Format"));
        VALUES.addAll(words("java.", "math.BigDecimal math.BigInteger util.ArrayList util.List util.Map.Entry util.Set"));
    }

    private static Set<String> words(String prefix, String names) {
        Set<String> words = new HashSet<>();
        for (String name : names.split(" ")) words.add(prefix + name);
        return words;
    }

    /**
     * `type` is a top-level class. To name `Throwable` is to be able to catch a full stack, and the
     * message of a failed cast names the class loader.
     */
    static boolean isClass(String type) {
        return !type.equals("java.lang.Throwable") && !type.equals("java.lang.ClassCastException") && hasMembers(type);
    }

    private static boolean hasMembers(String type) {
        return CLASSES.contains(type)
                || type.startsWith("java.") && type.endsWith("Exception")
                || PACKAGES.contains(type.substring(0, Math.max(type.lastIndexOf('.'), 0)));
    }

    /** `parameters` are the types of a method's or a constructor's, with commas between. */
    static boolean isMember(String type, String name, String parameters) {
        switch (type) {
            case "java.lang.System":
            case "java.lang.Class":
                return ONLY.contains(type + "." + name);
            case "java.lang.Throwable":
                // A trace that is printed into a writer would show the host's frames.
                if (name.equals("printStackTrace")) return parameters.isEmpty();
                break;
            case "java.util.Locale":
                return !name.equals("setDefault");
            case "java.util.Map":
            case "java.util.Set":
                // The order of these collections is chosen at random when the JVM starts.
                if (Arrays.asList("of", "ofEntries", "copyOf").contains(name)) return false;
                break;
            case "java.io.PrintStream":
            case "java.io.PrintWriter":
                // A constructor that takes a string opens the file of that name.
                if (name.equals("<init>") && parameters.startsWith("java.lang.String")) return false;
                break;
            case "java.io.InputStream":
            case "java.io.BufferedInputStream":
            case "java.io.DataInputStream":
            case "java.io.FilterInputStream":
                // A file, unlike an array, can be skipped past its end.
                if (name.startsWith("skip")) return false;
                break;
            case "java.util.stream.StreamSupport":
                return false;
            default:
        }
        boolean isTimedOrThreaded = name.contains("imeout") || name.contains("arallel") || name.equals("gather");
        return hasMembers(type) && !MEMBERS.contains(name) && !isTimedOrThreaded && !name.contains("Concurrent");
    }

    /** Tells whether a class of this name could replace one of ours. */
    static boolean isReserved(String type) {
        return type.startsWith("harness_");
    }

    static boolean isTable(String type) {
        return TABLES.contains(type);
    }

    static boolean isValue(String type) {
        return VALUES.contains(type);
    }
}
