package harness_tools;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A class of list or tree nodes, known by its fields. Nothing here recurses.
 *
 * <p>A list is a tree in which each node has one link, so both go in level order.
 */
final class Nodes {
    /** Nodes that are shared count each time that they are reached. */
    private static final int MAX_SHARED_SLOTS = 1 << 22;
    /** These are indexes of the parts of FieldNames.ALL, which is generated. */
    private static final int NUMBER = 0, NEXT = 1, LEFT = 2, RIGHT = 3;

    private final Class<?> type;
    private final Kind kind;
    private final Field value;
    private final Field[] links;
    private Constructor<?> constructor;
    private Object[] blankArguments;

    /** Holds what a walk from one node found. */
    static final class Walk {
        final List<Object> slots = new ArrayList<>();
        /**
         * If the next slot would close a cycle, this is the slot that it leads back to. Otherwise
         * it is -1.
         */
        int cycleTo = -1;
        boolean isTooLarge;
    }

    private Nodes(Class<?> type, Kind kind, Field value, Field[] links) {
        this.type = type;
        this.kind = kind;
        this.value = value;
        this.links = links;
    }

    /** Returns null if the class lacks the fields of a node. */
    static Nodes of(Class<?> type, Kind kind) {
        List<Field> numbers = new ArrayList<>();
        List<Field> references = new ArrayList<>();
        for (Class<?> own = type; own != null && !own.getModule().isNamed(); own = own.getSuperclass()) {
            for (Field field : own.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
                field.setAccessible(true);
                if (holdsNumber(field.getType())) numbers.add(field);
                else if (field.getType().isAssignableFrom(type)) references.add(field);
            }
        }
        Field[] links = kind.code == 'N'
                ? new Field[] {named(references, NEXT)}
                : new Field[] {named(references, LEFT), named(references, RIGHT)};
        Field value = named(numbers, NUMBER);
        if (value == null && !numbers.isEmpty()) value = numbers.get(0);
        boolean isWhole = value != null && links[0] != null && links[links.length - 1] != null;
        return isWhole ? new Nodes(type, kind, value, links) : null;
    }

    private static boolean holdsNumber(Class<?> type) {
        return type == int.class || type == long.class || type == Long.class
                || type.isAssignableFrom(Integer.class);
    }

    /** Finds the field that has a role, by the rule of crates/languages/src/nodes.rs. */
    private static Field named(List<Field> fields, int role) {
        String[] names = FieldNames.ALL.split(";")[role].split(" ");
        for (boolean isExact : new boolean[] {true, false}) {
            for (String name : names) {
                for (Field field : fields) {
                    String plain = field.getName().toLowerCase(Locale.ROOT).replace("_", "");
                    if (isExact ? plain.equals(name) : plain.startsWith(name)) return field;
                }
            }
        }
        return null;
    }

    /** Makes the last node first, since a record takes its links only when it is made. */
    Object build(List<Long> slots) throws ReflectiveOperationException {
        if (constructor == null) {
            constructor = isRecord() ? canonicalConstructor() : Classes.simplestConstructor(type);
            blankArguments = Classes.blankArguments(constructor);
        }
        int rank = slots.size() - Collections.frequency(slots, null);
        Object[] made = new Object[slots.size() + 1];
        Object[] children = new Object[links.length];
        Class<?>[] parameters = constructor.getParameterTypes();
        boolean setsFields = !isRecord();
        for (int slot = slots.size() - 1; slot >= 0; slot--) {
            if (slots.get(slot) == null) continue;
            int first = 1 + --rank * links.length;
            for (int link = 0; link < links.length; link++) {
                children[link] = made[Math.min(first + link, slots.size())];
            }
            Object node = construct(parameters, slots.get(slot), children, setsFields);
            if (setsFields) {
                value.set(node, Declared.whole(slots.get(slot), value.getType(), kind));
                for (int link = 0; link < links.length; link++) links[link].set(node, children[link]);
            }
            made[slot] = node;
        }
        return made[0];
    }

    private Object construct(Class<?>[] parameters, long number, Object[] children, boolean setsFields)
            throws ReflectiveOperationException {
        Object[] arguments = blankArguments.clone();
        boolean hasNumber = false;
        int linked = setsFields ? children.length : 0;
        for (int index = 0; index < parameters.length; index++) {
            if (!hasNumber && holdsNumber(parameters[index])) {
                arguments[index] = Declared.whole(number, parameters[index], kind);
                hasNumber = true;
            } else if (linked < children.length && parameters[index] == type) {
                arguments[index] = children[linked++];
            }
        }
        return constructor.newInstance(arguments);
    }

    /** Class.isRecord is newer than Java 11. */
    private boolean isRecord() {
        return type.getSuperclass().getName().equals("java.lang.Record");
    }

    private Constructor<?> canonicalConstructor() throws NoSuchMethodException {
        List<Class<?>> components = new ArrayList<>();
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) components.add(field.getType());
        }
        Constructor<?> canonical = type.getDeclaredConstructor(components.toArray(new Class<?>[0]));
        canonical.setAccessible(true);
        return canonical;
    }

    Walk walk(Object root) throws IllegalAccessException {
        Walk walk = new Walk();
        List<Object> nodes = new ArrayList<>();
        nodes.add(root);
        Map<Object, Integer> firstSlots = new IdentityHashMap<>();
        boolean isShared = false;
        int end = 0;
        for (int slot = 0; slot < nodes.size(); slot++) {
            Object node = nodes.get(slot);
            Integer earlier = node == null || isShared ? null : firstSlots.put(node, slot);
            if (earlier != null && goesRound(root)) {
                walk.cycleTo = earlier;
                return walk;
            }
            isShared |= earlier != null;
            walk.isTooLarge = isShared && nodes.size() > MAX_SHARED_SLOTS;
            if (walk.isTooLarge) return walk;
            walk.slots.add(node == null ? null : value.get(node));
            if (node == null) continue;
            end = slot + 1;
            for (Field link : links) nodes.add(link.get(node));
        }
        walk.slots.subList(end, walk.slots.size()).clear();
        return walk;
    }

    /**
     * Tells a cycle from a shared node. Without a cycle, all nodes can be removed from the root
     * down.
     */
    private boolean goesRound(Object root) throws IllegalAccessException {
        Map<Object, Integer> parents = new IdentityHashMap<>();
        parents.put(root, 0);
        List<Object> pending = new ArrayList<>(List.of(root));
        for (int next = 0; next < pending.size(); next++) {
            for (Field link : links) {
                Object child = link.get(pending.get(next));
                if (child == null) continue;
                if (parents.put(child, parents.getOrDefault(child, 0) + 1) == null) pending.add(child);
            }
        }
        pending.clear();
        if (parents.get(root) == 0) pending.add(root);
        for (int next = 0; next < pending.size(); next++) {
            for (Field link : links) {
                Object child = link.get(pending.get(next));
                if (child != null && parents.put(child, parents.get(child) - 1) == 1) pending.add(child);
            }
        }
        return pending.size() < parents.size();
    }
}
