package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	// Print the question, wait for a line, and keep that line in `name`.
	keyboard := bufio.NewScanner(os.Stdin)
	fmt.Print("What is your name? ")
	keyboard.Scan()
	name := keyboard.Text()

	fmt.Println("Hello, " + name + "!")
}
