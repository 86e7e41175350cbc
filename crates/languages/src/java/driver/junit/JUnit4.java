package harness_tests;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.ComparisonFailure;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs the tests of the classes that are its arguments. */
public final class JUnit4 extends RunListener {
    /** Loads the classes that most runs need, for the archive. */
    public static final class Rehearsal {
        @org.junit.Before
        public void prepare() {}

        @Test
        public void passes() {}

        @Test
        public void fails() {
            org.junit.Assert.assertEquals(1, 2);
        }
    }

    private final Reporter reporter;
    private final Map<Description, Map<String, String>> tests = new HashMap<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private final Set<Description> reported = new HashSet<>();

    private JUnit4(Reporter reporter) {
        this.reporter = reporter;
    }

    public static void main(String[] names) throws Throwable {
        JUnit4 listener = new JUnit4(new Reporter());
        for (String name : names) {
            Class<?> type = Class.forName(name, false, Thread.currentThread().getContextClassLoader());
            if (hasTests(type)) listener.run(type);
        }
        listener.reporter.finish();
    }

    private void run(Class<?> type) {
        reporter.send("enter", group(type.getName()));
        Runner runner = Request.aClass(type).getRunner();
        identify(runner.getDescription());
        if (!reporter.wanted.isEmpty()) {
            try {
                new Wanted().apply(runner);
            } catch (NoTestsRemainException none) {
                return;
            }
        }
        JUnitCore core = new JUnitCore();
        core.addListener(this);
        core.run(runner);
    }

    private final class Wanted extends Filter {
        @Override
        public boolean shouldRun(Description node) {
            if (tests.containsKey(node)) return reporter.wanted.contains(tests.get(node).get("id"));
            // A leaf that is not a test stands for the error that kept the tests from being made.
            if (node.isTest()) return true;
            for (Description child : node.getChildren()) {
                if (shouldRun(child)) return true;
            }
            return false;
        }

        @Override
        public String describe() {
            return "the wanted tests";
        }
    }

    private static Map<String, String> group(String className) {
        return Map.of("group", Reporter.simpleName(className) + ".");
    }

    private static boolean hasTests(Class<?> type) {
        Class<?> outer = type.getEnclosingClass();
        if (Modifier.isAbstract(type.getModifiers())) return false;
        if (outer != null && outer.isAnnotationPresent(RunWith.class)) return false;
        for (java.lang.reflect.Method method : type.getMethods()) {
            if (method.isAnnotationPresent(Test.class)) return true;
        }
        return type.isAnnotationPresent(RunWith.class) || junit.framework.TestCase.class.isAssignableFrom(type);
    }

    /** Tells variants apart by number, since their names may show the student's objects. */
    private void identify(Description node) {
        for (Description child : node.getChildren()) identify(child);
        String method = node.getMethodName();
        if (!node.isTest() || method == null || method.equals("initializationError")) return;
        int bracket = method.indexOf('[');
        String name = bracket < 0 ? method : method.substring(0, bracket);
        int end = method.length() - (method.endsWith("]") ? 1 : 0);
        String variant = bracket < 0 ? "" : method.substring(bracket + 1, end);
        String stem = Reporter.simpleName(node.getClassName()) + "." + name;
        int number = counts.getOrDefault(stem, 0) + 1;
        counts.put(stem, number);
        Map<String, String> test = Reporter.test(stem + "#" + number, node.getClassName(), name, variant);
        Reporter.addMarks(test, node.getAnnotations());
        tests.putIfAbsent(node, test);
    }

    /**
     * Lists the tests at or below a node that have no result yet, or else the node's whole class.
     */
    private List<Map<String, String>> settle(Description node) {
        List<Map<String, String>> subjects = new ArrayList<>();
        if (tests.containsKey(node)) {
            if (reported.add(node)) subjects.add(tests.get(node));
        } else if (node.isTest()) {
            subjects.add(group(node.getClassName()));
        }
        for (Description child : node.getChildren()) subjects.addAll(settle(child));
        return subjects;
    }

    @Override
    public void testStarted(Description node) {
        if (tests.containsKey(node)) reporter.send("start", tests.get(node));
    }

    @Override
    public void testFailure(Failure failure) {
        Throwable thrown = failure.getException();
        ComparisonFailure texts = thrown instanceof ComparisonFailure ? (ComparisonFailure) thrown : null;
        for (Map<String, String> subject : settle(failure.getDescription())) {
            if (texts == null) reporter.fail(subject, thrown, null, null);
            else reporter.fail(subject, thrown, texts.getExpected(), texts.getActual());
        }
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        for (Map<String, String> subject : settle(failure.getDescription())) {
            reporter.send("skipped", subject, "message", failure.getMessage());
        }
    }

    @Override
    public void testIgnored(Description node) {
        for (Map<String, String> subject : settle(node)) reporter.send("skipped", subject);
    }

    @Override
    public void testFinished(Description node) {
        if (tests.containsKey(node) && reported.add(node)) reporter.send("passed", tests.get(node));
    }
}
