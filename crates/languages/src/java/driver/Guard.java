package harness_tools;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.locks.LockSupport;

/** Ends a run that has crashed or filled the heap, with the report that crash.rs reads. */
final class Guard extends Thread implements Thread.UncaughtExceptionHandler {
    private static final int MIB = 1 << 20;
    /** With fewer free bytes the heap is full. Its survivor space of 3.2 MiB may still be empty. */
    private static final int NEARLY_FULL = 5 * MIB;
    /** With fewer free bytes after a collection, live objects have spilt into the young space. */
    private static final int OVER_THE_LIMIT = 24 * MIB;
    private static final int MAX_FRAMES = 10_000;
    private static final int REPORTED_FRAMES = 100;
    /** The trace of the JVM's own OutOfMemoryError stops here, however deep the stack is. */
    private static final int CUT_TRACE = 32;
    private static final FileOutputStream STDERR = new FileOutputStream(FileDescriptor.err);

    /** This is released after a crash, so that a full heap leaves room for the report. */
    private static byte[] reserve = new byte[MIB];
    /** The main thread had this stack when the heap last grew. */
    private static volatile StackTraceElement[] lastStack = {};
    /** If the heap never grew, one allocation was too large, however deep the stack is. */
    private static volatile boolean hasHeapGrown;
    /** The heap grew while a deep stack did not, so the recursion is not what fills it. */
    private static volatile boolean hasLevelledOff;
    /** This is made ahead of time, since a thread that is still running takes any freed memory. */
    private static volatile byte[] fullHeapReport = report(OutOfMemoryError.class, lastStack, "");
    private static boolean hasReported;

    private final Thread main = Thread.currentThread();

    /** Stays out of the student's thread group, which Thread.activeCount counts. The sandbox knows its name. */
    Guard() {
        super(Thread.currentThread().getThreadGroup().getParent(), "harness guard");
        setDaemon(true);
        Thread.setDefaultUncaughtExceptionHandler(this);
    }

    /** The JVM collects a full heap many times before it gives up, which can use all the time. */
    @Override
    public void run() {
        Runtime heap = Runtime.getRuntime();
        long nextLook = heap.totalMemory() * 3 / 4;
        while (true) {
            long free = heap.freeMemory();
            hasHeapGrown |= free < nextLook;
            if (free < NEARLY_FULL) {
                heap.gc();
                if (heap.freeMemory() < OVER_THE_LIMIT) break;
            } else if (free < nextLook) {
                lookAtStack();
                nextLook = free - 16 * MIB;
            }
            LockSupport.parkNanos(10_000_000);
        }
        // If the heap filled before the stack was ever sampled, wait for the JVM's own error, which
        // has a trace.
        if (lastStack.length == 0) return;
        send(fullHeapReport);
        reserve = null;
        exit(1);
    }

    /** Samples the stack. The first sample loads many classes, and the heap can fill meanwhile. */
    @SuppressWarnings("deprecation") // Thread.getId has no successor before Java 19.
    private void lookAtStack() {
        try {
            ThreadInfo at = ManagementFactory.getThreadMXBean().getThreadInfo(main.getId(), MAX_FRAMES);
            if (at == null) return;
            StackTraceElement[] stack = at.getStackTrace();
            hasLevelledOff |= lastStack.length >= CUT_TRACE && stack.length <= lastStack.length;
            fullHeapReport = report(OutOfMemoryError.class, stack, "");
            lastStack = stack;
        } catch (Error heapIsFull) {
            // The next round of the loop will notice the full heap.
        }
    }

    /** Tells whether the stack grew along with the heap. */
    private static boolean isRunaway(StackTraceElement[] frames) {
        int depth = frames.length > 0 ? frames.length : lastStack.length;
        boolean keptGrowing = !hasLevelledOff || Math.max(depth, lastStack.length) == MAX_FRAMES;
        return hasHeapGrown && depth >= CUT_TRACE && keptGrowing;
    }

    /** A thread may die, as in plain Java, but a full stack or heap ends the run in any thread. */
    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        if (thrown instanceof VirtualMachineError) crash(thrown);
        // The trace is written in one piece, since other threads may be printing or dying too.
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        System.err.print("Exception in thread \"" + thread.getName() + "\" " + trace);
    }

    /** Reports the first cause, and exits. */
    static synchronized void crash(Throwable thrown) {
        reserve = null;
        try {
            // The count is limited because causes can form a cycle.
            for (int left = 20; left > 0 && thrown.getCause() != null; left--) {
                thrown = thrown.getCause();
            }
            send(describe(thrown));
        } catch (OutOfMemoryError stillFull) {
            send(fullHeapReport);
        } finally {
            exit(1);
        }
    }

    /** junit/Reporter.java calls this by its name. */
    private static byte[] describe(Throwable thrown) {
        String message = thrown.getMessage() == null ? "" : thrown.getMessage();
        return report(thrown.getClass(), thrown.getStackTrace(), message);
    }

    private static byte[] report(Class<?> error, StackTraceElement[] frames, String message) {
        String line = "\nUncaught\t" + error.getName() + "\t" + isRunaway(frames)
                + "\t" + placesOf(frames) + "\t" + shorten(message).replace('\n', ' ') + "\n";
        return line.getBytes(StandardCharsets.UTF_8);
    }

    /** Sends a report without allocating. Only the first counts, since exiting can fail too. */
    private static synchronized void send(byte[] report) {
        if (hasReported) return;
        try {
            STDERR.write(report);
            hasReported = true;
        } catch (IOException closedByStudent) {
            // The exit status still tells of the crash.
        }
    }

    private static String placesOf(StackTraceElement[] frames) {
        StringBuilder places = new StringBuilder();
        int left = REPORTED_FRAMES;
        for (StackTraceElement frame : frames) {
            if (frame.getModuleName() == null
                    && frame.getLineNumber() > 0
                    && !frame.getClassName().startsWith("harness_tools.")) {
                places.append(frame.getFileName()).append(':').append(frame.getLineNumber()).append('/');
                if (--left == 0) break;
            }
        }
        return places.toString();
    }

    private static String shorten(String message) {
        return message.length() <= 200 ? message : message.substring(0, 200) + "...";
    }

    /** Exits without waiting for any thread or shutdown hook. */
    static void exit(int status) {
        try {
            System.out.flush();
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }
}
