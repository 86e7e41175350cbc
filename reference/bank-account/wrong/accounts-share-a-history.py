# verdict: wrong-answer
# advice: the history belongs to the class, so all accounts share it; make a new list in the constructor


class BankAccount:
    history: list[int] = []

    def __init__(self, opening: int) -> None:
        if opening < 0:
            raise ValueError("the opening balance must not be negative")
        self.balance = opening

    def deposit(self, amount: int) -> None:
        if amount <= 0:
            raise ValueError("a deposit must be positive")
        self.balance += amount
        self.history.append(amount)

    def withdraw(self, amount: int) -> None:
        if not 0 < amount <= self.balance:
            raise ValueError("this cannot be withdrawn")
        self.balance -= amount
        self.history.append(-amount)

    def get_balance(self) -> int:
        return self.balance

    def get_history(self) -> list[int]:
        return list(self.history)
