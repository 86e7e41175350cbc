struct Account {
    balance: u64,
}

struct NegativeBalance;

impl Account {
    fn new(balance: i64) -> Result<Self, NegativeBalance> {
        Ok(Self { balance: balance.try_into().map_err(|_| NegativeBalance)? })
    }

    fn withdraw(&mut self, amount: u64) -> u64 {
        self.balance = self.balance.checked_sub(amount).expect("not enough money");
        self.balance
    }
}
