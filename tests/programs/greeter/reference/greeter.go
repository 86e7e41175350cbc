package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
)

func main() {
	if len(os.Args) == 1 {
		in, count := bufio.NewReader(os.Stdin), 0
		for {
			fmt.Print("How many? ")
			if _, err := fmt.Fscanln(in, &count); err != nil || count > 0 {
				break
			}
			fmt.Println("Too few")
		}
		fmt.Print(strings.Repeat("Hello!\n", count))
		return
	}
	switch os.Args[1] {
	case "upper":
		data, _ := os.ReadFile(os.Args[2])
		os.WriteFile(os.Args[3], bytes.ToUpper(data), 0o644)
	case "reverse":
		data, _ := io.ReadAll(os.Stdin)
		for i := len(data); i > 0; i-- {
			os.Stdout.Write(data[i-1 : i])
		}
	case "crash":
		panic(os.Args[1])
	default:
		fmt.Fprintln(os.Stderr, "Unknown:", os.Args[1])
		os.Exit(2)
	}
}
