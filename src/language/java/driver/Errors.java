package harness_tools;

import java.io.IOException;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Locale;

/** Tells an exception that signals something from one that betrays a bug. */
final class Errors {
    private Errors() {}

    /** `sites` is what throws.rs found in the source. */
    static boolean isOnPurpose(Throwable thrown, String sites) {
        if (thrown instanceof VirtualMachineError || thrown instanceof LinkageError) return false;
        if (saysUnwritten(thrown)) return false;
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

    /** What editors put in a method that they generate, and people in one that they put off. */
    private static boolean saysUnwritten(Throwable thrown) {
        String words = thrown.getClass().getSimpleName() + " " + thrown.getMessage();
        return words.toLowerCase(Locale.ROOT).matches(
                "(?s).*(not ?(yet )?implemented|unimplemented|not supported yet|implement me| todo($|:)).*");
    }

    /** The JVM and the collections throw these at a slip, but code may throw them too. */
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

    /** As Objects.requireNonNull, Objects.checkIndex and Math.addExact are. */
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
        reply.text("}");
    }
}
