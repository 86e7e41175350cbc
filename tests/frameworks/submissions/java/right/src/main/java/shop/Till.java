package shop;

public class Till {
    static int sum;

    public static void add(int price) {
        if (price < 0) throw new IllegalArgumentException("a price is not negative");
        sum += price;
    }

    public static int total() { return sum; }

    public static int depth(int n) { return n; }
}
