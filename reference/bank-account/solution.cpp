#include <stdexcept>
#include <vector>

class BankAccount {
public:
    explicit BankAccount(int opening) : balance(opening) {
        if (opening < 0) throw std::invalid_argument("the opening balance must not be negative");
    }

    void deposit(int amount) {
        if (amount <= 0) throw std::invalid_argument("a deposit must be positive");
        balance += amount;
        history.push_back(amount);
    }

    void withdraw(int amount) {
        if (amount <= 0) throw std::invalid_argument("a withdrawal must be positive");
        if (amount > balance) throw std::invalid_argument("there is not enough money");
        balance -= amount;
        history.push_back(-amount);
    }

    int getBalance() const { return balance; }

    std::vector<int> getHistory() const { return history; }

private:
    int balance;
    std::vector<int> history;
};
