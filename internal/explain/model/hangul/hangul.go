// Package hangul picks the form of a Korean particle that suits the word before it.
package hangul

import (
	"regexp"
	"unicode/utf8"
)

// Is reports whether r is a Hangul syllable.
func Is(r rune) bool { return r >= '가' && r <= '힣' }

// particles holds each particle's form after a consonant, after a vowel, and for when that is unknown.
var particles = [][3]string{
	{"은", "는", "은(는)"}, {"이", "가", "이(가)"}, {"을", "를", "을(를)"},
	{"과", "와", "과(와)"}, {"과", "와", "와(과)"}, {"으로", "로", "(으)로"},
}

// aside is what a reader skips at the end of a word when choosing its particle.
var aside = regexp.MustCompile(`(?:\(.*\))?[ .]*$`)

// Attach returns word followed by the right form of particle, which may be given in any form.
// Anything that is not such a particle is appended as it is.
func Attach(word, particle string) string {
	const finals, rieul = 28, 8
	last, _ := utf8.DecodeLastRuneInString(aside.ReplaceAllString(word, ""))
	for _, forms := range particles {
		if particle != forms[0] && particle != forms[1] && particle != forms[2] {
			continue
		}
		switch final := (last - '가') % finals; {
		case !Is(last):
			return word + forms[2]
		case final == 0, final == rieul && forms[1] == "로":
			return word + forms[1]
		default:
			return word + forms[0]
		}
	}
	return word + particle
}
