package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	input := bufio.NewReader(os.Stdin)
	var count, number, sum int64
	for fmt.Fscan(input, &count); count > 0; count-- {
		fmt.Fscan(input, &number)
		sum += number
	}
	fmt.Println(sum)
}
