package harness_tests;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the request, and reports each test as run/tests.rs describes. */
final class Reporter {
    /** The id, scope, name and variant of what happens outside any test. */
    static final List<String> NO_TEST = List.of("", "", "", "");
    /** A rehearsal has files named like the two descriptors. */
    private static final String DESCRIPTORS = System.getProperty("harness.descriptors", "/dev/fd");
    private static final int FIELDS = 12;
    private static final int LONGEST_FIELD = 20_000;

    /** Empty for every test. */
    final String wanted;
    private final String token;
    private final OutputStream reply;
    /** The first error that is no failed assertion. Guard explains it, as in any other program. */
    private Throwable crash;

    Reporter() throws IOException {
        this(new FileInputStream(DESCRIPTORS + "/3").readAllBytes(), new FileOutputStream(DESCRIPTORS + "/4"));
    }

    Reporter(byte[] request, OutputStream reply) {
        this.reply = reply;
        String[] lines = new String(request, StandardCharsets.UTF_8).split("\n", 3);
        token = lines[0];
        wanted = lines[2];
    }

    synchronized void send(String status, List<String> test, String... details) {
        List<String> fields = new ArrayList<>(List.of(token, status));
        fields.addAll(test);
        for (String detail : details) fields.add(detail == null ? "" : detail);
        while (fields.size() < FIELDS) fields.add("");
        try {
            for (String field : fields) {
                String start = field.substring(0, Math.min(field.length(), LONGEST_FIELD));
                reply.write((start.replace("\0", "\\0") + "\0").getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException closed) {
            throw new UncheckedIOException(closed);
        }
    }

    /** `expected` and `got` are null where only the message can tell them. */
    void fail(List<String> test, Throwable thrown, String expected, String got) {
        if (!(thrown instanceof AssertionError)) {
            if (wanted.isEmpty() && test != NO_TEST) send("raised", test, "", thrown.toString());
            else if (crash == null) crash = thrown;
            return;
        }
        StringBuilder places = new StringBuilder();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.getModuleName() != null || frame.getClassName().startsWith("org.junit.")) continue;
            places.append(frame.getFileName()).append(':').append(frame.getLineNumber()).append('\n');
        }
        String message = thrown.getMessage() == null ? "" : thrown.getMessage();
        Matcher said = Pattern.compile("(?s)expected: ?<(.*)> but was: ?<(.*)>").matcher(message);
        if (expected == null && said.find()) {
            expected = said.group(1);
            got = said.group(2);
        }
        if (expected == null) send("failed", test, places.toString(), message);
        else send("failed", test, places.toString(), message, "actual", got, "expected", expected);
    }

    void throwCrash() throws Throwable {
        if (crash != null) throw crash;
    }

    /** Waits for no thread that a test left running. */
    static void exit() {
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }

    static String simpleName(String className) {
        return className.substring(className.lastIndexOf('.') + 1).replace('$', '.');
    }
}
