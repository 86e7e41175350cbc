package harness_tools;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the harness's own JSON, which has no blanks, straight into the student's types. */
final class Request {
    int position;

    private final Map<Class<?>, Nodes> nodeClasses = new HashMap<>();
    private byte[] bytes;
    /** This buffer is used again for each array of ints. */
    private int[] ints = new int[16];

    Request(byte[] bytes) {
        this.bytes = bytes;
    }

    Request(InputStream in) throws IOException {
        // readAllBytes would seek, which a pipe cannot.
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] part = new byte[1 << 16];
        for (int length; (length = in.read(part)) > 0; ) all.write(part, 0, length);
        bytes = all.toByteArray();
    }

    int size() {
        return bytes.length;
    }

    /** Frees the request once it has all been read, so that the last call has the whole heap. */
    void releaseIfDone() {
        if (bytes[position] != ']') return;
        bytes = new byte[] {']'};
        position = 0;
        ints = null;
    }

    String line() {
        int start = position;
        while (bytes[position] != '\n') position++;
        return text(start, position++);
    }

    /** Enters an array, and says whether it has a first item. */
    boolean open() {
        if (bytes[++position] != ']') return true;
        position++;
        return false;
    }

    /** Tells, after an item, whether another follows. */
    boolean next() {
        return bytes[position++] == ',';
    }

    long whole() {
        boolean isNegative = bytes[position] == '-';
        if (isNegative) position++;
        long number = 0;
        while (bytes[position] >= '0' && bytes[position] <= '9') {
            number = number * 10 + (bytes[position++] - '0');
        }
        return isNegative ? -number : number;
    }

    Object value(Kind kind, Type type) throws ReflectiveOperationException {
        Class<?> wanted = Declared.erase(type);
        if (Declared.isOptional(wanted)) {
            return Declared.optional(wanted, value(kind, Declared.contentType(type)));
        }
        switch (kind.code) {
            case '?':
                return skipNull() ? null : value(kind.item, type);
            case 'i':
            case 'l':
                return Declared.whole(whole(), wanted, kind);
            case 'd':
                return Declared.fraction(fraction(), wanted);
            case 'b':
                boolean truth = bytes[position] == 't';
                position += truth ? 4 : 5;
                return truth;
            case 'c':
            case 's':
                return Declared.text(string(), wanted, kind);
            case '[':
                return wanted == int[].class && kind.item.code == 'i' ? ints() : list(kind, type, wanted);
            case '{':
                return map(kind, type, wanted);
            case 'N':
            case 'T':
                return nodes(kind, wanted);
            default:
                throw new IllegalStateException("the driver knows no type " + kind.code);
        }
    }

    private boolean skipNull() {
        if (bytes[position] != 'n') return false;
        position += 4;
        return true;
    }

    private double fraction() {
        int start = position;
        while (bytes[position] != ',' && bytes[position] != ']') position++;
        return Double.parseDouble(text(start, position));
    }

    private String string() {
        StringBuilder before = null;
        int start = ++position;
        while (bytes[position] != '"') {
            if (bytes[position++] != '\\') continue;
            if (before == null) before = new StringBuilder();
            before.append(text(start, position - 1)).append(escaped());
            start = position;
        }
        String last = text(start, position++);
        return before == null ? last : before.append(last).toString();
    }

    private char escaped() {
        char letter = (char) bytes[position++];
        if (letter == 'u') return (char) Integer.parseInt(text(position, position += 4), 16);
        int control = "bfnrt".indexOf(letter);
        return control < 0 ? letter : "\b\f\n\r\t".charAt(control);
    }

    private String text(int start, int end) {
        return new String(bytes, start, end - start, StandardCharsets.UTF_8);
    }

    /** Reads the commonest large argument without boxing each number. */
    private int[] ints() {
        int length = 0;
        for (boolean more = open(); more; more = next()) {
            if (length == ints.length) ints = Arrays.copyOf(ints, 2 * length);
            ints[length++] = (int) whole();
        }
        return Arrays.copyOf(ints, length);
    }

    private Object list(Kind kind, Type type, Class<?> wanted) throws ReflectiveOperationException {
        Type itemType = Declared.partType(type, 0);
        ArrayList<Object> items = new ArrayList<>();
        for (boolean more = open(); more; more = next()) items.add(value(kind.item, itemType));
        if (!wanted.isArray()) return Declared.sequence(items, wanted);
        Object array = Array.newInstance(wanted.getComponentType(), items.size());
        if (array instanceof Object[]) return items.toArray((Object[]) array);
        for (int index = 0; index < items.size(); index++) Array.set(array, index, items.get(index));
        return array;
    }

    private Object map(Kind kind, Type type, Class<?> wanted) throws ReflectiveOperationException {
        Map<Object, Object> map = Declared.emptyMap(wanted);
        Type keyType = Declared.partType(type, 0);
        Type itemType = Declared.partType(type, 1);
        position += "{\"map\":".length();
        for (boolean more = open(); more; more = next()) {
            open();
            Object key = value(kind.key, keyType);
            next();
            map.put(key, value(kind.item, itemType));
            next();
        }
        position++;
        return map;
    }

    private Object nodes(Kind kind, Class<?> wanted) throws ReflectiveOperationException {
        Nodes nodes = nodeClasses.get(wanted);
        if (nodes == null) nodeClasses.put(wanted, nodes = Nodes.of(wanted, kind));
        if (nodes == null) {
            throw new IllegalArgumentException(wanted.getSimpleName() + " needs the fields of a "
                    + kind.nodeName() + ": " + (kind.code == 'N' ? "val and next" : "val, left and right"));
        }
        List<Long> slots = new ArrayList<>();
        for (boolean more = open(); more; more = next()) slots.add(skipNull() ? null : whole());
        return nodes.build(slots);
    }
}
