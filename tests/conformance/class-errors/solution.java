class Account {
    private long balance;

    Account(long balance) {
        if (balance < 0) throw new IllegalArgumentException("a negative balance");
        this.balance = balance;
    }

    long withdraw(long amount) {
        if (amount > balance) throw new IllegalStateException("not enough money");
        balance -= amount;
        return balance;
    }
}
