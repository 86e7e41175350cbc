import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

class NumberLines {
    public static void main(String[] args) throws IOException {
        List<String> lines;
        try {
            lines = Files.readAllLines(Path.of(args[0]));
        } catch (IOException error) {
            System.err.println("cannot read " + args[0]);
            System.exit(1);
            return;
        }
        StringBuilder copy = new StringBuilder();
        for (int index = 0; index < lines.size(); index++) {
            copy.append(String.format("%3d: %s\n", index + 1, lines.get(index)));
        }
        Files.writeString(Path.of(args[1]), copy);
    }
}
