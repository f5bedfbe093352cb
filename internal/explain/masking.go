package explain

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/explain/brief"
	"github.com/deedcheck/deedcheck/internal/explain/mask"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// These bound what one part of a brief may cost, whatever a document holds.
const (
	maxListed      = 8   // owners, parties of an entry, entries of a finding
	maxTextRunes   = 600 // an entry's free text
	maxPhraseRunes = 120 // its purpose or cause
)

// place identifies an entry among the readings of a case.
type place struct {
	reading int
	section registry.Section
	rank    string
}

func placeOf(at assess.Evidence) place { return place{at.Reading, at.Section, at.Rank} }

// maskedCase is a case as a model sees it, with the way back. The same case always gives the same one.
type maskedCase struct {
	brief  brief.Brief
	masker *mask.Masker
	ids    map[place]string
	// rows holds where each entry of the brief is printed, by ID.
	rows map[string]assess.Evidence
}

// maskCase copies field by field, so that what is added to a reading or a report later is not sent
// until someone decides that it may be.
func maskCase(c Case) maskedCase {
	m := maskedCase{
		masker: mask.New(c.Facts.Registries, c.Terms.LandlordName), ids: map[place]string{},
		rows: map[string]assess.Evidence{},
	}
	m.brief = brief.Brief{
		Language: cmp.Or(c.Terms.Language, locale.Korean), Verdict: c.Report.SafetyLevel,
		Today: c.Terms.AsOf, CopyDate: c.Report.CopyDate, Home: c.Report.Home.Kind,
		Region: mask.Region(c.Report.Home.Address),
		Owners: m.owners(c.Facts.Registries), Lease: m.lease(c), Payout: payout(c.Report.Deposit),
		Totals: totals(c.Report.Rights),
	}
	for _, doubt := range c.Report.Doubts {
		if !slices.Contains(m.brief.Doubts, doubt.Code) {
			m.brief.Doubts = append(m.brief.Doubts, doubt.Code)
		}
	}
	for i, reading := range c.Facts.Registries {
		m.addEntries(i, reading, len(c.Facts.Registries) > 1)
	}
	m.addTrustEnds(c.Report.Timeline)
	for _, finding := range c.Report.Findings {
		m.brief.Findings = append(m.brief.Findings, m.finding(finding))
	}
	return m
}

func (m *maskedCase) addTrustEnds(timeline []assess.Event) {
	for _, event := range timeline {
		if event.Kind != string(registry.Trust) {
			continue
		}
		id := m.ids[placeOf(event.Evidence)]
		if n := slices.IndexFunc(m.brief.Entries, func(e brief.Entry) bool { return e.ID == id }); n >= 0 {
			m.brief.Entries[n].TrustEndedOn = event.EndedOn
		}
	}
}

func (m *maskedCase) owners(readings []registry.Reading) []brief.Owner {
	owners := []brief.Owner{}
	for _, reading := range readings {
		for _, owner := range reading.Owners {
			masked := brief.Owner{Name: m.masker.Name(owner.Name), Share: fraction.FindString(owner.Share)}
			if len(owners) < maxListed && !slices.Contains(owners, masked) {
				owners = append(owners, masked)
			}
		}
	}
	return owners
}

var (
	fraction = regexp.MustCompile(`^\d{1,12}/\d{1,12}$`)
	rank     = regexp.MustCompile(`^\d{1,4}(?:-\d{1,3})*$`)
)

func (m *maskedCase) names(list string) []string {
	var names []string
	for _, name := range strings.Split(list, ",") {
		if masked := m.masker.Name(name); masked != "" && len(names) < maxListed {
			names = append(names, masked)
		}
	}
	return names
}

func (m *maskedCase) lease(c Case) brief.Lease {
	lease := brief.Lease{
		Landlord: m.names(c.Terms.LandlordName), MoveIn: c.Terms.MoveInDate, Deposit: c.Terms.Deposit,
		Stage: c.Report.Stage, Price: c.Terms.Price,
		OfficialPrice: c.Terms.OfficialPrice, SeniorDeposits: c.Terms.SeniorDeposits, TaxArrears: c.Terms.TaxArrears,
	}
	if c.Terms.LeaseType == terms.Jeonse || c.Terms.LeaseType == terms.MonthlyRent {
		lease.Type = c.Terms.LeaseType
	}
	if c.Report.Deposit != nil {
		lease.Deposit, lease.Price = &c.Report.Deposit.Amount, &c.Report.Deposit.Price
	}
	return lease
}

