#include <stdexcept>

class Account {
    long long balance;

public:
    explicit Account(long long balance) : balance(balance) {
        if (balance < 0) throw std::invalid_argument("a negative balance");
    }

    long long withdraw(long long amount) {
        if (amount > balance) throw std::runtime_error("not enough money");
        return balance -= amount;
    }
};
