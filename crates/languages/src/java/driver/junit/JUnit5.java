package harness_tests;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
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
        Reporter reporter = new Reporter();
        Launcher launcher = LauncherFactory.create();
        LauncherDiscoveryRequestBuilder request = newRequest();
        for (String name : classes) request.selectors(DiscoverySelectors.selectClass(name));
        if (!reporter.wanted.isEmpty()) {
            // Tests that are selected one by one run in that order, which must be the usual one.
            TestPlan whole = launcher.discover(request.build());
            List<String> wanted = new ArrayList<>(reporter.wanted);
            request = newRequest();
            for (TestIdentifier root : whole.getRoots()) select(whole, root, wanted, request);
        }
        launcher.execute(request.build(), new JUnit5(reporter));
        reporter.finish();
    }

    /** Tests run one at a time, since each has its own limits. */
    private static LauncherDiscoveryRequestBuilder newRequest() {
        return LauncherDiscoveryRequestBuilder.request()
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
    }

    /** A parameterised or dynamic test is made as it runs, so its id only starts with a known one. */
    private static void select(
            TestPlan plan, TestIdentifier node, List<String> wanted, LauncherDiscoveryRequestBuilder request) {
        for (TestIdentifier child : plan.getChildren(node)) select(plan, child, wanted, request);
        if (!plan.getChildren(node).isEmpty()) return;
        for (String id : wanted) {
            if ((id + "/").startsWith(node.getUniqueId() + "/")) {
                request.selectors(DiscoverySelectors.selectUniqueId(id));
            }
        }
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        plan = started;
    }

    /** Describes a node as one test, or as the group of the tests below it. */
    private Map<String, String> subject(TestIdentifier node) {
        String id = node.getUniqueId();
        if (!node.isTest()) return Map.of("group", id + "/");
        for (TestIdentifier at = node; at != null; at = plan.getParent(at).orElse(null)) {
            if (!(at.getSource().orElse(null) instanceof MethodSource)) continue;
            MethodSource method = (MethodSource) at.getSource().get();
            // The id of a repeated, parameterised or dynamic test ends in its number.
            boolean isVariant = id.startsWith(":#", id.lastIndexOf(':'));
            String variant = isVariant ? node.getDisplayName().replaceFirst("^\\[\\d+] ", "") : "";
            Map<String, String> test = Reporter.test(id, method.getClassName(), method.getMethodName(), variant);
            Reporter.addMarks(test, annotationsOn(method));
            return test;
        }
        return Reporter.test(id, "", node.getDisplayName(), "");
    }

    private static List<Annotation> annotationsOn(MethodSource source) {
        try {
            return Arrays.asList(source.getJavaMethod().getAnnotations());
        } catch (NoSuchMethodError | RuntimeException beforeVersion57OrNoJavaMethod) {
            return List.of();
        }
    }

    @Override
    public void executionStarted(TestIdentifier node) {
        if (node.isTest()) reporter.send("start", Map.of("id", node.getUniqueId()));
        else reporter.send("enter", subject(node));
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
        reporter.send("skipped", subject(node), "message", reason);
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        Throwable thrown = result.getThrowable().orElse(null);
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            reporter.send("skipped", subject(node), "message", thrown == null ? "" : thrown.getMessage());
        } else if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            fail(subject(node), thrown);
        } else if (node.isTest()) {
            reporter.send("passed", subject(node));
        }
    }

    private void fail(Map<String, String> test, Throwable thrown) {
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
