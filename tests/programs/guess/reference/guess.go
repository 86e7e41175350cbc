package main

import "fmt"

func main() {
	low, high, hint := 1, 0, ""
	for _, err := fmt.Scan(&high); err == nil && hint != "correct"; {
		guess := (low + high) / 2
		fmt.Println(guess)
		if _, err = fmt.Scan(&hint); hint == "higher" {
			low = guess + 1
		} else {
			high = guess - 1
		}
	}
}
