// Reads lines such as "1/2 + 1/3", and answers them with the Fraction that you write.

import java.util.Scanner;

public class Driver {
    private static Fraction parse(String text) {
        String[] parts = text.split("/");
        return new Fraction(Long.parseLong(parts[0]), Long.parseLong(parts[1]));
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        while (input.hasNext()) {
            Fraction left = parse(input.next());
            String operator = input.next();
            Fraction right = parse(input.next());
            String result;
            if (operator.equals("+")) {
                result = left.add(right).toString();
            } else if (operator.equals("*")) {
                result = left.multiply(right).toString();
            } else {
                result = String.valueOf(left.lessThan(right));
            }
            System.out.println(left + " " + operator + " " + right + " is " + result);
        }
    }
}
