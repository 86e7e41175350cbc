import java.util.Scanner;

public class Solution {
    public static void main(String[] args) {
        new Thread(() -> {
            try {
                Thread.sleep(100);
            } catch (InterruptedException stopped) {
                return;
            }
            System.out.println("ready");
        }).start();
        Scanner in = new Scanner(System.in);
        while (in.hasNextInt()) System.out.print(2 * in.nextInt() + "\nNumber: ");
        System.out.println("bye");
    }
}
