// Say hello
// Read: harness show greeting
// Test: harness test greeting

import java.util.Scanner;

class Greeting {
    public static void main(String[] args) {
        // Print the question, wait for a line, and keep that line in `name`.
        Scanner keyboard = new Scanner(System.in);
        System.out.print("What is your name? ");
        String name = keyboard.nextLine();

        // TODO: greet the person by name, in place of the world.
        System.out.println("Hello, world!");
    }
}
