package harness_tests;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the harness of each test, as src/run/tests/event.rs describes. */
final class Reporter {
    private static final int LONGEST_FIELD = 20_000;
    private static final int REPORTED_FRAMES = 100;

    /** The tests with these ids are run. If there are none, all tests are. */
    final Set<String> wanted;
    private final String token;
    private final DataInputStream requests =
            new DataInputStream(new FileInputStream(System.getenv("HARNESS_REQUEST")));
    private final OutputStream replies = new FileOutputStream(System.getenv("HARNESS_REPLY"));
    /** The stream is kept because a test may replace System.out. */
    private final PrintStream stdout = System.out;

    Reporter() throws IOException {
        byte[] request = new byte[requests.readInt()];
        requests.readFully(request);
        String[] fields = new String(request, StandardCharsets.UTF_8).split("\0");
        token = fields[0];
        wanted = new HashSet<>(Arrays.asList(fields).subList(2, fields.length));
    }

    /** Sends an event and waits until the harness has it. `more` holds keys and values in turn. */
    synchronized void send(String event, Map<String, String> subject, String... more) {
        Map<String, String> fields = new HashMap<>(subject);
        fields.put("token", token);
        fields.put("event", event);
        for (int at = 0; at < more.length; at += 2) fields.put(more[at], more[at + 1]);
        StringBuilder text = new StringBuilder();
        for (Map.Entry<String, String> field : fields.entrySet()) {
            String value = field.getValue();
            if (value == null) continue;
            String start = value.substring(0, Math.min(value.length(), LONGEST_FIELD));
            text.append(field.getKey()).append('=').append(start.replace("\0", "\\0")).append('\0');
        }
        byte[] payload = text.toString().getBytes(StandardCharsets.UTF_8);
        stdout.flush();
        try {
            replies.write(ByteBuffer.allocate(4 + payload.length).putInt(payload.length).put(payload).array());
            requests.readInt();
        } catch (EOFException requestWasAFile) {
            // In a debugger or a rehearsal, nobody answers.
        } catch (IOException closed) {
            throw new UncheckedIOException(closed);
        }
    }

    /** `expected` and `got` are null where only the message can tell them. */
    void fail(Map<String, String> subject, Throwable thrown, String expected, String got) {
        String message = thrown.getMessage() == null ? "" : thrown.getMessage();
        if (isTimeout(thrown, message)) {
            send("timed-out", subject, "message", message);
            return;
        }
        if (!(thrown instanceof AssertionError)) {
            Throwable cause = thrown;
            // The count is limited because causes can form a cycle.
            for (int left = 20; left > 0 && cause.getCause() != null; left--) cause = cause.getCause();
            send("raised", subject, "frames", frames(cause), "message", cause.toString(), "report", report(cause));
            return;
        }
        if (expected == null) {
            Matcher said = Comparison.WORDS.matcher(message);
            if (said.find()) {
                expected = said.group(1);
                got = said.group(2);
            }
        }
        send("failed", subject, "frames", frames(thrown), "message", message,
                "left_code", "actual", "left", got, "right_code", "expected", "right", expected);
    }

    /** This is a class of its own, so that a run in which every test passes does not load it. */
    private static final class Comparison {
        static final Pattern WORDS = Pattern.compile("(?s)expected: ?<(.*)> but was: ?<(.*)>");
    }

    private static boolean isTimeout(Throwable thrown, String message) {
        if (thrown.getClass().getName().equals("org.junit.runners.model.TestTimedOutException")) return true;
        if (thrown instanceof TimeoutException) return message.contains("timed out after");
        return thrown instanceof AssertionError
                && (message.contains("execution timed out after") || message.contains("execution exceeded timeout of"));
    }

    private static String frames(Throwable thrown) {
        StringBuilder places = new StringBuilder();
        int left = REPORTED_FRAMES;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.getModuleName() != null || frame.getClassName().startsWith("org.junit.")) continue;
            places.append(frame.getFileName()).append(':').append(frame.getLineNumber()).append('\n');
            if (--left == 0) break;
        }
        return places.toString();
    }

    /**
     * Has driver/Guard.java describe the error, by reflection since this is compiled without it.
     */
    private static String report(Throwable thrown) {
        try {
            Method describe = Class.forName("harness_tools.Guard").getDeclaredMethod("describe", Throwable.class);
            describe.setAccessible(true);
            return new String((byte[]) describe.invoke(null, thrown), StandardCharsets.UTF_8);
        } catch (ReflectiveOperationException unavailable) {
            return null;
        }
    }

    static Map<String, String> test(String id, String className, String name, String variant) {
        return new HashMap<>(Map.of("id", id, "scope", simpleName(className), "name", name, "variant", variant));
    }

    /** Adds what Gradescope's `@GradedTest` says. Each course has its own copy of that class. */
    static void addMarks(Map<String, String> test, Iterable<Annotation> annotations) {
        for (Annotation annotation : annotations) {
            if (!annotation.annotationType().getSimpleName().equals("GradedTest")) continue;
            for (Method attribute : annotation.annotationType().getDeclaredMethods()) {
                String name = attribute.getName();
                boolean isWeight = name.equals("max_score") || name.equals("points");
                if (!isWeight && !name.equals("visibility")) continue;
                try {
                    attribute.setAccessible(true);
                    test.put(isWeight ? "weight" : name, String.valueOf(attribute.invoke(annotation)));
                } catch (ReflectiveOperationException impossible) {
                    throw new IllegalStateException(impossible);
                }
            }
        }
    }

    /** Exits without waiting for any thread that a test left running. */
    void finish() {
        send("done", Map.of());
        Runtime.getRuntime().halt(0);
    }

    static String simpleName(String className) {
        return className.substring(className.lastIndexOf('.') + 1).replace('$', '.');
    }
}
