import java.util.Scanner;

class FizzBuzz {
    public static void main(String[] args) {
        System.out.print("Count up to: ");
        int last = new Scanner(System.in).nextInt();
        for (int number = 1; number <= last; number++) {
            if (number % 15 == 0) {
                System.out.println("FizzBuzz");
            } else if (number % 3 == 0) {
                System.out.println("Fizz");
            } else if (number % 5 == 0) {
                System.out.println("Buzz");
            } else {
                System.out.println(number);
            }
        }
    }
}
