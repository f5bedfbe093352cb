package model

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/contract"
	"github.com/deedcheck/deedcheck/internal/document/contract/clause"
	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/model/brief"
	"github.com/deedcheck/deedcheck/internal/explain/model/mask"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// These bound what one part of a brief may cost, whatever a document holds.
const (
	maxMeanings    = 3   // findings to explain, gravest first
	maxListed      = 8   // holders of an event, events of a finding
	maxTextRunes   = 600 // a clause
	maxPhraseRunes = 120 // its purpose
)

// briefing is a case as a model sees it, with the way back. The same case always gives the same one.
type briefing struct {
	explain.Case
	brief  brief.Brief
	masker *mask.Masker
	// clauses holds where each clause of the brief is printed, by ID.
	clauses map[string]property.Evidence
}

// newBriefing copies field by field, so that what is added to a reading, a ledger, a look-up or a report
// later is not sent until someone decides that it may be.
func newBriefing(c explain.Case) *briefing {
	b := &briefing{
		Case: c, clauses: map[string]property.Evidence{},
		masker: mask.New(c.Facts.Readings.Registries(), peopleIn(c), placesIn(c.Facts)...),
		brief: brief.Brief{
			Language: cmp.Or(c.Options.Language, locale.Korean), Stage: c.Report.Stage, Home: c.Report.Home.Kind,
		},
	}
	b.addFigures()
	if !b.PartlyRead() {
		b.addHistory()
	}
	b.addFindings()
	for i, reading := range c.Facts.Readings.Registries() {
		for _, entry := range reading.Entries {
			b.addClause(i, entry)
		}
	}
	b.addContract()
	return b
}

// peopleIn lists those who are named outside the registries.
func peopleIn(c explain.Case) string {
	people := []string{c.Options.LandlordName}
	for _, lease := range readers.All[*contract.Contract](c.Facts.Readings) {
		people = slices.Concat(people, lease.Landlords, lease.Tenants, []string{lease.Agent})
		for _, account := range lease.Accounts {
			people = append(people, account.Holder)
		}
	}
	return strings.Join(people, ",")
}

// addContract adds the special terms that the rules could not place.
func (b *briefing) addContract() {
	if b.Report.Contract == nil {
		return
	}
	for _, one := range b.Report.Contract.Clauses {
		if one.Effect == clause.Unknown {
			one.Evidence.Quote = ""
			b.addWords("특약", b.masker.Text(one.Text), one.Evidence)
		}
	}
}

// placesIn returns what the ledgers and the reported sales call this building and its neighbours.
func placesIn(facts property.Facts) (places []string) {
	for _, l := range readers.All[*ledger.Ledger](facts.Readings) {
		places = append(places, l.Address, l.Name)
	}
	for _, lease := range readers.All[*contract.Contract](facts.Readings) {
		places = append(places, lease.Address)
	}
	if facts.Market == nil {
		return places
	}
	for _, lease := range facts.Market.Deposits {
		places = append(places, lease.Building)
	}
	if facts.Market.Estimate != nil {
		for _, sale := range facts.Market.Estimate.Comparables {
			places = append(places, sale.Building)
		}
	}
	return places
}

func (b *briefing) addHistory() {
	for i, event := range b.Report.Timeline {
		var holders []string
		for name := range strings.SplitSeq(event.Holder, ",") {
			if len(holders) < maxListed {
				holders = append(holders, b.masker.Name(name))
			}
		}
		b.brief.History = append(b.brief.History, brief.Event{
			ID: b.masker.Refer("E"+strconv.Itoa(i+1), b.printEvent(event)), What: b.Say("kind."+event.Kind, nil),
			Holder: strings.Join(holders, ", "), Live: event.Live,
		})
	}
}

// printedFigure matches a figure as the rules print one, and not the number in a placeholder.
var printedFigure = regexp.MustCompile(`₩?\b\d(?:[\d,.-]*\d)?[억만원년월일%]*(?: [A-Z][a-z]+ \d{4})?(?: \d[\d,]*[만원월일]+)*`)

// addFindings passes on the rules' wording, which comes from a catalogue and not from a document.
func (b *briefing) addFindings() {
	plain := func(text string) string { return printedFigure.ReplaceAllString(b.masker.Wording(text), "…") }
	b.brief.Findings = []brief.Finding{}
	asked := 0
	for _, finding := range b.Report.Findings {
		sent := brief.Finding{ID: finding.ID, Title: plain(finding.Title)}
		// What would come back, from a sale or a guarantor, is for the rules alone to explain.
		if asked < maxMeanings && finding.Figures.Shortfall == nil && finding.ID != "guarantee_ineligible" {
			sent.Why, asked = plain(finding.Why), asked+1
		}
		for i, event := range b.brief.History {
			at := b.Report.Timeline[i].Evidence
			if len(sent.Events) < maxListed &&
				slices.ContainsFunc(finding.Evidence, func(cited property.Evidence) bool {
					return cited.Reading == at.Reading && cited.Section == at.Section && cited.Rank == at.Rank
				}) {
				sent.Events = append(sent.Events, event.ID)
			}
		}
		b.brief.Findings = append(b.brief.Findings, sent)
	}
}

func (b *briefing) addClause(reading int, entry registry.Entry) {
	if entry.Cancelled || entry.Role == registry.RoleCancellation || strings.Contains(entry.Purpose, "명의인표시변경") {
		return
	}
	purpose := clip(b.masker.Text(entry.Purpose), maxPhraseRunes)
	text := b.masker.Text(cmp.Or(entry.LiveDetails, entry.Details))
	if entry.Role == registry.RoleUnknown || entry.Role == registry.RoleNotice || entry.Kind == registry.OtherRight {
		text = strings.TrimSpace(purpose + " " + text)
	} else if brief.Routine(text) {
		return
	}
	b.addWords(purpose, text, property.Evidence{
		Reading: reading, Section: entry.Section, Rank: entry.Rank, Page: entry.Page, Box: entry.Box,
	})
}

func (b *briefing) addWords(purpose, text string, at property.Evidence) {
	id := "c" + strconv.Itoa(len(b.clauses)+1)
	b.brief.Clauses = append(b.brief.Clauses, brief.Clause{ID: id, Purpose: purpose, Text: clip(text, maxTextRunes)})
	b.clauses[id] = at
}

// clip shortens masked text without leaving half a placeholder or half a figure.
func clip(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	head := string(runes[:limit])
	return head[:max(strings.LastIndexAny(head, " ["), 0)] + "…"
}
