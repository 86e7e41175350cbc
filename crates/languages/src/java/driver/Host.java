package harness_tools;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Runs case after case as src/run/hosts.rs describes, each with its own class loader and standard
 * streams. Gate has made sure that the code reaches nothing else that could carry over. It takes
 * the words of Driver, and like it has no lambdas.
 */
public final class Host {
    private Host() {}

    public static void main(String[] words) {
        try {
            DataInputStream requests = new DataInputStream(Channels.requests());
            DataOutputStream replies = new DataOutputStream(new BufferedOutputStream(Channels.replies()));
            while (Thread.activeCount() == 1) {
                byte[] request = frame(requests);
                ByteArrayOutputStream reply = new ByteArrayOutputStream();
                if (request.length > 0 && !run(words, request, reply)) break;
                replies.writeInt(reply.size());
                reply.writeTo(replies);
                replies.flush();
            }
        } catch (Throwable thrown) {
            // A fresh process will meet the same error, and explain it.
        }
        Runtime.getRuntime().halt(1);
    }

    static byte[] frame(DataInputStream in) throws IOException {
        byte[] frame = new byte[in.readInt()];
        in.readFully(frame);
        return frame;
    }

    /** Runs a case, and tells whether it ended just as it would have in a fresh process. */
    private static boolean run(String[] words, byte[] request, OutputStream reply) throws Throwable {
        DataInputStream frames = new DataInputStream(new ByteArrayInputStream(request));
        byte[] input = frame(frames);
        List<String> all = new ArrayList<>(Arrays.asList(words).subList(2, words.length));
        while (frames.available() > 0) all.add(new String(frame(frames), StandardCharsets.UTF_8));
        String[] rest = all.toArray(new String[0]);
        boolean isProgram = words[0].equals("program");

        Outlet out = new Outlet(FileDescriptor.out);
        Outlet err = new Outlet(FileDescriptor.err);
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(isProgram ? input : new byte[0])));
        System.setOut(new PrintStream(out, true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(err, true, StandardCharsets.UTF_8));
        ClassLoader loader = new Loader();
        Thread.currentThread().setContextClassLoader(loader);
        if (isProgram) {
            Driver.start(new Classes(loader), words[1].split(" ", -1), rest);
        } else {
            new Calls(new Classes(loader), words[1], rest, new Request(input), reply).run();
        }
        return out.isFlushed() && err.isFlushed() && Thread.activeCount() == 1;
    }

    /** Wraps stdout or stderr, so that one case cannot close it for the next. */
    private static final class Outlet extends BufferedOutputStream {
        Outlet(FileDescriptor descriptor) {
            super(new FileOutputStream(descriptor));
        }

        /** Tells whether an exit would lose no output. */
        boolean isFlushed() {
            return count == 0;
        }

        @Override
        public void close() throws IOException {
            flush();
        }
    }

    /** Defines the submission's classes anew, so their static fields start afresh. */
    private static final class Loader extends ClassLoader {
        Loader() {
            super("app", ClassLoader.getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            String path = System.getProperty("java.class.path");
            String folder = path.substring(path.lastIndexOf(File.pathSeparatorChar) + 1);
            File file = new File(folder, name.replace('.', '/') + ".class");
            try (InputStream in = new FileInputStream(file)) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException absent) {
                throw new ClassNotFoundException(name);
            }
        }
    }
}
