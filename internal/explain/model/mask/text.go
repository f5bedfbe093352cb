package mask

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// class is what a stretch of text was found to be.
type class int

const (
	unsorted    class = iota
	shown             // an ordinary word or a figure
	punctuation       // shown, unless it lies inside something hidden
	named             // a party's name
	unknown           // hidden
)

type stretch struct {
	text  string
	class class
	kind  string // of placeholder, for a name
}

// Text returns text with everything that is not known to be safe replaced by placeholders.
func (m *Masker) Text(text string) string {
	var stretches []stretch
	for _, part := range m.cutSecrets([]rune(tidy(text))) {
		if part.class != unsorted {
			stretches = append(stretches, part)
			continue
		}
		for _, piece := range m.cutFigures(part.text) {
			if piece.class != unsorted {
				stretches = append(stretches, piece)
				continue
			}
			attached := len(stretches) > 0 && stretches[len(stretches)-1].class != unknown
			stretches = append(stretches, cutWords([]rune(piece.text), attached)...)
		}
	}
	hideStraySyllables(stretches)
	return m.join(stretches)
}

// cutSecrets finds the recognised names and addresses, wherever their lines were wrapped.
func (m *Masker) cutSecrets(text []rune) []stretch {
	var stretches []stretch
	start := 0
	for at := 0; at < len(text); at++ {
		for _, secret := range m.secrets[text[at]] {
			length := matchLetters(text[at:], secret.letters)
			if length == 0 {
				continue
			}
			found := stretch{text: secret.text, class: named, kind: secret.kind}
			if secret.kind == hidden {
				found.class = unknown
			}
			stretches = append(stretches, stretch{text: string(text[start:at])}, found)
			start = at + length
			at = start - 1
			break
		}
	}
	return append(stretches, stretch{text: string(text[start:])})
}

// matchLetters returns how much of text spells letters, spaces aside, or 0.
func matchLetters(text, letters []rune) int {
	for at, letter := range text {
		if letter == ' ' {
			continue
		}
		if letter != letters[0] {
			return 0
		}
		if letters = letters[1:]; len(letters) == 0 {
			return at + 1
		}
	}
	return 0
}

const datePattern = `(?:19|20)\d\d ?(?:년 ?\d\d? ?월 ?\d\d? ?일|\. ?\d\d?\. ?\d\d?\b\.?)`

// figure matches, in its first group, things that look like safe figures and are not; in its
// second, a rank; and otherwise a safe figure.
var figure = regexp.MustCompile(`(` + strings.Join([]string{
	`생 ?년 ?월 ?일[ :]*` + datePattern, datePattern + ` ?생`, // a foreigner's date of birth
	`[가-힣]* ?\d{6} ?- ?[\d*]{7}`, // a registration number, and the name before it
	`[\d-]+ ?번 ?[지길]`,
}, "|") + `)|(\d+(?:-\d+)*) ?번|` + strings.Join([]string{
	datePattern,
	`금 ?\d[\d, ]*(?:[십백천만억][\d, ]*)*원정?`, `금 ?[일이삼사오육칠팔구십백천만억]{2,}원정?`,
	`\d{1,3}(?:, ?\d{3})+ ?원정?`, `(?:\d[\d,]{0,4} ?[십백천만억]+ ?)+원`,
	`\d[\d.]* ?분의 ?\d+(?:\.\d+)?`,
	`\d{1,3}(?:\.\d+)? ?(?:%|퍼센트|개월|년|일|할|푼)`, `\d+(?:\.\d+)? ?㎡`,
	`제 ?\d{1,4} ?[조항]`, `제 ?3 ?자`,
}, "|"))

func (m *Masker) cutFigures(text string) []stretch {
	var stretches []stretch
	start := 0
	for _, match := range figure.FindAllStringSubmatchIndex(text, -1) {
		from, to := match[0], match[1]
		found := stretch{text: text[from:to], class: shown}
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		switch {
		case strings.HasSuffix(found.text, "지") && strings.HasPrefix(text[to:], "분"):
			// 2번지분 is a rank and a share, not a 번지.
			to = from + strings.Index(found.text, "번") + len("번")
			found.text = text[from:to]
			if !m.ranks[strings.TrimRight(found.text, " 번")] {
				found.class = unknown
			}
		case match[2] >= 0, match[4] >= 0 && !m.ranks[text[match[4]:match[5]]]:
			found.class = unknown
		case (unicode.IsDigit(before) || before == '-') && unicode.IsDigit(rune(text[from])):
			found.class = unknown // the tail of a longer number
		case strings.HasPrefix(found.text, "금") && isSyllable(before) &&
			unicode.IsDigit(firstRune(found.text[len("금"):])):
			from += len("금") // it may be the end of 보증금
			found.text = text[from:to]
		}
		stretches = append(stretches, stretch{text: text[start:from]}, found)
		start = to
	}
	return append(stretches, stretch{text: text[start:]})
}

