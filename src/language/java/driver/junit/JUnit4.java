package harness_tests;

import java.io.OutputStream;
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
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs the tests of the classes that are its arguments. */
public final class JUnit4 extends RunListener {
    /** Loads the classes that most runs need, for the archive. */
    public static final class Rehearsal {
        @Test
        public void fails() {
            org.junit.Assert.assertEquals(1, 2);
        }
    }

    private final Reporter reporter;
    private final Map<Description, List<String>> tests = new HashMap<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private final Set<Description> unpassed = new HashSet<>();
    private Description chosen;

    private JUnit4(Reporter reporter) {
        this.reporter = reporter;
    }

    public static void main(String[] classes) throws Throwable {
        run(classes, new Reporter());
        Reporter.exit();
    }

    /** For driver/Host.java, which has made the student's loader that of this thread. */
    public static void hosted(String[] classes, byte[] request, OutputStream reply) throws Throwable {
        run(classes, new Reporter(request, reply));
    }

    private static void run(String[] names, Reporter reporter) throws Throwable {
        JUnit4 listener = new JUnit4(reporter);
        List<Class<?>> classes = new ArrayList<>();
        for (String name : names) {
            Class<?> type = Class.forName(name, false, Thread.currentThread().getContextClassLoader());
            if (hasTests(type)) classes.add(type);
        }
        Request request = Request.classes(classes.toArray(new Class<?>[0]));
        listener.identify(request.getRunner().getDescription());
        JUnitCore core = new JUnitCore();
        core.addListener(listener);
        // Where the wanted test is absent, the run shows what kept it from being made.
        core.run(listener.chosen == null ? request : request.filterWith(listener.chosen));
        reporter.throwCrash();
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
        node.getChildren().forEach(this::identify);
        String method = node.getMethodName();
        if (!node.isTest() || method == null || method.equals("initializationError")) return;
        String scope = Reporter.simpleName(node.getClassName());
        String[] parts = method.split("\\[", 2);
        String variant = parts.length > 1 ? parts[1].replaceFirst("]$", "") : "";
        String stem = scope + "." + parts[0];
        String id = stem + "#" + counts.merge(stem, 1, Integer::sum);
        tests.putIfAbsent(node, List.of(id, scope, parts[0], variant));
        if (id.equals(reporter.wanted)) chosen = node;
    }

    private List<String> of(Description node) {
        return tests.getOrDefault(node, Reporter.NO_TEST);
    }

    @Override
    public void testFailure(Failure failure) {
        unpassed.add(failure.getDescription());
        List<String> test = of(failure.getDescription());
        if (failure.getException() instanceof ComparisonFailure) {
            ComparisonFailure texts = (ComparisonFailure) failure.getException();
            reporter.fail(test, texts, texts.getExpected(), texts.getActual());
        } else {
            reporter.fail(test, failure.getException(), null, null);
        }
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        unpassed.add(failure.getDescription());
        reporter.send("skipped", of(failure.getDescription()), "", failure.getMessage());
    }

    @Override
    public void testIgnored(Description node) {
        reporter.send("skipped", of(node));
    }

    @Override
    public void testFinished(Description node) {
        if (!unpassed.contains(node)) reporter.send("passed", of(node));
    }
}
