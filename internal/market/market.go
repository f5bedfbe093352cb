package market

import (
	"embed"
	"slices"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

// Market is all that was looked up about one home. Its JSON is stored and is part of the API.
type Market struct {
	// AsOf is the day that the figures are for. FetchedAt is when the services were asked; absent if they were not.
	AsOf      civil.Date `json:"asOf"`
	FetchedAt time.Time  `json:"fetchedAt,omitzero"`
	// Estimate is null if there is none, and Reason then says why.
	Estimate *Estimate `json:"estimate"`
	Reason   Reason    `json:"reason,omitempty"`
	// Summary states either in a sentence.
	Summary string `json:"summary"`
	// Deposits are the recent leases in the same building, newest first.
	Deposits      []Deposit      `json:"deposits"`
	OfficialPrice *OfficialPrice `json:"officialPrice,omitempty"`
	Building      *Building      `json:"building,omitempty"`
	Sources       []Source       `json:"sources"`
	// Notices are the look-ups that failed.
	Notices []Notice `json:"notices"`
}

// Deposit is a reported lease.
type Deposit struct {
	Contract
	Deposit int64 `json:"deposit"`
	Rent    int64 `json:"rent"`
	Renewal bool  `json:"renewal,omitempty"`
}

// OfficialPrice is a 공시가격, in won, and its 기준일.
type OfficialPrice struct {
	Price int64      `json:"price"`
	Date  civil.Date `json:"date"`
}

// Building is what 건축HUB has of the 건축물대장. That leaves out the 위반건축물 mark.
type Building struct {
	// Use and Area are the unit's own, or those of a whole house. They are absent if the unit was not found.
	Use        string     `json:"use,omitempty"`
	Area       float64    `json:"area,omitempty"`
	ApprovedOn civil.Date `json:"approvedOn,omitzero"`
}

// Fact is a part of a Market.
type Fact string

// The facts.
const (
	Sales        Fact = "sales"
	Leases       Fact = "leases"
	Official     Fact = "official_price"
	BuildingFact Fact = "building"
	// PlaceCode is the 법정동코드, without which no service can be asked.
	PlaceCode Fact = "place_code"
)

// Origin is where a fact came from.
type Origin string

// The origins.
const (
	Download Origin = "download" // a file from the ministry, which the operator imported
	RTMS     Origin = "rtms"
	Hub      Origin = "hub"
	VWorld   Origin = "vworld"
	Ledger   Origin = "ledger"  // the 건축물대장 that was uploaded
	MadeUp   Origin = "made_up" // for the sample files alone
)

// Source says where a fact came from, and on which day it was fetched, imported or issued.
type Source struct {
	Fact   Fact       `json:"fact"`
	Origin Origin     `json:"origin"`
	Date   civil.Date `json:"date,omitzero"`
	// Through is the day of the last deal that it has for the city.
	Through civil.Date `json:"through,omitzero"`
	Label   string     `json:"label"`
}

// Cause is why a look-up failed.
type Cause string

// The causes.
const (
	Unavailable Cause = "unavailable"
	KeyRefused  Cause = "key_refused"
	QuotaSpent  Cause = "quota_spent"
	BadReply    Cause = "bad_reply"
	// NothingFound is an empty answer, which is also what a wrong code gets.
	NothingFound Cause = "nothing_found"
)

// Notice is a look-up that failed.
type Notice struct {
	Fact    Fact   `json:"fact"`
	Cause   Cause  `json:"cause"`
	Message string `json:"message"`
}

// Incomplete reports whether sales that were wanted could not be had. The estimate may then count against a price,
// but not for one.
func (m *Market) Incomplete() bool {
	return slices.ContainsFunc(m.Notices, func(n Notice) bool { return n.Fact == Sales || n.Fact == PlaceCode })
}

// Deposits returns the latest leases in the home's building before a day.
func (h Home) Deposits(leases []Deal, asOf civil.Date) []Deposit {
	const most = 12
	deposits := []Deposit{}
	for i := range leases {
		if d, match := &leases[i], h.match(&leases[i]); match.inBuilding() && d.Date.Before(asOf) {
			deposits = append(deposits, Deposit{contractOf(d, match), d.Amount, d.Rent, d.Renewal})
		}
	}
	// In a large complex those of the same size are the ones to keep.
	slices.SortStableFunc(deposits, func(a, b Deposit) int { return b.Date.Compare(a.Date) })
	for i := len(deposits) - 1; i >= 0 && len(deposits) > most; i-- {
		if deposits[i].Match != SameSize {
			deposits = slices.Delete(deposits, i, i+1)
		}
	}
	return deposits[:min(len(deposits), most)]
}

//go:embed messages
var messageFiles embed.FS

var messages = locale.MustLoad(messageFiles, "messages")

// In words the reason.
func (r Reason) In(lang locale.Language) string { return messages.Say(lang, "reason."+string(r), nil) }

// In returns a copy with its sentences, which are not stored because the language may change. Nil stays nil.
func (m *Market) In(lang locale.Language) *Market {
	if m == nil {
		return nil
	}
	say := func(key string, args locale.Args) string { return messages.Say(lang, key, args) }
	worded := *m
	worded.Sources, worded.Notices = []Source{}, []Notice{}
	worded.Summary = m.Reason.In(lang)
	if e := m.Estimate; e != nil {
		worded.Summary = say("summary", locale.Args{
			"price": won.Format(lang, e.Price), "low": won.Format(lang, e.Low), "high": won.Format(lang, e.High),
			"count": len(e.Comparables), "basis": say("basis."+string(e.Basis), nil),
		})
	}
	for _, s := range m.Sources {
		s.Label = say("fact."+string(s.Fact), nil) + ": " + say("origin."+string(s.Origin), locale.Args{"date": s.Date})
		if !s.Through.IsZero() {
			s.Label += " " + say("through", locale.Args{"date": s.Through})
		}
		if s.Origin == MadeUp && s.Fact == Sales {
			worded.Summary = say("made_up", nil) + " " + worded.Summary
		}
		worded.Sources = append(worded.Sources, s)
	}
	for _, n := range m.Notices {
		n.Message = say("failed."+string(n.Fact), nil) + " " + say("cause."+string(n.Cause), nil)
		worded.Notices = append(worded.Notices, n)
	}
	return &worded
}
