package harness_tools;

import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Calls a submission's main or function.
 *
 * <p>Every case pays for what this loads, so it has no lambdas, which take long to link.
 */
public final class Driver {
    private final Class<?> owner;
    private final Method method;
    /** The arguments as they came, and for each the exercise's type inside all the lists. */
    private List<?> values = new ArrayList<>();
    private String[] scalars;

    /**
     * The words are the class to use, the class that declares the method, its name and its
     * parameter types. A function adds the exercise's scalar types and Wire.Writer's string depth;
     * a program adds "--" and its own arguments.
     */
    public static void main(String[] words) {
        try {
            new Guard().start();
            Driver driver = new Driver(words[0], words[1], words[2], words[3]);
            if (words[4].equals("--")) driver.runProgram(Arrays.copyOfRange(words, 5, words.length));
            else driver.runFunction(words[4].split(","), Integer.parseInt(words[5]));
        } catch (Throwable thrown) {
            Guard.crash(thrown);
        }
    }

    private Driver(String owner, String declarer, String name, String parameters)
            throws ReflectiveOperationException {
        this.owner = load(owner);
        this.method = find(load(declarer), name, parameters);
        method.setAccessible(true);
    }

    private static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, Driver.class.getClassLoader());
    }

    private static Method find(Class<?> declarer, String name, String parameters)
            throws NoSuchMethodException {
        for (Method method : declarer.getDeclaredMethods()) {
            if (!method.getName().equals(name) || method.isBridge()) continue;
            List<String> types = new ArrayList<>();
            for (Class<?> type : method.getParameterTypes()) types.add(type.getTypeName());
            if (String.join(",", types).equals(parameters)) return method;
        }
        throw new NoSuchMethodException(name);
    }

    private void runProgram(String[] args) throws ReflectiveOperationException {
        call(method.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
    }

    private void runFunction(String[] scalars, int stringDepth)
            throws ReflectiveOperationException, IOException {
        this.scalars = scalars;
        // readAllBytes would seek, which a pipe cannot.
        ByteArrayOutputStream request = new ByteArrayOutputStream();
        new FileInputStream("/dev/fd/3").transferTo(request);
        values = (List<?>) new Wire.Reader(request.toByteArray()).read();
        OutputStream reply = new FileOutputStream("/dev/fd/4");
        Type[] types = method.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            arguments[index] = Arguments.convert(values.get(index), types[index], scalars[index]);
        }
        Object result = call(arguments);
        if (method.getReturnType() == void.class) result = Wire.VOID;
        new Wire.Writer(result, stringDepth).writeTo(reply);
        Guard.exit(0);
    }

    private Object call(Object[] arguments) throws ReflectiveOperationException {
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        return method.invoke(isStatic ? null : instanceOf(owner), arguments);
    }

    private Object instanceOf(Class<?> type) throws ReflectiveOperationException {
        if (type.isEnum()) return type.getEnumConstants()[0];
        Constructor<?> simplest = null;
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (simplest == null || isSimpler(constructor, simplest)) simplest = constructor;
        }
        simplest.setAccessible(true);
        Class<?>[] types = simplest.getParameterTypes();
        Object[] arguments = new Object[types.length];
        boolean[] used = new boolean[values.size()];
        for (int index = 0; index < types.length; index++) {
            boolean isOuter = index == 0 && types[0] == type.getEnclosingClass();
            arguments[index] = isOuter ? instanceOf(types[0]) : argumentFor(types[index], used);
        }
        return simplest.newInstance(arguments);
    }

    /** Reflection lists constructors in no fixed order, so their names break a tie. */
    private static boolean isSimpler(Constructor<?> one, Constructor<?> other) {
        int longer = one.getParameterCount() - other.getParameterCount();
        return (longer != 0 ? longer : one.toString().compareTo(other.toString())) < 0;
    }

    /** As in `new Board(n).count(n)`: the call's next argument of this type, or else zero. */
    private Object argumentFor(Class<?> type, boolean[] used) throws ReflectiveOperationException {
        for (int index = 0; index < used.length; index++) {
            if (!used[index] && method.getParameterTypes()[index] == type) {
                used[index] = true;
                Type declared = method.getGenericParameterTypes()[index];
                return Arguments.convert(values.get(index), declared, scalars[index]);
            }
        }
        return Array.get(Array.newInstance(type, 1), 0);
    }
}