func firstRune(text string) rune {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " "))
	return first
}

// cutWords sorts text that holds no recognised name and no safe figure.
func cutWords(text []rune, attached bool) []stretch {
	var stretches []stretch
	add := func(text []rune, class class) {
		stretches = append(stretches, stretch{text: string(text), class: class})
	}
	for at := 0; at < len(text); {
		word := text[at : at+syllables(text[at:])]
		length := max(len(word), 1)
		follows := attached && at == 0
		switch wrapped := wrappedWord(text[at:], len(word), follows); {
		case strings.ContainsRune(" ,.:;()·ㆍ~/", text[at]):
			add(text[at:at+1], punctuation)
		case len(word) == 0:
			add(text[at:at+1], unknown)
		case wrapped > 0:
			length = wrapped
			add(text[at:at+length], shown)
		case ordinary(word, follows), loners[string(word)]:
			add(word, shown)
		default:
			from, to := unknownPart(word, follows)
			add(word[:from], shown)
			add(word[from:to], unknown)
			add(word[to:], shown)
		}
		at += length
	}
	return slices.DeleteFunc(stretches, func(s stretch) bool { return s.text == "" })
}

func isSyllable(r rune) bool { return r >= '가' && r <= '힣' }

func syllables(text []rune) int {
	if end := slices.IndexFunc(text, func(r rune) bool { return !isSyllable(r) }); end >= 0 {
		return end
	}
	return len(text)
}

// wrappedWord returns the length of an ordinary word that a line break has cut after first
// syllables, or 0 if text does not begin with one.
func wrappedWord(text []rune, first int, attached bool) int {
	if first == 0 || first == len(text) || text[first] != ' ' {
		return 0
	}
	head, tail := text[:first], text[first+1:first+1+syllables(text[first+1:])]
	// The break must fall inside a word or before a lone ending. Otherwise the next word, if it is a
	// name such as 이지은, could pass as endings of this one.
	cut := first
	if endings[string(tail)] && !strings.Contains(surnames, string(tail)) {
		cut = 0
	}
	if len(tail) == 0 || !spelledLengths(slices.Concat(head, tail), attached, cut)[first+len(tail)] {
		return 0
	}
	return first + 1 + len(tail)
}

// hideStraySyllables hides a one-syllable word beside a hidden word, since it may be the rest of a
// name that was wrapped.
func hideStraySyllables(stretches []stretch) {
	hiddenWord := func(at int) bool {
		return at >= 0 && at < len(stretches) && stretches[at].class == unknown &&
			isSyllable(firstRune(stretches[at].text))
	}
	for at, s := range stretches {
		if loners[s.text] && s.text != "및" && s.class == shown && (hiddenWord(at-2) || hiddenWord(at+2)) {
			stretches[at].class = unknown
		}
	}
}

// join writes the stretches out. Hidden ones with only punctuation between share a placeholder.
func (m *Masker) join(stretches []stretch) string {
	var out strings.Builder
	for at := 0; at < len(stretches); at++ {
		switch s := stretches[at]; s.class {
		case named:
			out.WriteString(m.placeholder(s.text, s.kind))
		case unknown:
			last := at
			for next := at + 1; next < len(stretches) && stretches[next].class != shown &&
				stretches[next].class != named; next++ {
				if stretches[next].class == unknown {
					last = next
				}
			}
			var text strings.Builder
			for _, part := range stretches[at : last+1] {
				text.WriteString(part.text)
			}
			if strings.HasPrefix(text.String(), " ") {
				out.WriteByte(' ')
			}
			out.WriteString(m.placeholder(strings.TrimPrefix(text.String(), " "), hidden))
			at = last
		default:
			out.WriteString(s.text)
		}
	}
	return out.String()
}

// Wording masks the recognised names and addresses in the product's own wording, and nothing else.
func (m *Masker) Wording(text string) string {
	return m.join(m.cutSecrets([]rune(tidy(text))))
}

// Find returns the stretch of masked text that quote spells, white space aside, or "" if there is
// none or it would cut a placeholder in two.
func Find(text, quote string) string {
	runes, letters := []rune(text), []rune(registry.Compact(quote))
	for at := range runes {
		if len(letters) == 0 || runes[at] != letters[0] {
			continue
		}
		found := string(runes[at : at+matchLetters(runes[at:], letters)])
		rest := Placeholder.ReplaceAllString(found, "")
		if found != "" && !strings.ContainsFunc(rest, func(r rune) bool { return r >= 'A' && r <= ']' }) {
			return found
		}
	}
	return ""
}
