package main

import (
	"fmt"
	"os"
)

func isBlank(character byte) bool {
	return character == ' ' || character == '\t' || character == '\n'
}

func main() {
	name := os.Args[1]
	text, err := os.ReadFile(name)
	if err != nil {
		fmt.Fprintln(os.Stderr, "cannot read", name)
		os.Exit(1)
	}

	lines, words := 0, 0
	previous := byte('\n')
	for _, character := range text {
		if previous == '\n' {
			lines++
		}
		if isBlank(previous) && !isBlank(character) {
			words++
		}
		previous = character
	}
	fmt.Println("lines:", lines)
	fmt.Println("words:", words)
	fmt.Println("characters:", len(text))
}
