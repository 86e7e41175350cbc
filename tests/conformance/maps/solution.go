package main

func echoCounts(value map[string]int) map[string]int { return value }

func echoGroups(value map[int][]string) map[int][]string { return value }

func echoNested(value map[byte]map[int64]float64) map[byte]map[int64]float64 { return value }

func echoRows(value []map[string]*bool) []map[string]*bool { return value }

func echoForest(value map[string]*TreeNode) map[string]*TreeNode { return value }

func lookUp(names map[int]string, key int) string { return names[key] }

func letterCounts(word string) map[rune]int {
	counts := map[rune]int{}
	for _, letter := range word {
		counts[letter]++
	}
	return counts
}

func tally(counts map[string]int, word string) { counts[word]++ }

func appendSum(nums *[]int) {
	sum := 0
	for _, n := range *nums {
		sum += n
	}
	*nums = append(*nums, sum)
}
