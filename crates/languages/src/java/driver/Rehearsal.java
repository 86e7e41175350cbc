import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.*;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Run from source, this uses javac and what most submissions use, so that the JVM can list the
 * classes that are worth sharing.
 */
final class Rehearsal {
    public static void main(String[] args) throws Exception {
        readAndWrite();
        collect();
        Rehearsal.class.getDeclaredMethod("reflect", List.class).invoke(new Rehearsal(), List.of());
    }

    private static void readAndWrite() throws IOException {
        Scanner scanner = new Scanner("1 2 3.5 word\nline");
        System.out.printf("%d %2d %.1f %s%n",
                scanner.nextInt(), scanner.nextLong(), scanner.nextDouble(), scanner.next());
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        out.println(new BufferedReader(new InputStreamReader(System.in)).readLine());
        out.println(new StringTokenizer(scanner.nextLine() + "a b".split("\\s+")[0]).nextToken());
        out.flush();
    }

    private static void collect() {
        List<Integer> numbers = IntStream.range(0, 9).boxed().collect(Collectors.toList());
        numbers.sort(Comparator.comparing(number -> -number));
        int[] sorted = numbers.stream().filter(n -> n > 0).mapToInt(n -> n).sorted().toArray();
        String text = Arrays.stream(sorted).mapToObj(String::valueOf).collect(Collectors.joining());
        Stack<String> stack = new Stack<>();
        stack.push(text + new Random().nextInt() + new BitSet() + new PriorityQueue<>(numbers));
        stack.forEach(item -> new TreeMap<String, Integer>().merge(item, 1, Integer::sum));
    }

    private void reflect(List<? extends int[]> unused) throws NoSuchMethodException {
        getClass().getDeclaredMethod("reflect", List.class).getGenericParameterTypes();
    }
}
