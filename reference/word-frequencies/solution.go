package main

import (
	"strings"
	"unicode"
)

func isSeparator(character rune) bool {
	return !unicode.IsLetter(character)
}

func wordFrequencies(text string) map[string]int {
	counts := map[string]int{}
	for _, word := range strings.FieldsFunc(strings.ToLower(text), isSeparator) {
		counts[word]++
	}
	return counts
}
