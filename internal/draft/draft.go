// Package draft fills in the letters and filings of a tenant whose lease is ending, from a home's own facts. It is
// pure, and guesses nothing: what the facts and the tenant leave open is marked as a blank.
//
// The wording of each is a template in forms. docs/drafts.md says what each rests on.
package draft

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

//go:embed forms messages
var files embed.FS

var (
	messages = locale.MustLoad(files, "messages")
	forms    = template.Must(template.ParseFS(files, "forms/*.tmpl"))
)

// Kind names a draft and its template.
type Kind string

// The kinds.
const (
	NonRenewal        Kind = "non_renewal"
	Demand            Kind = "demand"
	Objection         Kind = "objection"
	RegistrationOrder Kind = "registration_order"
	DistributionClaim Kind = "distribution_claim"
	PaymentOrder      Kind = "payment_order"
)

// Kinds are in the order in which a tenant may need them.
var Kinds = []Kind{NonRenewal, Demand, Objection, RegistrationOrder, DistributionClaim, PaymentOrder}

// Draft is a paper in Korean, with what its sender must know in their own language.
type Draft struct {
	Kind Kind `json:"kind"`
	// Title and Text are the paper's, and Lines are the text as it is to be laid out.
	Title string `json:"title"`
	Text  string `json:"text"`
	Lines []Line `json:"-"`
	// Blanks are what is marked in the text, and Inputs the fields of a request that it has a place for.
	Blanks []Blank `json:"blanks"`
	Inputs []Input `json:"inputs"`

	// Name is the title in the reader's language, and About says what it does.
	Name  string `json:"name"`
	About string `json:"about"`
	// Warnings begin with what must not be done first.
	Warnings    []string `json:"warnings"`
	Attachments []string `json:"attachments"`
	Where       string   `json:"where"`
	Fees        law.Fees `json:"fees"`
	FeeNote     string   `json:"feeNote"`
	Notice      string   `json:"notice"`

	Language locale.Language `json:"language"`
}

// Blank is a place to fill in. Its ID is an input's, unless it is to be written on the paper.
type Blank struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

// What a blank stands between in the text.
const (
	BlankOpens  = "[빈칸: "
	BlankCloses = "]"
)

// Line is a paragraph of the text.
type Line struct {
	Style Style
	Text  string
}

// Style is the mark that a template's line begins with. No line begins with a value, so no value can be taken for one.
type Style string

// The styles. A Title begins a page.
const (
	Plain   Style = ""
	Title   Style = "#"
	Heading Style = "##"
	Centred Style = "="
	Right   Style = ">"
)

// Notice says in Korean what every draft is.
var Notice = messages.Say(locale.Korean, "notice", nil)

// Write fills in a draft of one of the Kinds. A wrong input gives a *terms.FieldError.
func Write(kind Kind, c Case, typed terms.Patch) (Draft, error) {
	f, err := newForm(kind, c, typed)
	if err != nil {
		return Draft{}, err
	}
	var written strings.Builder
	if err := forms.ExecuteTemplate(&written, string(kind)+".tmpl", f); err != nil {
		return Draft{}, fmt.Errorf("fill in %s: %w", kind, err)
	}
	d := Draft{Kind: kind, Blanks: f.blanks, Language: f.lang}
	texts := []string{"※ " + Notice}
	for line := range strings.Lines(written.String()) {
		one := Line{Text: strings.TrimSpace(line)}
		mark, rest, _ := strings.Cut(one.Text, " ")
		if slices.Contains([]Style{Title, Heading, Centred, Right}, Style(mark)) {
			one = Line{Style(mark), rest}
		}
		if one.Style == Title || one.Style == Heading {
			texts = append(texts, "")
		}
		d.Lines, texts = append(d.Lines, one), append(texts, one.Text)
	}
	d.Title, d.Text = messages.Say(locale.Korean, string(kind), nil), strings.Join(slices.Compact(texts), "\n")+"\n"
	f.guide(&d)
	return d, nil
}
