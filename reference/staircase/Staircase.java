import java.util.Scanner;

class Staircase {
    static int askHeight(Scanner keyboard) {
        while (true) {
            System.out.print("Height: ");
            String line = keyboard.nextLine();
            // A good height has one or two digits, and so always fits in an int.
            if (line.matches("[0-9]{1,2}")) {
                int height = Integer.parseInt(line);
                if (height >= 1 && height <= 12) return height;
            }
            System.out.println("Type a whole number from 1 to 12.");
        }
    }

    public static void main(String[] args) {
        int height = askHeight(new Scanner(System.in));
        for (int row = 1; row <= height; row++) {
            System.out.println(" ".repeat(height - row) + "#".repeat(row));
        }
    }
}
