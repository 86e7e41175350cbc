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
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Turns what Wire read into the type that the student declared. */
final class Arguments {
    private Arguments() {}

    /** `scalar` is the exercise's type inside all the lists. It decides where `type` does not. */
    static Object convert(Object value, Type type, String scalar)
            throws ReflectiveOperationException {
        Class<?> wanted = erase(type);
        if (value instanceof List) return sequence((List<?>) value, type, scalar);
        if (value instanceof Number) return number((Number) value, wanted, scalar);
        if (value instanceof String) return text((String) value, wanted, scalar);
        return value;
    }

    private static Object number(Number value, Class<?> wanted, String scalar) {
        if (wanted == double.class || wanted == Double.class) return value.doubleValue();
        if (wanted == float.class || wanted == Float.class) return value.floatValue();
        if (wanted == long.class || wanted == Long.class) return value;
        if (wanted == int.class || wanted == Integer.class) return same(value, value.intValue());
        if (wanted == short.class || wanted == Short.class) return same(value, value.shortValue());
        if (wanted == byte.class || wanted == Byte.class) return same(value, value.byteValue());
        if (wanted == BigInteger.class) return BigInteger.valueOf(value.longValue());
        if (wanted == BigDecimal.class) return new BigDecimal(value.toString());
        if (scalar.equals("int")) return value.intValue();
        return value;
    }

    private static Number same(Number value, Number narrowed) {
        if (narrowed.longValue() == value.longValue()) return narrowed;
        throw new ArithmeticException(
                "the argument " + value + " does not fit its parameter; declare that as "
                        + (value.intValue() == value.longValue() ? "int" : "long"));
    }

    private static Object text(String value, Class<?> wanted, String scalar) {
        if (wanted == char[].class) return value.toCharArray();
        if (wanted == StringBuilder.class) return new StringBuilder(value);
        if (wanted == StringBuffer.class) return new StringBuffer(value);
        if (scalar.equals("char") && !CharSequence.class.isAssignableFrom(wanted)) {
            return value.charAt(0);
        }
        return value;
    }

    private static Object sequence(List<?> values, Type type, String scalar)
            throws ReflectiveOperationException {
        Class<?> wanted = erase(type);
        Type itemType = itemType(type);
        if (wanted.isArray()) {
            Object array = Array.newInstance(wanted.getComponentType(), values.size());
            int index = 0;
            for (Object value : values) Array.set(array, index++, convert(value, itemType, scalar));
            return array;
        }
        Collection<Object> items = emptyCollection(wanted);
        for (Object value : values) items.add(convert(value, itemType, scalar));
        if (wanted.isInstance(items)) return items;
        return wanted == Iterator.class ? items.iterator() : items.stream();
    }

    @SuppressWarnings("unchecked")
    private static Collection<Object> emptyCollection(Class<?> wanted)
            throws ReflectiveOperationException {
        if (wanted.isAssignableFrom(ArrayList.class)
                || wanted == Iterator.class
                || wanted == Stream.class) {
            return new ArrayList<>();
        }
        if (wanted.isAssignableFrom(LinkedList.class)) return new LinkedList<>();
        if (wanted.isAssignableFrom(LinkedHashSet.class)) return new LinkedHashSet<>();
        if (Modifier.isAbstract(wanted.getModifiers())) return new TreeSet<>();
        return (Collection<Object>) wanted.getConstructor().newInstance();
    }

    private static Type itemType(Type type) {
        if (type instanceof Class) {
            Class<?> component = ((Class<?>) type).getComponentType();
            return component == null ? Object.class : component;
        }
        if (type instanceof ParameterizedType) {
            return ((ParameterizedType) type).getActualTypeArguments()[0];
        }
        if (type instanceof GenericArrayType) {
            return ((GenericArrayType) type).getGenericComponentType();
        }
        return itemType(bound(type));
    }

    private static Class<?> erase(Type type) {
        if (type instanceof Class) return (Class<?>) type;
        if (type instanceof ParameterizedType) {
            return erase(((ParameterizedType) type).getRawType());
        }
        if (type instanceof GenericArrayType) {
            return Array.newInstance(erase(itemType(type)), 0).getClass();
        }
        return erase(bound(type));
    }

    private static Type bound(Type type) {
        if (type instanceof WildcardType) return ((WildcardType) type).getUpperBounds()[0];
        return ((TypeVariable<?>) type).getBounds()[0];
    }
}
