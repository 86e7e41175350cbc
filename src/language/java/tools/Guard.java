package harness_tools;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.locks.LockSupport;

/** Ends a run that has crashed or filled the heap, with the report that crash.rs reads. */
final class Guard extends Thread implements Thread.UncaughtExceptionHandler {
    private static final int MIB = 1 << 20;
    /** Free bytes. A full heap can still have an empty survivor space of 3.2 MiB. */
    private static final int NEARLY_FULL = 5 * MIB;
    /** Free bytes after a collection. With fewer, live objects have spilt into the young space. */
    private static final int OVER_THE_LIMIT = 24 * MIB;
    private static final int MAX_FRAMES = 10_000;
    private static final int REPORTED_FRAMES = 100;
    /** The trace of the JVM's own OutOfMemoryError stops here, however deep the stack is. */
    private static final int CUT_TRACE = 32;

    /** Let go after a crash, so that a full heap leaves room for the report. */
    private static byte[] reserve = new byte[MIB];
    /** Where the main thread was when the heap last grew. */
    private static volatile StackTraceElement[] lastStack = {};
    /** Else one request was too large, however deep the stack is. */
    private static volatile boolean hasHeapGrown;
    /** The heap grew while a deep stack did not, so the recursion is not what fills it. */
    private static volatile boolean hasLevelledOff;

    private final Thread main = Thread.currentThread();

    /** Stays out of the student's thread group, which Thread.activeCount counts. */
    Guard() {
        super(Thread.currentThread().getThreadGroup().getParent(), "harness");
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
        // A heap that filled before any look ends soon by the JVM's own error, which has a trace.
        if (lastStack.length == 0) return;
        reserve = null;
        Error full = new OutOfMemoryError("Java heap space");
        full.setStackTrace(lastStack);
        crash(full);
    }

    /** The first look loads many classes, and a heap can fill before it is done. */
    @SuppressWarnings("deprecation") // Thread.getId has no successor before Java 19.
    private void lookAtStack() {
        try {
            ThreadInfo at = ManagementFactory.getThreadMXBean().getThreadInfo(main.getId(), MAX_FRAMES);
            if (at == null) return;
            int before = lastStack.length;
            lastStack = at.getStackTrace();
            hasLevelledOff |= before >= CUT_TRACE && lastStack.length <= before;
        } catch (Error heapIsFull) {
            // The next round finds that too.
        }
    }

    /** Whether the stack grew along with the heap. */
    private static boolean isRunaway(StackTraceElement[] frames) {
        int depth = frames.length > 0 ? frames.length : lastStack.length;
        boolean keptGrowing = !hasLevelledOff || lastStack.length == MAX_FRAMES;
        return hasHeapGrown && depth >= CUT_TRACE && keptGrowing;
    }

    /** A thread may die, as in plain Java, but a full stack or heap ends the run in any thread. */
    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        if (thrown instanceof VirtualMachineError) crash(thrown);
        System.err.print("Exception in thread \"" + thread.getName() + "\" ");
        thrown.printStackTrace();
    }

    /** Reports the first cause, whether recursion ran away, and the student's innermost frames. */
    static synchronized void crash(Throwable thrown) {
        reserve = null;
        try {
            // Causes can form a ring.
            for (int left = 20; left > 0 && thrown.getCause() != null; left--) {
                thrown = thrown.getCause();
            }
            StackTraceElement[] frames = thrown.getStackTrace();
            String message = thrown.getMessage() == null ? "" : thrown.getMessage();
            String report = "\nUncaught\t" + thrown.getClass().getName() + "\t" + isRunaway(frames)
                    + "\t" + placesOf(frames) + "\t" + shorten(message).replace('\n', ' ') + "\n";
            new FileOutputStream(FileDescriptor.err).write(report.getBytes(StandardCharsets.UTF_8));
        } catch (IOException closedByStudent) {
            // The exit status still tells of the crash.
        } finally {
            exit(1);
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

    /** Waits for no thread and no shutdown hook. */
    static void exit(int status) {
        try {
            System.out.flush();
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }
}
