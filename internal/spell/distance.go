package spell

// Distance counts the slips of one letter between two words, in any case.
func Distance(word, other string) int {
	_, distance := nearest(word, []string{other})
	return distance
}
