import java.util.ArrayList;
import java.util.List;

class BankAccount {
    private int balance;
    private final List<Integer> history = new ArrayList<>();

    public BankAccount(int opening) {
        if (opening < 0) {
            throw new IllegalArgumentException("the opening balance must not be negative");
        }
        balance = opening;
    }

    public void deposit(int amount) {
        if (amount <= 0) throw new IllegalArgumentException("a deposit must be positive");
        balance += amount;
        history.add(amount);
    }

    public void withdraw(int amount) {
        if (amount <= 0) throw new IllegalArgumentException("a withdrawal must be positive");
        if (amount > balance) throw new IllegalStateException("there is not enough money");
        balance -= amount;
        history.add(-amount);
    }

    public int getBalance() {
        return balance;
    }

    public List<Integer> getHistory() {
        return new ArrayList<>(history);
    }
}
