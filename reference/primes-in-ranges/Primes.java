import java.util.Scanner;

class Primes {
    static final int LARGEST = 1_000_000;

    // Returns a table whose entry k is the number of primes from 1 to k.
    static int[] countPrimesUpTo(int limit) {
        boolean[] hasFactor = new boolean[limit + 1];
        for (int factor = 2; factor * factor <= limit; factor++) {
            if (hasFactor[factor]) continue;
            for (int multiple = factor * factor; multiple <= limit; multiple += factor) {
                hasFactor[multiple] = true;
            }
        }
        int[] upTo = new int[limit + 1];
        for (int number = 2; number <= limit; number++) {
            upTo[number] = upTo[number - 1] + (hasFactor[number] ? 0 : 1);
        }
        return upTo;
    }

    public static void main(String[] args) {
        int[] upTo = countPrimesUpTo(LARGEST);
        Scanner input = new Scanner(System.in);
        int ranges = input.nextInt();
        for (int range = 0; range < ranges; range++) {
            int low = input.nextInt();
            int high = input.nextInt();
            System.out.println(upTo[high] - upTo[low - 1]);
        }
    }
}
