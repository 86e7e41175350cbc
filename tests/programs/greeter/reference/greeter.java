import java.nio.file.*;
import java.util.Scanner;

class Greeter {
    public static void main(String[] args) throws Exception {
        if (args.length == 0) {
            Scanner in = new Scanner(System.in);
            while (true) {
                System.out.print("How many? ");
                int count = in.nextInt();
                System.out.print(count < 1 ? "Too few\n" : "Hello!\n".repeat(count));
                if (count > 0) return;
            }
        } else if (args[0].equals("upper")) {
            Files.writeString(Path.of(args[2]), Files.readString(Path.of(args[1])).toUpperCase());
        } else if (args[0].equals("reverse")) {
            byte[] data = System.in.readAllBytes();
            for (int i = data.length; i > 0; i--) System.out.write(data[i - 1]);
            System.out.flush();
        } else if (args[0].equals("crash")) {
            throw new IllegalStateException(args[0]);
        } else {
            System.err.println("Unknown: " + args[0]);
            System.exit(2);
        }
    }
}
