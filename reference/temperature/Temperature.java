import java.util.Locale;
import java.util.Scanner;

class Temperature {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("Celsius: ");
        double celsius = Double.parseDouble(keyboard.nextLine());
        double fahrenheit = celsius * 9.0 / 5.0 + 32.0;
        // Locale.ROOT prints a point even where the custom is a comma.
        System.out.printf(Locale.ROOT, "Fahrenheit: %.1f%n", fahrenheit);
    }
}
