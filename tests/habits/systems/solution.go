package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

func depth(n int) int {
	if n == 0 {
		return 0
	}
	return 1 + depth(n-1)
}

func main() {
	in := bufio.NewScanner(os.Stdin)
	in.Scan()
	task := in.Text()
	in.Scan()
	number, _ := strconv.Atoi(in.Text())
	var blocks [][]byte
	switch task {
	case "lines":
		fmt.Println("a\nb")
	case "echo":
		fmt.Println(in.Text())
	case "arguments":
		fmt.Println(strings.Join(os.Args[1:], "\n"))
	case "file":
		os.WriteFile("out.txt", []byte("a\nb\n"), 0o666)
	case "long":
		fmt.Println(number * 3)
	case "recurse":
		fmt.Println(depth(number))
	case "crash":
		fmt.Println(blocks[0])
	case "memory":
		for len(blocks) < 1024 {
			blocks = append(blocks, bytes.Repeat([]byte("x"), 1<<20))
		}
		time.Sleep(5 * time.Second)
	case "flood":
		fmt.Print(strings.Repeat("x\n", 2<<20))
	}
}
