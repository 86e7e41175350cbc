package course;

public class Counter {
    private int value;

    public Counter add(int amount) {
        value += amount;
        return this;
    }

    public int value() {
        return value;
    }
}
