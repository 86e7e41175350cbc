class BankAccount:
    def __init__(self, opening: int) -> None:
        if opening < 0:
            raise ValueError("the opening balance must not be negative")
        self._balance = opening
        self._history: list[int] = []

    def deposit(self, amount: int) -> None:
        if amount <= 0:
            raise ValueError("a deposit must be positive")
        self._balance += amount
        self._history.append(amount)

    def withdraw(self, amount: int) -> None:
        if amount <= 0:
            raise ValueError("a withdrawal must be positive")
        if amount > self._balance:
            raise ValueError("there is not enough money")
        self._balance -= amount
        self._history.append(-amount)

    def get_balance(self) -> int:
        return self._balance

    def get_history(self) -> list[int]:
        return list(self._history)
