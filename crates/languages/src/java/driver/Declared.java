package harness_tools;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/** Makes values of the types that the student declared. For Object, the exercise's type decides. */
final class Declared {
    private Declared() {}

    static Object whole(long value, Class<?> wanted, Kind kind) {
        if (wanted == int.class || wanted == Integer.class) return same(value, (int) value);
        if (wanted == long.class || wanted == Long.class) return value;
        if (wanted == double.class || wanted == Double.class) return (double) value;
        if (wanted == float.class || wanted == Float.class) return (float) value;
        if (wanted == short.class || wanted == Short.class) return same(value, (short) value);
        if (wanted == byte.class || wanted == Byte.class) return same(value, (byte) value);
        if (wanted == BigInteger.class) return BigInteger.valueOf(value);
        if (wanted == BigDecimal.class) return BigDecimal.valueOf(value);
        if (kind.code == 'l') return value;
        return (int) value;
    }

    private static Number same(long value, Number narrowed) {
        if (narrowed.longValue() == value) return narrowed;
        throw new ArithmeticException(
                "the argument " + value + " does not fit its parameter; declare that as "
                        + ((int) value == value ? "int" : "long"));
    }

    static Object fraction(double value, Class<?> wanted) {
        if (wanted == float.class || wanted == Float.class) return (float) value;
        if (wanted == BigDecimal.class) return BigDecimal.valueOf(value);
        return value;
    }

    static Object text(String value, Class<?> wanted, Kind kind) {
        if (wanted == char[].class) return value.toCharArray();
        if (wanted == StringBuilder.class) return new StringBuilder(value);
        if (wanted == StringBuffer.class) return new StringBuffer(value);
        if (kind.code == 'c' && !CharSequence.class.isAssignableFrom(wanted)) return value.charAt(0);
        return value;
    }

    static Object sequence(ArrayList<Object> items, Class<?> wanted)
            throws ReflectiveOperationException {
        if (wanted.isInstance(items)) return items;
        if (wanted == Iterator.class) return items.iterator();
        if (wanted == Stream.class) return items.stream();
        Collection<Object> collection = emptyCollection(wanted);
        collection.addAll(items);
        return collection;
    }

    @SuppressWarnings("unchecked")
    private static Collection<Object> emptyCollection(Class<?> wanted)
            throws ReflectiveOperationException {
        if (wanted.isAssignableFrom(LinkedList.class)) return new LinkedList<>();
        if (wanted.isAssignableFrom(LinkedHashSet.class)) return new LinkedHashSet<>();
        if (Modifier.isAbstract(wanted.getModifiers())) return new TreeSet<>();
        return (Collection<Object>) wanted.getConstructor().newInstance();
    }

    @SuppressWarnings("unchecked")
    static Map<Object, Object> emptyMap(Class<?> wanted) throws ReflectiveOperationException {
        if (wanted.isAssignableFrom(LinkedHashMap.class)) return new LinkedHashMap<>();
        if (wanted.isAssignableFrom(TreeMap.class)) return new TreeMap<>();
        if (Modifier.isAbstract(wanted.getModifiers())) return new ConcurrentSkipListMap<>();
        return (Map<Object, Object>) wanted.getConstructor().newInstance();
    }

    static boolean isOptional(Class<?> type) {
        return type.getName().startsWith("java.util.Optional");
    }

    static Type contentType(Type optional) {
        if (optional == OptionalInt.class) return Integer.class;
        if (optional == OptionalLong.class) return Long.class;
        if (optional == OptionalDouble.class) return Double.class;
        return partType(optional, 0);
    }

    static Object optional(Class<?> wanted, Object content) {
        if (wanted == Optional.class) return Optional.ofNullable(content);
        if (wanted == OptionalInt.class) {
            return content == null ? OptionalInt.empty() : OptionalInt.of((Integer) content);
        }
        if (wanted == OptionalLong.class) {
            return content == null ? OptionalLong.empty() : OptionalLong.of((Long) content);
        }
        return content == null ? OptionalDouble.empty() : OptionalDouble.of((Double) content);
    }

    /** Returns what an optional holds, or null. */
    static Object contentOf(Object optional) {
        if (optional instanceof Optional) return ((Optional<?>) optional).orElse(null);
        if (optional instanceof OptionalInt) {
            OptionalInt number = (OptionalInt) optional;
            return number.isPresent() ? number.getAsInt() : null;
        }
        if (optional instanceof OptionalLong) {
            OptionalLong number = (OptionalLong) optional;
            return number.isPresent() ? number.getAsLong() : null;
        }
        OptionalDouble number = (OptionalDouble) optional;
        return number.isPresent() ? number.getAsDouble() : null;
    }

    /** Returns an array's component type, or a type argument. */
    static Type partType(Type type, int index) {
        if (type instanceof Class) {
            Class<?> component = ((Class<?>) type).getComponentType();
            return component == null ? Object.class : component;
        }
        if (type instanceof ParameterizedType) {
            return ((ParameterizedType) type).getActualTypeArguments()[index];
        }
        if (type instanceof GenericArrayType) {
            return ((GenericArrayType) type).getGenericComponentType();
        }
        return partType(bound(type), index);
    }

    static Class<?> erase(Type type) {
        if (type instanceof Class) return (Class<?>) type;
        if (type instanceof ParameterizedType) {
            return erase(((ParameterizedType) type).getRawType());
        }
        if (type instanceof GenericArrayType) {
            return Array.newInstance(erase(partType(type, 0)), 0).getClass();
        }
        return erase(bound(type));
    }

    private static Type bound(Type type) {
        if (type instanceof WildcardType) return ((WildcardType) type).getUpperBounds()[0];
        return ((TypeVariable<?>) type).getBounds()[0];
    }
}
