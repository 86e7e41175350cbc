import java.util.Scanner;

class Guess {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int low = 1, high = in.nextInt();
        for (String hint = ""; !hint.equals("correct"); ) {
            int guess = (low + high) / 2;
            System.out.println(guess);
            hint = in.next();
            if (hint.equals("higher")) low = guess + 1;
            else high = guess - 1;
        }
    }
}
