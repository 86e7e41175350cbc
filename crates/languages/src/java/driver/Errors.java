package harness_tools;

import java.io.IOException;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;

/** Tells an exception that is thrown on purpose from one that comes from a bug. */
final class Errors {
    private Errors() {}

    /** `sites` is what throws.rs found in the source. */
    static boolean isOnPurpose(Throwable thrown, String sites) {
        if (thrown instanceof VirtualMachineError || thrown instanceof LinkageError) return false;
        if (!isCommonAccident(thrown)) return true;
        String library = "";
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.getModuleName() == null) {
                String site = frame.getFileName() + ":" + frame.getLineNumber() + ":"
                        + thrown.getClass().getSimpleName();
                return library.isEmpty() ? sites.contains("/" + site + "/") : isCheck(library);
            }
            library = frame.getClassName();
        }
        return false;
    }

    /** The JVM and the collections throw these because of a bug, but code may throw them too. */
    private static boolean isCommonAccident(Throwable thrown) {
        return thrown.getClass().getModule().isNamed()
                && (thrown instanceof NullPointerException
                        || thrown instanceof IndexOutOfBoundsException
                        || thrown instanceof ArithmeticException
                        || thrown instanceof ClassCastException
                        || thrown instanceof NegativeArraySizeException
                        || thrown instanceof ArrayStoreException
                        || thrown instanceof ConcurrentModificationException
                        || thrown instanceof UnsupportedOperationException);
    }

    /**
     * Tells whether a library method is a check, as Objects.requireNonNull and Math.addExact are.
     */
    private static boolean isCheck(String library) {
        return library.equals("java.util.Objects") || library.equals("java.lang.Math");
    }

    static void describe(Throwable thrown, Reply reply) throws IOException, IllegalAccessException {
        List<String> kinds = new ArrayList<>();
        for (Class<?> kind = thrown.getClass(); kind != Object.class; kind = kind.getSuperclass()) {
            if (!kind.isAnonymousClass()) kinds.add(kind.getSimpleName());
        }
        String message = thrown.getMessage();
        reply.text("{\"kinds\":").value(kinds, null);
        reply.text(",\"message\":").value(message == null ? "" : message, null);
        reply.text(",\"at\":").value(placeOf(thrown), null);
        reply.text("}");
    }

    private static String placeOf(Throwable thrown) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.getModuleName() == null) return frame.getFileName() + ":" + frame.getLineNumber();
        }
        return "";
    }
}
