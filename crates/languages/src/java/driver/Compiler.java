package harness_tools;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Runs javac on sources in memory. The request and the reply are described in javac.rs. */
public final class Compiler {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

    private final StringWriter log = new StringWriter();
    private final List<Source> sources = new ArrayList<>();
    private final List<Object> problems = new ArrayList<>();
    private final List<Object> classes = new ArrayList<>();
    private final List<Object> methods = new ArrayList<>();
    private final Set<Element> own = new HashSet<>();
    private boolean mayShare = true;

    /**
     * Reads a request from one file and replies in another. With no files, it stays to answer
     * frames.
     */
    public static void main(String[] files) throws IOException, ReflectiveOperationException {
        if (files.length == 2) {
            byte[] request = new FileInputStream(files[0]).readAllBytes();
            new Compiler().answer(request).writeTo(new FileOutputStream(files[1]));
            return;
        }
        DataInputStream in = new DataInputStream(Channels.requests());
        DataOutputStream out = new DataOutputStream(Channels.replies());
        while (true) {
            ByteArrayOutputStream reply = new Compiler().answer(Host.frame(in));
            out.writeInt(reply.size());
            reply.writeTo(out);
            out.flush();
        }
    }

    ByteArrayOutputStream answer(byte[] request) throws IOException, ReflectiveOperationException {
        String[][] rows = (String[][]) new Request(request).value(new Kind("[[s", 0), String[][].class);
        List<String> options = List.of(rows[0]);
        for (int row = 1; row < rows.length; row++) {
            sources.add(new Source(sources.size(), rows[row][0], rows[row][1]));
        }
        DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
        try (StandardJavaFileManager jdk = JAVAC.getStandardFileManager(said, Locale.ROOT, null)) {
            jdk.setLocation(StandardLocation.CLASS_PATH, jars());
            jdk.setLocation(StandardLocation.SOURCE_PATH, List.of());
            JavacTask task = (JavacTask)
                    JAVAC.getTask(log, inMemory(jdk), said, options, null, sources);
            task.addTaskListener(new TaskListener() {
                @Override
                public void finished(TaskEvent event) {
                    if (event.getKind() == TaskEvent.Kind.ENTER) noteClasses(task, event.getCompilationUnit());
                    if (event.getKind() != TaskEvent.Kind.ANALYZE || hasErrors(said)) return;
                    int file = indexOf(event.getSourceFile());
                    new Methods(task, file, methods).addAll(event.getTypeElement());
                    mayShare = mayShare && new Gate(task, own).admits(event.getTypeElement());
                }
            });
            boolean compiled = call(task);
            said.getDiagnostics().forEach(this::describe);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            Reply reply = new Reply(bytes, Clock.stopped());
            reply.value(List.of(compiled, problems, classes, methods, mayShare), null);
            reply.endLine();
            return bytes;
        }
    }

    private void noteClasses(JavacTask task, CompilationUnitTree unit) {
        for (Tree type : unit.getTypeDecls()) {
            own.add(Trees.instance(task).getElement(new TreePath(new TreePath(unit), type)));
        }
    }

    private static List<File> jars() {
        List<File> jars = new ArrayList<>();
        for (String path : System.getProperty("harness.jars", "").split(File.pathSeparator)) {
            if (!path.isEmpty()) jars.add(new File(path));
        }
        return jars;
    }

    /** When javac's own stack overflows, some versions throw, and others log it and fail. */
    private boolean call(JavacTask task) {
        try {
            if (task.call()) return true;
            if (!log.toString().contains("StackOverflowError")) return false;
        } catch (RuntimeException failure) {
            if (!(failure.getCause() instanceof StackOverflowError)) throw failure;
        }
        problems.add(List.of(0, 1, 0, "compiler.err", "the code is nested too deeply"));
        return false;
    }

    private static boolean hasErrors(DiagnosticCollector<?> said) {
        return said.getDiagnostics().stream().anyMatch(d -> d.getKind() == Diagnostic.Kind.ERROR);
    }

    /**
     * Reads a source's index from its `source://INDEX/NAME`, which survives javac's wrapping, or
     * gives -1.
     */
    private static int indexOf(JavaFileObject file) {
        boolean isSource = file != null && file.getKind() == JavaFileObject.Kind.SOURCE;
        return isSource ? Integer.parseInt(file.toUri().getAuthority()) : -1;
    }

    private void describe(Diagnostic<? extends JavaFileObject> problem) {
        int file = indexOf(problem.getSource());
        if (file < 0 || problem.getPosition() == Diagnostic.NOPOS) return;
        if (problem.getKind() == Diagnostic.Kind.NOTE) return;
        String text = sources.get(file).text;
        int at = (int) Math.min(problem.getPosition(), text.length());
        int lineEnd = text.indexOf('\n', at);
        int rest = text.codePointCount(at, lineEnd < 0 ? text.length() : lineEnd);
        problems.add(List.of(file, problem.getLineNumber(), rest, problem.getCode(),
                problem.getMessage(Locale.ROOT)));
    }

    private JavaFileManager inMemory(JavaFileManager jdk) {
        return new ForwardingJavaFileManager<JavaFileManager>(jdk) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location place, String name, JavaFileObject.Kind kind, FileObject source) {
                return new ClassFile(name);
            }
        };
    }

    private static final class Source extends SimpleJavaFileObject {
        final String text;

        Source(int index, String name, String text) {
            super(URI.create("source://" + index + "/" + name), Kind.SOURCE);
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** Lets this file hold any public class, but never be a module-info or a package-info. */
        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return !name.endsWith("-info");
        }
    }

    private final class ClassFile extends SimpleJavaFileObject {
        private final String name;

        ClassFile(String name) {
            super(URI.create("class:/"), Kind.CLASS);
            this.name = name;
        }

        @Override
        public OutputStream openOutputStream() {
            return new ByteArrayOutputStream() {
                @Override
                public void close() {
                    classes.add(List.of(name, toString(StandardCharsets.ISO_8859_1)));
                }
            };
        }
    }
}
