import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

public class Solution {
    public static void main(String[] args) throws Exception {
        Path copy = Files.createTempFile("copy", ".txt");
        Files.writeString(copy, Files.readString(Path.of("/dev/stdin")));
        if (IntStream.range(0, 1000).parallel().sum() != 499500) throw new AssertionError();
        Files.writeString(Path.of("/dev/stdout"), Files.readString(copy));
    }
}
