package main

import "errors"

type Account struct{ balance int64 }

func NewAccount(balance int64) (*Account, error) {
	if balance < 0 {
		return nil, errors.New("a negative balance")
	}
	return &Account{balance}, nil
}

func (a *Account) Withdraw(amount int64) int64 {
	if amount > a.balance {
		panic(errors.New("not enough money"))
	}
	a.balance -= amount
	return a.balance
}
