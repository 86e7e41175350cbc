var Account = function (balance) {
  if (balance < 0) throw new RangeError("a negative balance");
  this.balance = balance;
};

Account.prototype.withdraw = function (amount) {
  if (amount > this.balance) throw new RangeError("not enough money");
  return (this.balance -= amount);
};
