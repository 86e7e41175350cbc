package harness_tools;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.stream.BaseStream;

/** Makes the calls of one request, and replies to each as crates/base/src/value/wire.rs describes. */
final class Calls {
    private static final int PRINT_MARK = 0x1e;

    private final Classes classes;
    private final String throwSites;
    private final String[] words;
    private final Request request;
    private final Reply reply;
    private final Clock clock = new Clock();
    /** The first call that prints sets this. */
    private PrintStream stdout;
    /** The class's constructor made this object last. It is null for plain functions. */
    private Object object;

    Calls(Classes classes, String throwSites, String[] words, Request request, OutputStream reply) {
        this.classes = classes;
        this.throwSites = throwSites;
        this.words = words;
        this.request = request;
        this.reply = new Reply(reply, clock);
    }

    void run() throws Throwable {
        clock.noteBytes(request.size());
        String[] descriptors = request.line().split(";");
        Entry[] entries = new Entry[words.length];
        for (boolean more = request.open(); more; more = request.next()) {
            request.open();
            int index = (int) request.whole();
            if (words[index].startsWith("?")) {
                reply.text(words[index]).endLine();
                return;
            }
            if (entries[index] == null) {
                entries[index] = new Entry(descriptors[index], words[index], classes);
            }
            call(entries[index]);
        }
        clock.pause();
        reply.reportTime();
    }

    private void call(Entry entry) throws Throwable {
        int[] starts = new int[entry.declared.length];
        Object[] arguments = new Object[starts.length];
        for (int index = 0; index < starts.length; index++) {
            request.next();
            starts[index] = request.position;
            arguments[index] = request.value(entry.params.get(index), entry.declared[index]);
        }
        request.next();
        clock.pause();
        reply.reportTime();
        Object target = targetOf(entry, starts);
        request.releaseIfDone();
        Object result;
        try {
            result = invoke(entry, target, arguments);
        } catch (InvocationTargetException wrapped) {
            Throwable thrown = wrapped.getCause();
            if (!entry.raises || !Errors.isOnPurpose(thrown, throwSites)) throw thrown;
            Errors.describe(thrown, reply.text("!"));
            reply.endLine();
            clock.resume();
            return;
        }
        clock.resume();
        answer(entry, result, entry.watched < 0 ? null : arguments[entry.watched]);
    }

    /** Returns the object to call, or the outer object of a new inner one, or else null. */
    private Object targetOf(Entry entry, int[] starts) throws ReflectiveOperationException {
        // What an initialiser prints or throws is no part of the call.
        classes.initialise(entry.owner);
        if (entry.code instanceof Constructor) {
            if (!Classes.isInner(entry.owner)) return null;
            return Classes.anyInstance(entry.owner.getEnclosingClass());
        }
        if (Modifier.isStatic(entry.code.getModifiers())) return null;
        if (object != null) return object;
        return entry.owner.isEnum() ? Classes.anyInstance(entry.owner) : newOwner(entry, starts);
    }

    /** Makes an object as in `new Board(n).count(n)`, from copies of the arguments that fit. */
    private Object newOwner(Entry entry, int[] starts) throws ReflectiveOperationException {
        Constructor<?> constructor = Classes.simplestConstructor(entry.owner);
        Object[] arguments = Classes.blankArguments(constructor);
        Class<?>[] wanted = constructor.getParameterTypes();
        Class<?>[] unused = entry.code.getParameterTypes();
        int end = request.position;
        for (int slot = 0; slot < wanted.length; slot++) {
            int index = 0;
            while (index < unused.length && unused[index] != wanted[slot]) index++;
            if (index == unused.length) continue;
            unused[index] = null;
            request.position = starts[index];
            arguments[slot] = request.value(entry.params.get(index), entry.declared[index]);
        }
        request.position = end;
        return constructor.newInstance(arguments);
    }

    private Object invoke(Entry entry, Object target, Object[] arguments)
            throws ReflectiveOperationException {
        if (entry.prints) mark();
        try {
            if (entry.code instanceof Method) return ((Method) entry.code).invoke(target, arguments);
            Object[] all = new Object[entry.code.getParameterCount()];
            if (target != null) all[0] = target;
            System.arraycopy(arguments, 0, all, all.length - arguments.length, arguments.length);
            object = ((Constructor<?>) entry.code).newInstance(all);
            return null;
        } finally {
            if (entry.prints) mark();
        }
    }

    private void answer(Entry entry, Object result, Object argument)
            throws IOException, IllegalAccessException {
        Kind watched = entry.watched < 0 ? null : entry.params.get(entry.watched);
        boolean isVoid =
                entry.code instanceof Constructor || ((Method) entry.code).getReturnType() == void.class;
        boolean wantsNothing = entry.result.code == 'v';
        boolean isNull = isVoid || result == null && (wantsNothing || !entry.result.isNode());
        reply.text("=");
        if (isVoid && !wantsNothing && watched == null) {
            // Null would be a right answer for an optional or a node.
            reply.other("nothing (void)");
        } else if (isNull) {
            reply.text("null");
        } else {
            // If no result is wanted, the student probably returned what should have changed in
            // place.
            reply.value(result, wantsNothing ? watched : entry.result);
        }
        if (watched != null && (entry.modifies || isNull)) {
            boolean isUsedUp = argument instanceof Iterator || argument instanceof BaseStream;
            reply.text("\t").value(isUsedUp ? List.of() : argument, watched);
        }
        reply.endLine();
    }

    private void mark() {
        System.out.flush();
        if (stdout == null) {
            stdout = new Unclosable(System.out);
            System.setOut(stdout);
        }
        stdout.write(PRINT_MARK);
        stdout.flush();
    }

    /** Closing a writer around System.out would silence the marks and every later call. */
    private static final class Unclosable extends PrintStream {
        Unclosable(PrintStream out) {
            super(out, false, StandardCharsets.UTF_8);
        }

        @Override
        public void close() {
            flush();
        }
    }
}
