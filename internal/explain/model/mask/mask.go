// Package mask decides what of a registry's text a model may see, and puts the rest back afterwards.
//
// It works from an allow-list. A Korean word passes only if it is spelled wholly from a fixed
// vocabulary of legal and everyday words, and a number only if it is a date, an amount, a share, a
// rate, a period, an area or one of the registry's own ranks. Everything else is hidden, so a name
// that the reader never recognised as one stays behind all the same.
//
// The names that the reader did recognise get a placeholder each, such as [PERSON1] or [ORG2], so
// that a model can follow who did what. Any other hidden stretch becomes [HIDDEN1] and so on.
// Numbering follows the order of calls: the same calls give the same placeholders, and no table
// needs to be stored.
package mask

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// The kinds of placeholder.
const (
	person = "PERSON"
	org    = "ORG"
	hidden = "HIDDEN"
)

// Placeholder matches any placeholder, and any ID from Refer.
var Placeholder = regexp.MustCompile(`\[[A-Z_]+\d*\]`)

// secret is a name or an address that the reader recognised.
type secret struct {
	letters []rune // without white space, since lines wrap anywhere
	text    string
	kind    string
}

// Masker masks the text of one case. It is not safe for concurrent use.
type Masker struct {
	secrets      map[rune][]secret // by first letter, longest first
	kinds        map[string]string // of each secret, by its letters
	ranks        map[string]bool
	placeholders map[string]string // by hidden text without white space
	originals    map[string]string // by placeholder
	counts       map[string]int    // by kind
}

// New returns a masker that knows the parties and addresses of the readings, the landlord, and other places.
func New(readings []registry.Reading, landlord string, places ...string) *Masker {
	m := &Masker{
		secrets: map[rune][]secret{}, kinds: map[string]string{}, ranks: map[string]bool{},
		placeholders: map[string]string{}, originals: map[string]string{}, counts: map[string]int{},
	}
	for _, reading := range readings {
		for _, entry := range reading.Entries {
			m.ranks[entry.Rank] = true
			for _, party := range entry.Parties {
				m.learn(party.Name, partyKind(party.Corporate))
				m.learn(party.Address, hidden)
			}
		}
		for _, owner := range reading.Owners {
			m.learn(owner.Name, partyKind(owner.Corporate))
		}
		places = append(places, reading.Property.Address, reading.Title.RoadAddress)
	}
	// A building may be named in ordinary words, as 공동주택 or 연립상가 is.
	for _, part := range strings.Fields(strings.Join(places, " ")) {
		if !stems[part] && ordinary([]rune(part), false) {
			m.learn(part, hidden)
		}
	}
	for _, name := range strings.Split(landlord, ",") {
		m.learn(name, person)
	}
	for _, secrets := range m.secrets {
		slices.SortStableFunc(secrets, func(a, b secret) int { return len(b.letters) - len(a.letters) })
	}
	return m
}

func partyKind(corporate bool) string {
	if corporate {
		return org
	}
	return person
}

func (m *Masker) learn(text, kind string) {
	text = tidy(text)
	key := registry.Compact(text)
	letters := []rune(key)
	// One letter, such as 국 for the state, would match inside every other word.
	if len(letters) < 2 || m.kinds[key] != "" {
		return
	}
	m.kinds[key] = kind
	m.secrets[letters[0]] = append(m.secrets[letters[0]], secret{letters: letters, text: text, kind: kind})
}

// Name returns the placeholder of a party's name.
func (m *Masker) Name(name string) string {
	if name = tidy(name); name == "" || name == "국" {
		return name
	}
	return m.placeholder(name, cmp.Or(m.kinds[registry.Compact(name)], person))
}

func (m *Masker) placeholder(text, kind string) string {
	key := kind + registry.Compact(text)
	if m.placeholders[key] == "" {
		m.counts[kind]++
		name := fmt.Sprintf("[%s%d]", kind, m.counts[kind])
		m.placeholders[key], m.originals[name] = name, text
	}
	return m.placeholders[key]
}

// Refer returns an ID, such as [DEPOSIT], that Restore prints as text.
func (m *Masker) Refer(name, text string) string {
	id := "[" + name + "]"
	m.originals[id] = text
	return id
}

// Printable reports whether a placeholder was given out, and stands for a party or a fact.
func (m *Masker) Printable(placeholder string) bool {
	return m.originals[placeholder] != "" && !strings.HasPrefix(placeholder, "["+hidden)
}

// The writer could only guess at the particle after a placeholder, and may have given both forms.
var placeholderAndParticle = regexp.MustCompile(`(` + Placeholder.String() +
	`)(?:(은\(는\)|이\(가\)|을\(를\)|과\(와\)|와\(과\)|\(으\)로|으로|[은는이가을를과와로])([\s,.]|$))?`)

// Restore puts the originals back, each with the form of the following particle that suits it.
func (m *Masker) Restore(text string) string {
	return placeholderAndParticle.ReplaceAllStringFunc(text, func(match string) string {
		parts := placeholderAndParticle.FindStringSubmatch(match)
		original, ok := m.originals[parts[1]]
		if !ok {
			return match
		}
		return attach(original, parts[2]) + parts[3]
	})
}

// particles holds each particle's form after a consonant, after a vowel, and for when that is unknown.
var particles = [][3]string{
	{"은", "는", "은(는)"}, {"이", "가", "이(가)"}, {"을", "를", "을(를)"},
	{"과", "와", "과(와)"}, {"과", "와", "와(과)"}, {"으로", "로", "(으)로"},
}

// aside is what a reader skips at the end of a word when choosing its particle.
var aside = regexp.MustCompile(`(?:\(.*\))?[ .]*$`)

// attach returns word followed by the right form of particle, which may be given in any form.
// Anything that is not such a particle is appended as it is.
func attach(word, particle string) string {
	const finals, rieul = 28, 8
	last, _ := utf8.DecodeLastRuneInString(aside.ReplaceAllString(word, ""))
	for _, forms := range particles {
		if particle != forms[0] && particle != forms[1] && particle != forms[2] {
			continue
		}
		switch final := (last - '가') % finals; {
		case !isSyllable(last):
			return word + forms[2]
		case final == 0, final == rieul && forms[1] == "로":
			return word + forms[1]
		default:
			return word + forms[0]
		}
	}
	return word + particle
}

// Digest identifies what the placeholders stand for. It tells an answer that was written for other
// placeholders, by another version of this package, from one that can be restored.
func (m *Masker) Digest() string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(m.originals)) {
		fmt.Fprintf(hash, "%s%s\n", name, m.originals[name])
	}
	return hex.EncodeToString(hash.Sum(nil)[:4])
}

func tidy(text string) string {
	return strings.Join(strings.Fields(norm.NFC.String(text)), " ")
}
