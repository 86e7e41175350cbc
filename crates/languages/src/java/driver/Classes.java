package harness_tools;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Finds the classes and methods that javac listed, and makes objects of them. */
final class Classes {
    private final ClassLoader loader;

    Classes(ClassLoader loader) {
        this.loader = loader;
    }

    Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, loader);
    }

    void initialise(Class<?> type) throws ClassNotFoundException {
        Class.forName(type.getName(), true, loader);
    }

    /** Finds a method or a constructor by the names that Methods.java gave. */
    Executable find(String declarer, String name, String parameters)
            throws ReflectiveOperationException {
        Class<?> type = load(declarer);
        boolean isConstructor = name.equals("<init>");
        for (Executable code : isConstructor ? type.getDeclaredConstructors() : type.getDeclaredMethods()) {
            if (!isConstructor && (!code.getName().equals(name) || ((Method) code).isBridge())) continue;
            List<String> types = new ArrayList<>();
            for (Class<?> parameter : code.getParameterTypes()) types.add(parameter.getTypeName());
            if (isConstructor && isInner(type)) types.remove(0);
            if (String.join(",", types).equals(parameters)) {
                code.setAccessible(true);
                return code;
            }
        }
        throw new NoSuchMethodException(name);
    }

    /** Tells whether a class's constructors take an outer object first. */
    static boolean isInner(Class<?> type) {
        return !Modifier.isStatic(type.getModifiers()) && type.isMemberClass();
    }

    /**
     * Makes an object that the exercise does not describe, such as an inner class's outer object.
     */
    static Object anyInstance(Class<?> type) throws ReflectiveOperationException {
        if (type.isEnum()) return type.getEnumConstants()[0];
        Constructor<?> constructor = simplestConstructor(type);
        return constructor.newInstance(blankArguments(constructor));
    }

    static Constructor<?> simplestConstructor(Class<?> type) {
        Constructor<?> simplest = null;
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (simplest == null || isSimpler(constructor, simplest)) simplest = constructor;
        }
        simplest.setAccessible(true);
        return simplest;
    }

    /** Makes arguments that are zeros and nulls, after any outer object. */
    static Object[] blankArguments(Constructor<?> constructor) throws ReflectiveOperationException {
        Class<?>[] types = constructor.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            boolean isOuter = index == 0 && isInner(constructor.getDeclaringClass());
            arguments[index] =
                    isOuter ? anyInstance(types[0]) : Array.get(Array.newInstance(types[index], 1), 0);
        }
        return arguments;
    }

    /** Reflection lists constructors in no fixed order, so their names break a tie. */
    private static boolean isSimpler(Constructor<?> one, Constructor<?> other) {
        int longer = one.getParameterCount() - other.getParameterCount();
        return (longer != 0 ? longer : one.toString().compareTo(other.toString())) < 0;
    }
}
