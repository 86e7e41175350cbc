import java.util.Scanner;

class Caesar {
    static char shift(char character, int key) {
        if (character >= 'a' && character <= 'z') {
            return (char) ('a' + (character - 'a' + key) % 26);
        }
        if (character >= 'A' && character <= 'Z') {
            return (char) ('A' + (character - 'A' + key) % 26);
        }
        return character;
    }

    public static void main(String[] args) {
        if (args.length != 1 || !args[0].matches("[0-9]+")) {
            System.err.println("usage: caesar KEY");
            System.exit(2);
        }
        int key = Integer.parseInt(args[0]);
        System.out.print("Message: ");
        String message = new Scanner(System.in).nextLine();
        StringBuilder cipher = new StringBuilder();
        for (char character : message.toCharArray()) {
            cipher.append(shift(character, key));
        }
        System.out.println(cipher);
    }
}
