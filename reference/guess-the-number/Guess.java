import java.util.Scanner;

class Guess {
    public static void main(String[] args) {
        Scanner judge = new Scanner(System.in);
        int low = 1;
        int high = judge.nextInt();
        while (true) {
            // low + high could be too large for an int.
            int guess = low + (high - low) / 2;
            System.out.println(guess);
            String reply = judge.next();
            if (reply.equals("higher")) {
                low = guess + 1;
            } else if (reply.equals("lower")) {
                high = guess - 1;
            } else {
                return;
            }
        }
    }
}
