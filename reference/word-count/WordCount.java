import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

class WordCount {
    public static void main(String[] args) {
        String text;
        try {
            text = Files.readString(Path.of(args[0]));
        } catch (IOException error) {
            System.err.println("cannot read " + args[0]);
            System.exit(1);
            return;
        }
        int lines = 0;
        int words = 0;
        char previous = '\n';
        // Lines and words are counted where they start.
        for (char character : text.toCharArray()) {
            if (previous == '\n') lines++;
            if (Character.isWhitespace(previous) && !Character.isWhitespace(character)) words++;
            previous = character;
        }
        System.out.println("lines: " + lines);
        System.out.println("words: " + words);
        System.out.println("characters: " + text.length());
    }
}
