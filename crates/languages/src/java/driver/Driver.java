package harness_tools;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * Starts a submission's main, or makes the calls of a request. Its words are described in call.rs.
 *
 * <p>Every case pays for what the driver loads, so it has no lambdas, which take long to link. Only
 * Guard, which watches the whole JVM, keeps anything in a static field.
 */
public final class Driver {
    private Driver() {}

    public static void main(String[] words) {
        try {
            new Guard().start();
            Classes classes = new Classes(ClassLoader.getSystemClassLoader());
            String[] rest = Arrays.copyOfRange(words, 2, words.length);
            if (words[0].equals("program")) {
                start(classes, words[1].split(" ", -1), rest);
            } else {
                Request request = new Request(Channels.requests());
                new Calls(classes, words[1], rest, request, Channels.replies()).run();
                Guard.exit(0);
            }
        } catch (Throwable thrown) {
            Guard.crash(thrown);
        }
    }

    static void start(Classes classes, String[] names, String[] args)
            throws ReflectiveOperationException {
        Method main = (Method) classes.find(names[1], names[2], names[3]);
        boolean isStatic = Modifier.isStatic(main.getModifiers());
        Object owner = isStatic ? null : Classes.anyInstance(classes.load(names[0]));
        main.invoke(owner, main.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
    }
}
