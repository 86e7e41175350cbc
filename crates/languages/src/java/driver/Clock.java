package harness_tools;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Counts the CPU time that this thread spends on passing values. It starts out running. */
final class Clock {
    /** Fewer bytes take less time to pass than the JVM's clock takes to load. */
    private static final int WORTH_TIMING = 1 << 18;
    private static final long MOST_TO_LOAD_NANOS = 30_000_000;
    /** On Windows the CPU clock is slow to read, and moves less often than once a millisecond. */
    private static final long NANOS_BETWEEN_READINGS = File.separatorChar == '\\' ? 1_000_000 : 0;

    private ThreadMXBean threads;
    private long passed;
    private boolean isPaused;
    private long since;
    private long nanos;
    private long lastReadAt;

    /** Makes a clock that never loads the JVM's clock. */
    static Clock stopped() {
        Clock clock = new Clock();
        clock.pause();
        return clock;
    }

    void noteBytes(int bytes) {
        passed += bytes;
        if (threads != null || isPaused || passed < WORTH_TIMING) return;
        long start = System.nanoTime();
        threads = ManagementFactory.getThreadMXBean();
        since = threads.getCurrentThreadCpuTime();
        lastReadAt = start;
        // Loading the clock is the driver's time too. Only wall time can measure it, and that
        // includes waiting, so it is capped.
        nanos = Math.min(System.nanoTime() - start, MOST_TO_LOAD_NANOS);
    }

    /** Call this before any of the student's code runs. */
    void pause() {
        count();
        isPaused = true;
    }

    void resume() {
        count();
        isPaused = false;
    }

    /** Returns the microseconds that are not yet reported, or 0 if they are too few to report. */
    long take() {
        if (nanos < 1_000_000) return 0;
        long micros = nanos / 1000;
        nanos = 0;
        return micros;
    }

    private void count() {
        if (threads == null) return;
        long wallTime = System.nanoTime();
        if (wallTime - lastReadAt < NANOS_BETWEEN_READINGS) return;
        lastReadAt = wallTime;
        long now = threads.getCurrentThreadCpuTime();
        if (!isPaused) nanos += now - since;
        since = now;
    }
}
