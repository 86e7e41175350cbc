class Calculator {
    static final String USAGE = "usage: calculator NUMBER OPERATOR NUMBER";

    static void fail(String message, int status) {
        System.err.println(message);
        System.exit(status);
    }

    static boolean isWholeNumber(String text) {
        return text.matches("-?[0-9]+");
    }

    public static void main(String[] args) {
        if (args.length != 3 || !isWholeNumber(args[0]) || !isWholeNumber(args[2])) {
            fail(USAGE, 2);
        }
        // A product can be too large for an int.
        long left = Long.parseLong(args[0]);
        long right = Long.parseLong(args[2]);
        switch (args[1]) {
            case "+":
                System.out.println(left + right);
                break;
            case "-":
                System.out.println(left - right);
                break;
            case "x":
                System.out.println(left * right);
                break;
            case "/":
                if (right == 0) fail("cannot divide by zero", 1);
                System.out.println(left / right);
                break;
            default:
                fail(USAGE, 2);
        }
    }
}
