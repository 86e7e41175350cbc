package main

func longestCommonPrefix(words []string) string {
	prefix := words[0]
	for _, word := range words[1:] {
		shared := 0
		for shared < len(prefix) && shared < len(word) && prefix[shared] == word[shared] {
			shared++
		}
		prefix = prefix[:shared]
	}
	return prefix
}
