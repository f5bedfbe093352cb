package brief

import (
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/explain/model/provider"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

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
