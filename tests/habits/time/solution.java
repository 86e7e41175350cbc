import java.util.Scanner;

public class Solution {
    public static void main(String[] arguments) throws InterruptedException {
        long end = System.currentTimeMillis() + 60_000;
        boolean isSleepy = new Scanner(System.in).nextLine().equals("sleep");
        while (System.currentTimeMillis() < end) {
            if (isSleepy) Thread.sleep(1000);
        }
        System.out.println("done");
    }
}
