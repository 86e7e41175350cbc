import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Solution {
    static int depth(int n) {
        return n == 0 ? 0 : 1 + depth(n - 1);
    }

    public static void main(String[] arguments) throws Exception {
        Scanner in = new Scanner(System.in);
        List<byte[]> blocks = new ArrayList<>();
        String task = in.nextLine();
        if (task.equals("lines")) System.out.printf("a%nb%n");
        if (task.equals("echo")) System.out.println(in.nextLine());
        if (task.equals("arguments")) for (String word : arguments) System.out.println(word);
        if (task.equals("file")) new PrintWriter("out.txt").printf("a%nb%n").close();
        if (task.equals("long")) System.out.println(in.nextLong() * 3);
        if (task.equals("recurse")) System.out.println(depth(in.nextInt()));
        if (task.equals("crash")) System.out.println(blocks.get(0).length);
        if (task.equals("memory")) for (int i = 0; i < 1024; i++) blocks.add(new byte[1 << 20]);
        if (task.equals("flood")) for (int i = 0; i < 4096; i++) System.out.println("x".repeat(1023));
    }
}
