package harness_tools;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.BaseStream;

/** Writes any value as the JSON of crates/base/src/value/wire.rs. */
final class Reply {
    private static final int MAX_DEPTH = 16;

    private final OutputStream out;
    private final Clock clock;
    private final Map<Class<?>, Nodes> listClasses = new HashMap<>();
    private final Map<Class<?>, Nodes> treeClasses = new HashMap<>();
    private final Object[] enclosing = new Object[MAX_DEPTH];
    private final byte[] buffer = new byte[1 << 16];
    private int length;
    private int depth;

    Reply(OutputStream out, Clock clock) {
        this.out = out;
        this.clock = clock;
    }

    /** Call this only between two lines of the reply. */
    void reportTime() throws IOException {
        long micros = clock.take();
        if (micros > 0) text("t" + micros).endLine();
    }

    void endLine() throws IOException {
        put('\n');
        flush();
    }

    Reply text(String text) throws IOException {
        for (byte part : text.getBytes(StandardCharsets.UTF_8)) put(part);
        return this;
    }

    /** `kind` is what the exercise wants here, or null where it wants nothing. */
    void value(Object value, Kind kind) throws IOException, IllegalAccessException {
        if (kind != null && kind.code == '?') kind = kind.item;
        if (value != null && Declared.isOptional(value.getClass())) {
            value(Declared.contentOf(value), kind);
        } else if (kind != null && kind.isNode()) {
            nodes(value, kind);
        } else if (value instanceof Integer || value instanceof Long) {
            whole(((Number) value).longValue());
        } else if (value == null || value instanceof Boolean) {
            text(String.valueOf(value));
        } else if (value instanceof Number) {
            number((Number) value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            string(value.toString());
        } else if (value instanceof char[] && kind != null && kind.code == 's') {
            string(new String((char[]) value));
        } else if (depth == MAX_DEPTH || isEnclosedBy(value)) {
            other("a list that is nested too deeply or holds itself");
        } else {
            enclosing[depth++] = value;
            if (value instanceof Map) map((Map<?, ?>) value, kind == null ? null : kind.item);
            else sequence(value, kind == null ? null : kind.item);
            enclosing[--depth] = null;
        }
    }

    private boolean isEnclosedBy(Object value) {
        for (int level = 0; level < depth; level++) {
            if (enclosing[level] == value) return true;
        }
        return false;
    }

    private void whole(long number) throws IOException {
        if (number < 0) put('-');
        // The digits come from a negative number, since the least long has no positive counterpart.
        long rest = -Math.abs(number);
        int digits = 1;
        for (long higher = rest / 10; higher != 0; higher /= 10) digits++;
        makeRoom(digits);
        length += digits;
        for (int place = 1; place <= digits; place++, rest /= 10) {
            buffer[length - place] = (byte) ('0' - rest % 10);
        }
    }

    private void number(Number number) throws IOException {
        boolean isFraction =
                number instanceof Double || number instanceof Float || number instanceof BigDecimal;
        double fraction = number.doubleValue();
        if (number instanceof BigInteger && ((BigInteger) number).bitLength() >= Long.SIZE) {
            other("a number too large for a long, " + number);
        } else if (!isFraction && number.toString().matches("-?[0-9]+")) {
            whole(number.longValue());
        } else if (Double.isFinite(fraction)) {
            text(Double.toString(fraction));
        } else {
            text("{\"double\":\"" + (fraction > 0 ? "inf" : fraction < 0 ? "-inf" : "nan") + "\"}");
        }
    }

    private void string(String string) throws IOException {
        put('"');
        for (byte part : string.getBytes(StandardCharsets.UTF_8)) {
            if (part >= 0 && part < ' ') {
                text(part < 16 ? "\\u000" : "\\u001").put(Character.forDigit(part & 15, 16));
                continue;
            }
            if (part == '"' || part == '\\') put('\\');
            put(part);
        }
        put('"');
    }

    void other(String words) throws IOException {
        text("{\"other\":").string(words);
        put('}');
    }

    private static String describe(Object value) {
        String type = value.getClass().getSimpleName();
        return type.isEmpty() ? "an object" : "an object of type " + type;
    }

    private void map(Map<?, ?> map, Kind item) throws IOException, IllegalAccessException {
        text("{\"map\":[");
        boolean isFirst = true;
        for (Object pair : itemsOf(map.entrySet())) {
            if (!isFirst) put(',');
            isFirst = false;
            put('[');
            value(((Map.Entry<?, ?>) pair).getKey(), null);
            put(',');
            value(((Map.Entry<?, ?>) pair).getValue(), item);
            put(']');
        }
        text("]}");
    }

    private void sequence(Object value, Kind item) throws IOException, IllegalAccessException {
        if (value instanceof int[] && (item == null || !item.isNode())) {
            ints((int[]) value);
            return;
        }
        Collection<?> items = itemsOf(value);
        if (items == null) {
            other(describe(value));
            return;
        }
        put('[');
        boolean isFirst = true;
        for (Object each : items) {
            if (!isFirst) put(',');
            isFirst = false;
            value(each, item);
        }
        put(']');
    }

    /** Writes the commonest large result without boxing each number. */
    private void ints(int[] numbers) throws IOException {
        put('[');
        for (int index = 0; index < numbers.length; index++) {
            if (index > 0) put(',');
            whole(numbers[index]);
        }
        put(']');
    }

    /** Returns null if the value is not a sequence. */
    private Collection<?> itemsOf(Object value) {
        if (value instanceof Object[]) return Arrays.asList((Object[]) value);
        if (value instanceof Collection && value.getClass().getModule().isNamed()) {
            return (Collection<?>) value;
        }
        List<Object> items = new ArrayList<>();
        if (value.getClass().isArray()) {
            int count = Array.getLength(value);
            for (int index = 0; index < count; index++) items.add(Array.get(value, index));
            return items;
        }
        if (!(value instanceof Iterable || value instanceof Iterator || value instanceof BaseStream)) {
            return null;
        }
        // A lazy sequence runs the student's code only now.
        clock.pause();
        Iterator<?> rest;
        if (value instanceof Iterable) rest = ((Iterable<?>) value).iterator();
        else if (value instanceof Iterator) rest = (Iterator<?>) value;
        else rest = ((BaseStream<?, ?>) value).iterator();
        while (rest.hasNext()) items.add(rest.next());
        clock.resume();
        return items;
    }

    private void nodes(Object root, Kind kind) throws IOException, IllegalAccessException {
        if (root == null) {
            text("[]");
            return;
        }
        Map<Class<?>, Nodes> known = kind.code == 'N' ? listClasses : treeClasses;
        Nodes nodes = known.get(root.getClass());
        if (nodes == null) known.put(root.getClass(), nodes = Nodes.of(root.getClass(), kind));
        if (nodes == null) {
            other(describe(root));
            return;
        }
        Nodes.Walk walk = nodes.walk(root);
        if (walk.isTooLarge) {
            other("a tree whose shared nodes make it millions of nodes large");
        } else if (walk.cycleTo < 0) {
            sequence(walk.slots, null);
        } else {
            text("{\"cycle\":").sequence(walk.slots, null);
            text(",\"to\":" + walk.cycleTo + "}");
        }
    }

    private void put(int part) throws IOException {
        makeRoom(1);
        buffer[length++] = (byte) part;
    }

    private void makeRoom(int bytes) throws IOException {
        if (length + bytes > buffer.length) flush();
    }

    private void flush() throws IOException {
        clock.noteBytes(length);
        out.write(buffer, 0, length);
        length = 0;
    }
}
