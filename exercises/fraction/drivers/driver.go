// Reads lines such as "1/2 + 1/3", and answers them with the Fraction that you write.

package main

import "fmt"

func main() {
	for {
		var first, operator, second string
		if _, err := fmt.Scan(&first, &operator, &second); err != nil {
			return
		}
		var a, b, c, d int64
		fmt.Sscanf(first, "%d/%d", &a, &b)
		fmt.Sscanf(second, "%d/%d", &c, &d)
		left, right := NewFraction(a, b), NewFraction(c, d)
		var result string
		switch operator {
		case "+":
			result = left.Add(right).String()
		case "*":
			result = left.Multiply(right).String()
		default:
			result = fmt.Sprint(left.LessThan(right))
		}
		fmt.Println(left.String(), operator, right.String(), "is", result)
	}
}
