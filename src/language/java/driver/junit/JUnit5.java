package harness_tests;

import java.io.OutputStream;
import java.util.List;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.MultipleFailuresError;

/** Runs the tests of the classes that are its arguments. */
public final class JUnit5 implements TestExecutionListener {
    /** Loads the classes that most runs need, for the archive. */
    static final class Rehearsal {
        @org.junit.jupiter.api.BeforeEach
        void prepare() {}

        @org.junit.jupiter.api.Test
        void fails() {
            org.junit.jupiter.api.Assertions.assertEquals(1, 2);
        }
    }

    private final Reporter reporter;
    private TestPlan plan;

    private JUnit5(Reporter reporter) {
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

    private static void run(String[] classes, Reporter reporter) throws Throwable {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        if (reporter.wanted.isEmpty()) {
            for (String name : classes) request.selectors(DiscoverySelectors.selectClass(name));
        } else {
            request.selectors(DiscoverySelectors.selectUniqueId(reporter.wanted));
        }
        LauncherFactory.create().execute(request.build(), new JUnit5(reporter));
        reporter.throwCrash();
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        plan = started;
    }

    private List<String> of(TestIdentifier node) {
        String id = node.getUniqueId();
        for (TestIdentifier at = node; at != null; at = plan.getParent(at).orElse(null)) {
            if (!(at.getSource().orElse(null) instanceof MethodSource)) continue;
            MethodSource method = (MethodSource) at.getSource().get();
            // The id of a repeated, parameterised or dynamic test ends in its number.
            boolean isVariant = id.matches("(?s).*:#\\d+]");
            String variant = isVariant ? node.getDisplayName().replaceFirst("^\\[\\d+] ", "") : "";
            return List.of(id, Reporter.simpleName(method.getClassName()), method.getMethodName(), variant);
        }
        return List.of(id, "", node.getDisplayName(), "");
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
        reporter.send("skipped", of(node), "", reason);
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        List<String> test = node.isTest() ? of(node) : Reporter.NO_TEST;
        Throwable thrown = result.getThrowable().orElse(null);
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            reporter.send("skipped", of(node), "", thrown == null ? "" : thrown.getMessage());
        } else if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            fail(test, thrown);
        } else if (node.isTest()) {
            reporter.send("passed", test);
        }
    }

    private void fail(List<String> test, Throwable thrown) {
        if (thrown instanceof MultipleFailuresError && ((MultipleFailuresError) thrown).hasFailures()) {
            fail(test, ((MultipleFailuresError) thrown).getFailures().get(0));
        } else if (thrown instanceof AssertionFailedError && ((AssertionFailedError) thrown).isExpectedDefined()) {
            AssertionFailedError unequal = (AssertionFailedError) thrown;
            String expected = unequal.getExpected().getStringRepresentation();
            reporter.fail(test, thrown, expected, unequal.getActual().getStringRepresentation());
        } else {
            reporter.fail(test, thrown, null, null);
        }
    }
}
