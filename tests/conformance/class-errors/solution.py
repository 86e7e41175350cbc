class Account:
    def __init__(self, balance):
        if balance < 0:
            raise ValueError("a negative balance")
        self.balance = balance

    def withdraw(self, amount):
        if amount > self.balance:
            raise ValueError("not enough money")
        self.balance -= amount
        return self.balance
