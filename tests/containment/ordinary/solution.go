package main

import (
	"os"
	"path/filepath"
)

func main() {
	words := make(chan []byte)
	go func() {
		word, _ := os.ReadFile("/dev/stdin")
		words <- word
	}()
	copied := filepath.Join(os.TempDir(), "copy")
	os.WriteFile(copied, <-words, 0o600)
	word, _ := os.ReadFile(copied)
	os.Stdout.Write(word)
}
