// Package brief is the conversation with a model: the Brief that it is sent, the instructions that
// go with it, and the Draft that it answers with. Nothing reaches a provider except through these types.
package brief

import (
	"regexp"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/explain/model/provider"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Brief is a case with no name, address or verdict in it, and no sum or date outside a clause. What a
// model is not told, it cannot misquote: it writes an ID such as [E3], and code prints the fact.
type Brief struct {
	Language locale.Language `json:"language"`
	Stage    terms.Stage     `json:"stage"`
	Home     use.Kind        `json:"home"`
	// Figures are the IDs of the lease's sums and dates, such as [DEPOSIT].
	Figures []string `json:"figures"`
	// History is oldest first. It is empty if the registry was not read whole, since a part would mislead.
	History  []Event   `json:"history,omitempty"`
	Findings []Finding `json:"findings"`
	Clauses  []Clause  `json:"clauses,omitempty"`
	// Omitted counts the events and clauses that were left out to fit the budget.
	Omitted int `json:"omitted,omitempty"`
}

// Event is an owner's title or a right.
type Event struct {
	ID   string `json:"id"`
	What string `json:"what"`
	// Holder is one or more placeholders.
	Holder string `json:"holder,omitempty"`
	Live   bool   `json:"current"`
}

// Finding is a check that fired, in the rules' words less their figures.
type Finding struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Why is set for the findings that the model is asked to explain.
	Why    string   `json:"why,omitempty"`
	Events []string `json:"events,omitempty"`
}

// Clause is the wording of a live entry that says more than the rules have read. Only it can ground a concern.
type Clause struct {
	ID      string `json:"id"`
	Purpose string `json:"purpose"`
	Text    string `json:"text"`
}

// routine matches what every entry says: placeholders, figures, the labels of its fields, and the
// note that it was copied from paper.
var routine = regexp.MustCompile(`\[\w+\]|금?[\d,]+원정?|[\d.]+(?:년|월|일|번|분의)?|` +
	`소유자|공유자|합유자|권리자|채권자|채무자|수탁자|근?저당권자|전세권자|임차권자|가등기권자|처분청|` +
	`채권최고액|채권액|청구금액|거래가액|전세금|임차보증금|매매목록|공동담보(?:목록)?|신탁(?:원부)?|지분|` +
	`범위|존속기간|주거용|건물의?|토지|전부|부터|까지|임대차계약일자|주민등록일자|점유개시일자|확정일자|` +
	`부동산등기법[^전]{0,80}전산이기|등기는건물만에관한것임|의?주소|의?성명|명칭|주식회사|부기|등기|국|[[:punct:]]`)

// Routine reports whether masked text says nothing that the rules have not already read.
func Routine(text string) bool {
	const fewestSyllables = 2
	return len([]rune(routine.ReplaceAllString(strings.ReplaceAll(text, " ", ""), ""))) < fewestSyllables
}

// example is a made-up exchange, since a small model follows one better than any instruction. Its right is a
// rare one, so that the guard knows an answer that borrows from it.
func example(language locale.Language) provider.Exchange {
	say := func(korean, english string) string { return locale.Text{Korean: korean, English: english}.In(language) }
	return provider.Exchange{
		User: encode(Brief{
			Language: language, Stage: terms.BeforeContract, Home: use.Villa, Figures: []string{"[DEPOSIT]", "[PRICE]"},
			History: []Event{
				{ID: "[E1]", What: say("소유권", "ownership"), Holder: "[PERSON1]", Live: true},
				{ID: "[E2]", What: say("환매특약", "repurchase option"), Holder: "[ORG1]", Live: true},
			},
			Findings: []Finding{{
				ID: "repurchase", Title: say("환매특약이 있습니다", "The seller has a repurchase option"),
				Why: say("매도인이 …에 되살 수 있습니다.", "The seller may take the home again for …."), Events: []string{"[E2]"},
			}},
			Clauses: []Clause{{ID: "c1", Purpose: "환매특약", Text: "계약비용 없음"}},
		}),
		Answer: say(
			`{"concerns":[],"meanings":{"repurchase":"환매특약은 집을 판 사람이 나중에 다시 살 수 있게 한 약속입니다."},`+
				`"overview":"이 집의 등기는 [E1]로 시작하고, 그 뒤에 [E2]가 들어왔습니다.",`+
				`"questions":{"broker":"[PRICE]는 어떤 거래를 보고 정한 값인가요?","landlord":"[E2]는 어떤 사정으로 생겼나요?"}}`,
			`{"concerns":[],"meanings":{"repurchase":"A repurchase option lets a seller buy the home again."},`+
				`"overview":"The record begins with [E1], followed by [E2].",`+
				`"questions":{"broker":"Which sales is [PRICE] based on?","landlord":"Why was [E2] registered?"}}`),
	}
}
