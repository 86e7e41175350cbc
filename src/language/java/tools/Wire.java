package harness_tools;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.BaseStream;

/** The format that src/value/wire.rs describes. */
final class Wire {
    /** The result of a method that has none. */
    static final Object VOID = new Object();

    private Wire() {}

    static final class Reader {
        private final byte[] bytes;
        private int position;

        Reader(byte[] bytes) {
            this.bytes = bytes;
        }

        /** A Long, Double, Boolean, String or List. */
        Object read() {
            byte tag = bytes[position++];
            int length = 0;
            while (bytes[position + length] != '\n') length++;
            String body = line(length);
            switch (tag) {
                case 'i':
                    return Long.valueOf(body);
                case 'd':
                    return Double.valueOf(body);
                case 'b':
                    return body.equals("1");
                case 's':
                    return line(Integer.parseInt(body));
                default:
                    List<Object> items = new ArrayList<>();
                    for (int left = Integer.parseInt(body); left > 0; left--) items.add(read());
                    return items;
            }
        }

        private String line(int length) {
            String line = new String(bytes, position, length, StandardCharsets.UTF_8);
            position += length + 1;
            return line;
        }
    }

    static final class Writer extends ByteArrayOutputStream {
        private static final int MAX_DEPTH = 16;

        private final Object[] enclosing = new Object[MAX_DEPTH];
        private final int stringDepth;

        /** A char[] inside `stringDepth` lists is a string; any other is a list. */
        Writer(Object value, int stringDepth) {
            this.stringDepth = stringDepth;
            value(value, 0);
        }

        private void value(Object value, int depth) {
            if (value == null) {
                text("o", "null");
            } else if (value == VOID) {
                text("o", "nothing (void)");
            } else if (value instanceof Number) {
                line(isWhole(value) ? "i" + value : "d" + ((Number) value).doubleValue());
            } else if (value instanceof Boolean) {
                line((Boolean) value ? "b1" : "b0");
            } else if (value instanceof CharSequence || value instanceof Character) {
                text("s", value.toString());
            } else if (value instanceof char[] && depth == stringDepth) {
                text("s", new String((char[]) value));
            } else {
                compound(value, depth);
            }
        }

        private static boolean isWhole(Object number) {
            if (number instanceof Integer || number instanceof Long) return true;
            if (number instanceof Double || number instanceof Float) return false;
            return number instanceof BigInteger
                    || !(number instanceof BigDecimal) && number.toString().matches("-?[0-9]+");
        }

        private void compound(Object value, int depth) {
            List<Object> items = itemsOf(value);
            if (items == null && contentOf(value) != value) {
                value(contentOf(value), depth);
            } else if (items == null) {
                String type = value instanceof Map ? "Map" : value.getClass().getSimpleName();
                text("o", type.isEmpty() ? "an object" : "an object of type " + type);
            } else if (depth == MAX_DEPTH || isEnclosedBy(value, depth)) {
                text("o", "a list that is nested too deeply or holds itself");
            } else {
                enclosing[depth] = value;
                line("l" + items.size());
                for (Object item : items) value(item, depth + 1);
            }
        }

        /** What an Optional holds, or null if it is empty. Any other value is its own content. */
        private static Object contentOf(Object value) {
            if (value instanceof Optional) return ((Optional<?>) value).orElse(null);
            if (value instanceof OptionalInt) {
                OptionalInt number = (OptionalInt) value;
                return number.isPresent() ? number.getAsInt() : null;
            }
            if (value instanceof OptionalLong) {
                OptionalLong number = (OptionalLong) value;
                return number.isPresent() ? number.getAsLong() : null;
            }
            if (value instanceof OptionalDouble) {
                OptionalDouble number = (OptionalDouble) value;
                return number.isPresent() ? number.getAsDouble() : null;
            }
            return value;
        }

        private boolean isEnclosedBy(Object list, int depth) {
            for (int level = 0; level < depth; level++) {
                if (enclosing[level] == list) return true;
            }
            return false;
        }

        /** Null for what is no sequence. */
        private static List<Object> itemsOf(Object value) {
            List<Object> items = new ArrayList<>();
            if (value.getClass().isArray()) {
                int length = Array.getLength(value);
                for (int index = 0; index < length; index++) items.add(Array.get(value, index));
                return items;
            }
            Iterator<?> rest;
            if (value instanceof Iterable) rest = ((Iterable<?>) value).iterator();
            else if (value instanceof Iterator) rest = (Iterator<?>) value;
            else if (value instanceof BaseStream) rest = ((BaseStream<?, ?>) value).iterator();
            else return null;
            while (rest.hasNext()) items.add(rest.next());
            return items;
        }

        private void text(String tag, String text) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            line(tag + bytes.length);
            writeBytes(bytes);
            write('\n');
        }

        private void line(String line) {
            writeBytes(line.getBytes(StandardCharsets.UTF_8));
            write('\n');
        }
    }
}