// payout gives estimates as the report's texts round them, since a model must copy its figures.
func payout(deposit *assess.Deposit) *brief.Payout {
	if deposit == nil {
		return nil
	}
	out := &brief.Payout{
		SeniorClaims: deposit.SeniorClaims, DebtPercent: deposit.DebtPercent,
		AuctionPercent: locale.Percentage(deposit.AuctionRate), SalePrice: won.Down(deposit.SalePrice),
		RecoveryIsBestCase: deposit.UpperBound, SmallDepositPaid: won.Down(deposit.SmallDeposit.Paid),
		BreakEvenPrice: won.Up(deposit.BreakEvenPrice), ProtectedFrom: deposit.Protection.From,
	}
	out.Recovery, out.Shortfall = won.Split(deposit.Amount, deposit.ExpectedRecovery)
	if !deposit.NoSafeAmount {
		out.MaxSafeDeposit = won.Down(deposit.LargestSafe())
	}
	for _, scenario := range deposit.Scenarios {
		recovery, shortfall := won.Split(deposit.Amount, scenario.ExpectedRecovery)
		out.Scenarios = append(out.Scenarios,
			brief.Scenario{Percent: locale.Percentage(scenario.PriceDrop), Recovery: recovery, Shortfall: shortfall})
	}
	return out
}

// totals counts and adds up the live rights of each kind, in order of first appearance.
func totals(rights []assess.LiveRight) []brief.Total {
	totals := []brief.Total{}
	unknown := map[registry.RightKind]bool{}
	for _, right := range rights {
		i := slices.IndexFunc(totals, func(total brief.Total) bool { return total.Kind == right.Kind })
		if i < 0 {
			i, totals = len(totals), append(totals, brief.Total{Kind: right.Kind})
		}
		totals[i].Count++
		if right.Amount == nil || unknown[right.Kind] {
			totals[i].Amount, unknown[right.Kind] = 0, true
		} else {
			totals[i].Amount += *right.Amount
		}
	}
	return totals
}

// finding passes on the rules' wording, which comes from a catalogue and not from the document.
func (m *maskedCase) finding(finding assess.Finding) brief.Finding {
	masked := brief.Finding{
		ID: finding.ID, Level: finding.Level,
		Title: m.masker.Wording(finding.Title), Why: m.masker.Wording(finding.Why),
		Action: m.masker.Wording(finding.Action),
	}
	for _, at := range finding.Evidence {
		if id := m.ids[placeOf(at)]; id != "" && len(masked.Entries) < maxListed {
			masked.Entries = append(masked.Entries, id)
		}
	}
	return masked
}

func (m *maskedCase) addEntries(index int, reading registry.Reading, several bool) {
	rows, rights := map[place]registry.Entry{}, map[place]registry.Right{}
	for _, entry := range reading.Entries {
		rows[place{index, entry.Section, entry.Rank}] = entry
	}
	for _, right := range reading.Rights {
		rights[place{index, right.Section, right.Rank}] = right
	}
	for _, entry := range reading.Entries {
		at := place{index, entry.Section, entry.Rank}
		masked := m.entry(entry)
		masked.ID = "e" + strconv.Itoa(len(m.brief.Entries)+1)
		masked.Land = several && reading.Property.Kind == registry.Land
		if entry.CancelledBy != "" {
			masked.CancelledOn = rows[place{index, entry.Section, entry.CancelledBy}].ReceivedOn
		}
		if right, live := rights[at]; live {
			// A trust shares its row with the transfer to the trustee.
			masked.Kind, masked.Amount, masked.Holder = right.Kind, right.Amount,
				strings.Join(m.names(right.Holder), ", ")
			masked.MovedIn, masked.FixedDate = right.MovedInOn, right.FixedDateOn
			if entry.Amount != nil && (right.Amount == nil || *entry.Amount != *right.Amount) {
				masked.FirstAmount = entry.Amount
			}
		}
		m.brief.Entries = append(m.brief.Entries, masked)
		m.ids[at] = masked.ID
		m.rows[masked.ID] = assess.Evidence{
			Reading: index, Section: entry.Section, Rank: entry.Rank, Page: entry.Page, Box: entry.Box,
			Quote: entry.Purpose,
		}
	}
}

func (m *maskedCase) entry(entry registry.Entry) brief.Entry {
	masked := brief.Entry{
		Section: entry.Section, Rank: rank.FindString(entry.Rank), Role: entry.Role, Kind: entry.Kind,
		Cancelled: entry.Cancelled,
		Date:      entry.ReceivedOn, Amount: entry.Amount, Price: entry.Price,
		Purpose: clip(m.masker.Text(entry.Purpose), maxPhraseRunes),
		Cause:   clip(m.masker.Text(entry.Cause), maxPhraseRunes),
	}
	for _, party := range entry.Parties {
		if (entry.Cancelled || !party.Struck) && len(masked.Parties) < maxListed {
			masked.Parties = append(masked.Parties,
				strings.TrimSpace(m.masker.Text(party.Label)+" "+m.masker.Name(party.Name)))
		}
	}
	if entry.Cancelled || entry.Role == registry.RoleCancellation {
		return masked
	}
	text := m.masker.Text(cmp.Or(entry.LiveDetails, entry.Details))
	if entry.Role == registry.RoleUnknown || entry.Role == registry.RoleNotice || entry.Kind == registry.OtherRight {
		masked.Text = clip(strings.TrimSpace(masked.Purpose+" "+text), maxTextRunes)
	} else if !brief.Routine(text) {
		masked.Text = clip(text, maxTextRunes)
	}
	return masked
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
