import java.util.Scanner;

public class Solution {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        System.out.print("Name? ");
        System.out.println("Hello, " + in.nextLine());
        System.out.print("Age? ");
        System.out.println("Next year: " + (in.nextInt() + 1));
    }
}
