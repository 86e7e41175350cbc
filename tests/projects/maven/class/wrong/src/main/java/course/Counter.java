package course;

public class Counter {
    private int value;

    public Counter add(int amount) {
        if (amount < 0) throw new IllegalStateException("negative");
        value = amount;
        return this;
    }

    public int value() {
        return value;
    }
}
