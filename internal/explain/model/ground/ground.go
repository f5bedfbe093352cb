// Package ground decides whether a model's passage may be shown.
//
// It does not judge whether a claim is true, which no pattern can. It leaves the model no words for the subjects on
// which a false claim does harm: figures, whether a right stands, the verdict, the recovery and what to do. Code and
// the rules' sentences say all of those, so a true passage on one of them is no loss.
package ground

import (
	"regexp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/explain/model/mask"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Fault is why a passage may not be shown. The zero value means that it may.
type Fault string

// The faults. They are stable: reports count them.
const (
	Unreadable         Fault = "unreadable"          // noise, markup, a link or the wrong language
	UnknownPlaceholder Fault = "unknown_placeholder" // an ID or a name that the brief does not have
	UnknownReference   Fault = "unknown_reference"   // a finding or a quotation that it does not have, or no ID at all
	OwnFigure          Fault = "own_figure"
	OwnVerdict         Fault = "own_verdict"  // comfort
	UnknownWord        Fault = "unknown_word" // a statement that leaves the vocabulary
	CalledLive         Fault = "called_live"  // a kind of right that the home does not carry
	WrongStage         Fault = "wrong_stage"
	Copied             Fault = "copied"
)

// Form is what a passage is for.
type Form int

// The forms. An Overview and a Question have to use an ID, which shows that they are about this home.
const (
	Statement Form = iota
	Overview
	Question
	Concern
)

// Guard checks the passages of one answer.
type Guard struct {
	Language locale.Language
	Stage    terms.Stage
	Masker   *mask.Masker
	// Carried names the kinds of the home's live rights.
	Carried string
	// Prompt is what the model was sent.
	Prompt string
}

// Check checks a passage, as the model wrote it. subject is the text that it explains, if any.
func (g Guard) Check(text string, form Form, subject string) Fault {
	for _, placeholder := range mask.Placeholder.FindAllString(text, -1) {
		// A hidden stretch could be anything that the document holds, so restoring it into prose
		// would put unchecked words in the product's mouth.
		if !g.Masker.Printable(placeholder) {
			return UnknownPlaceholder
		}
		if event.MatchString(placeholder) {
			subject += " " + g.Masker.Restore(placeholder)
		}
	}
	words := strings.ToLower(mask.Placeholder.ReplaceAllString(text, "#"))
	switch {
	case strings.ContainsAny(words, "[]"):
		return UnknownPlaceholder
	case figure.MatchString(words):
		return OwnFigure
	case !readable(words, g.Language), (form == Question) != question.MatchString(words):
		return Unreadable
	case (form == Overview || form == Question) && !strings.Contains(words, "#"):
		return UnknownReference
	case g.copies(text):
		return Copied
	case g.Stage != terms.BeforeContract && unsigned.MatchString(words), g.Stage.MovedIn() && unpaid.MatchString(words):
		return WrongStage
	}
	named := rightKind.FindAllString(strings.ToLower(g.Carried+" "+subject), -1)
	for _, kind := range rightKind.FindAllString(words, -1) {
		if !slices.Contains(named, kind) {
			return CalledLive
		}
	}
	// A question claims little, and a concern has to say what a clause forbids or takes away, so their words are free.
	switch {
	case comfort.MatchString(words):
		return OwnVerdict
	case form == Question, form == Concern:
	case strings.Contains(text, "[DEPOSIT]"), slices.ContainsFunc(word.FindAllString(words, -1), isUnknown):
		return UnknownWord
	}
	return ""
}

func isUnknown(word string) bool { return !neutral.MatchString(word) }

var sentenceEnd = regexp.MustCompile(`[.?!](?: |$)`)

// copies reports whether a passage has a sentence from the prompt, or the same one twice.
func (g Guard) copies(text string) bool {
	said := g.Prompt
	for _, sentence := range sentenceEnd.Split(text, -1) {
		if sentence != "" && strings.Contains(said, sentence) {
			return true
		}
		said += sentence
	}
	return false
}
