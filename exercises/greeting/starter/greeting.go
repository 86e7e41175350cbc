// Say hello
// Read: harness show greeting
// Test: harness test greeting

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

	// TODO: greet the person by name, in place of the world.
	fmt.Println("Hello, world!")
	_ = name // Go refuses an unused variable. Delete this line once you use name.
}
