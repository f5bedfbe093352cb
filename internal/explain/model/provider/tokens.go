package provider

import (
	"math/bits"
	"unicode"
)

// Tokens estimates what text costs, erring high for most tokenizers: a token for each digit,
// one and a half for each Hangul syllable, and one for three other characters.
func Tokens(text string) int {
	sixths := 0
	for _, r := range text {
		switch {
		case r > unicode.MaxASCII:
			sixths += 9
		case unicode.IsDigit(r):
			sixths += 6
		default:
			sixths += 2
		}
	}
	return (sixths + 5) / 6
}

// wasCut reports whether a server that counted this many tokens read only part of the prompt, as Ollama does
// without an error. Even a thrifty tokenizer counts about half the estimate. A smaller cut shows as a count that is
// exactly the size of a context, a power of two. A server that does not count gives 0.
func (r Request) wasCut(counted int) bool {
	const smallestContext = 2048
	sent := Tokens(r.Text())
	fillsContext := counted >= smallestContext && bits.OnesCount(uint(counted)) == 1
	return counted > 0 && counted < sent*2/5 || fillsContext && counted < sent
}
