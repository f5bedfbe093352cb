package assess_test

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/require"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/contract"
	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/terms"
)

const (
	man = 10_000
	eok = 10_000 * man

	bank     = "주식회사가나은행"
	trustee  = "가상신탁주식회사"
	landlord = "홍길동"
	lot      = "서울특별시 마포구 가상동 12-3"
)

var today = day("2026-09-14")

func day(text string) civil.Date {
	d, err := civil.ParseDate(text)
	if err != nil {
		panic(err)
	}
	return d
}

// deed builds a reading as the reader would give it.
type deed struct {
	registry.Reading
	// What comes with it.
	ledgers   []ledger.Ledger
	unread    []readers.Paper
	contracts []contract.Contract
	market    *market.Market
}

func newDeed(kind registry.PropertyKind, number, address string) *deed {
	d := &deed{
		Reading: registry.Reading{
			Property: registry.Property{Kind: kind, UniqueNumber: number, Address: address},
			ViewedAt: today.In(locale.Seoul).Add(9 * time.Hour),
		},
	}
	d.add(registry.Entry{
		Section: registry.OwnershipSection, Purpose: "소유권보존", Role: registry.RoleOwnership,
		ReceivedOn: day("2003-01-10"),
	})
	return d.sold("2015-03-02", landlord, 0)
}

func apartment() *deed {
	d := newDeed(registry.Unit, "1111-2003-000001", lot+" 가상아파트 제1동 제3층 제301호")
	d.Title = registry.Title{
		BuildingUse: "철근콘크리트구조 15층 공동주택(아파트)", Floor: 3, LandRight: &registry.LandRight{Kind: "소유권대지권"},
	}
	// Even at its age, this backs any price that a test types.
	d.last().Price = sum(40 * eok)
	return d
}

func villa() *deed { return usedAs("철근콘크리트구조 4층 다세대주택") }

func house() *deed {
	d := newDeed(registry.Building, "1111-2003-000002", lot)
	d.Title.BuildingUse = "벽돌조 3층 다가구주택"
	return d
}

func land() *deed { return newDeed(registry.Land, "1111-2003-000003", lot) }

// add appends an entry, giving it the next main rank and a receipt number unless it has its own.
func (d *deed) add(e registry.Entry) *deed {
	if e.Rank == "" {
		count := 1
		for _, other := range d.Entries {
			if other.Section == e.Section && !property.IsAddendum(other.Rank) {
				count++
			}
		}
		e.Rank = strconv.Itoa(count)
	}
	e.Page, e.Box, e.ReceiptNumber = 2, registry.Box{X: 0.04, Y: 0.2, Width: 0.9, Height: 0.1}, 100+len(d.Entries)
	d.Entries = append(d.Entries, e)
	return d
}

func (d *deed) last() *registry.Entry { return &d.Entries[len(d.Entries)-1] }

func (d *deed) sold(on, to string, price int64) *deed {
	d.add(registry.Entry{
		Section: registry.OwnershipSection, Purpose: "소유권이전", Role: registry.RoleOwnership,
		ReceivedOn: day(on), Cause: "매매",
		Price: sum(price), Parties: []registry.Party{{Label: "소유자", Name: to}},
	})
	d.Owners = []registry.Owner{{Name: to, Share: "1/1", Rank: d.last().Rank, Since: day(on)}}
	return d
}

// auctioned sells the home by force, which strikes every live right.
func (d *deed) auctioned(on, to string) *deed {
	d.sold(on, to, 0).last().Cause = "임의경매로 인한 매각"
	for len(d.Rights) > 0 {
		d.cancel(on)
	}
	return d
}

// entrusted passes the home to a trustee, under a trust that is live.
func (d *deed) entrusted(on string) *deed {
	d.sold(on, trustee, 0).last().Cause = "신탁"
	d.last().Purpose = "소유권이전신탁"
	d.Rights = append(d.Rights, registry.Right{
		Section: registry.OwnershipSection, Rank: d.last().Rank, Kind: registry.Trust, ReceivedOn: day(on),
		ReceiptNumber: d.last().ReceiptNumber, Holder: trustee,
	})
	return d
}

// released ends the trust with a transfer.
func (d *deed) released(on, to string) *deed {
	d.Rights = slices.DeleteFunc(d.Rights, func(r registry.Right) bool { return r.Kind == registry.Trust })
	return d.sold(on, to, 0)
}

// ownedBy takes names and shares in turn.
func (d *deed) ownedBy(namesAndShares ...string) *deed {
	first := d.Owners[0]
	d.Owners = nil
	for pair := range slices.Chunk(namesAndShares, 2) {
		d.Owners = append(d.Owners, registry.Owner{Name: pair[0], Share: pair[1], Rank: first.Rank, Since: first.Since})
	}
	return d
}

func (d *deed) right(kind registry.RightKind, on string, amount int64, edits ...func(*registry.Right)) *deed {
	section := registry.OwnershipSection
	if slices.Contains([]registry.RightKind{registry.Mortgage, registry.JeonseRight, registry.LeaseRegistration,
		registry.SurfaceRight, registry.Easement}, kind) {
		section = registry.RightsSection
	}
	d.add(registry.Entry{
		Section: section, Purpose: wording.Wording{}.KindName(kind), Role: registry.RoleRight, Kind: kind,
		ReceivedOn: day(on),
		Amount:     sum(amount),
	})
	right := registry.Right{
		Section: section, Rank: d.last().Rank, Kind: kind, Amount: sum(amount), ReceivedOn: day(on),
		ReceiptNumber: d.last().ReceiptNumber, Holder: bank,
	}
	for _, edit := range edits {
		edit(&right)
	}
	d.Rights = append(d.Rights, right)
	return d
}

func (d *deed) mortgage(on string, amount int64, edits ...func(*registry.Right)) *deed {
	return d.right(registry.Mortgage, on, amount, edits...)
}

// cancel strikes the latest live right.
func (d *deed) cancel(on string) *deed {
	right := d.Rights[len(d.Rights)-1]
	d.Rights = d.Rights[:len(d.Rights)-1]
	d.add(registry.Entry{
		Section: right.Section, Purpose: right.Rank + "번등기말소", Role: registry.RoleCancellation, ReceivedOn: day(on),
	})
	e := &d.Entries[slices.IndexFunc(d.Entries, func(e registry.Entry) bool {
		return e.Section == right.Section && e.Rank == right.Rank
	})]
	e.Cancelled, e.CancelledBy = true, d.last().Rank
	return d
}

// amend changes the sum of the latest live right, by an entry of the given rank or the next main one.
func (d *deed) amend(rank, on string, amount int64) *deed {
	right := &d.Rights[len(d.Rights)-1]
	d.add(registry.Entry{
		Section: right.Section, Rank: rank, Purpose: right.Rank + "번근저당권변경", Role: registry.RoleAmendment,
		ReceivedOn: day(on), Amount: &amount,
	})
	right.Amount, right.AmendedBy = &amount, append(right.AmendedBy, d.last().Rank)
	return d
}

func (d *deed) notice(purpose string) *deed {
	return d.add(registry.Entry{
		Section: registry.OwnershipSection, Purpose: purpose, Role: registry.RoleNotice, ReceivedOn: today,
	})
}

func (d *deed) with(edit func(*deed)) *deed {
	edit(d)
	return d
}

func (d *deed) viewed(daysAgo int) *deed {
	d.ViewedAt = d.ViewedAt.AddDate(0, 0, -daysAgo)
	return d
}

func (d *deed) doubted() *deed {
	d.Doubts = append(d.Doubts,
		registry.Doubt{Code: "missing_page", Message: "빠진 쪽이 있습니다.", MessageEn: "A page is missing."})
	return d
}

func heldBy(name string) func(*registry.Right) { return func(r *registry.Right) { r.Holder = name } }

func jointWith(text string) func(*registry.Right) {
	return func(r *registry.Right) { r.JointCollateral = text }
}

func sum(amount int64) *int64 {
	if amount == 0 {
		return nil
	}
	return &amount
}

func readings(deeds ...*deed) []registry.Reading {
	var all []registry.Reading
	for _, d := range deeds {
		all = append(all, d.Reading)
	}
	return all
}

func lease(deposit, price int64, edits ...func(*terms.Options)) terms.Options {
	given := terms.Options{Deposit: sum(deposit), Price: sum(price), AsOf: today}
	for _, edit := range edits {
		edit(&given)
	}
	return given
}

// modest is a lease that is safe on a clean apartment.
func modest(edits ...func(*terms.Options)) terms.Options { return lease(2*eok, 10*eok, edits...) }

func signedBy(name string) func(*terms.Options) {
	return func(t *terms.Options) { t.LandlordName = name }
}
func rate(r float64) func(*terms.Options) { return func(t *terms.Options) { t.AuctionRate = &r } }
func movedIn(on string) func(*terms.Options) {
	return func(t *terms.Options) { t.MoveInDate = day(on) }
}
func arrears(won int64) func(*terms.Options) { return func(t *terms.Options) { t.TaxArrears = &won } }
func seniors(won int64) func(*terms.Options) {
	return func(t *terms.Options) { t.SeniorDeposits = &won }
}
func official(won int64) func(*terms.Options) {
	return func(t *terms.Options) { t.OfficialPrice = &won }
}
func at(stage terms.Stage) func(*terms.Options)  { return func(t *terms.Options) { t.Stage = stage } }
func signer(s terms.Signer) func(*terms.Options) { return func(t *terms.Options) { t.SignedBy = s } }
func owning(e terms.Entry) func(*terms.Options)  { return func(t *terms.Options) { t.OwnEntry = e } }

// typed sets options as a caller types them, from names and values in turn.
func typed(namesAndValues ...string) func(*terms.Options) {
	return func(t *terms.Options) {
		patch := terms.Patch{}
		for pair := range slices.Chunk(namesAndValues, 2) {
			patch[pair[0]] = terms.Typed(pair[1])
		}
		var err error
		if *t, err = t.Apply(patch); err != nil {
			panic(err)
		}
	}
}

var (
	unfilled = regexp.MustCompile(`\{[\pL\w.]+\}`)
	nullList = regexp.MustCompile(
		`"(evidence|findings|doubts|rights|cancelled|timeline|clauses|notInDeed|payout|assumptions|upperBoundReasons|` +
			`changes|actions|contacts|files)":null`)
)

// requireWellWorded fails on an unknown key, an unfilled placeholder or a null in place of a list.
func requireWellWorded(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	require.NoError(t, err)
	require.Empty(t, unfilled.FindString(string(data)))
	require.Empty(t, nullList.FindString(string(data)))
	return string(data)
}

// assessed returns the Korean report, having checked the wording of both languages.
func assessed(t *testing.T, given terms.Options, deeds ...*deed) Report {
	t.Helper()
	return assessedFacts(t, given, factsOf(deeds...))
}

func factsOf(deeds ...*deed) property.Facts {
	facts := factsIn(readings(deeds...))
	for _, d := range deeds {
		facts.Readings = append(facts.Readings, readers.Of(readers.BuildingLedger, d.ledgers...)...)
		facts.Readings = append(facts.Readings, readers.Of(readers.LeaseContract, d.contracts...)...)
		facts.Readings = append(facts.Readings, readers.Of(readers.Unread, d.unread...)...)
		facts.Market = cmp.Or(facts.Market, d.market)
	}
	return facts
}

func factsIn(all []registry.Reading) property.Facts {
	return property.Facts{Readings: readers.Of(readers.Registry, all...)}
}

func assessedReadings(t *testing.T, given terms.Options, all []registry.Reading) Report {
	t.Helper()
	return assessedFacts(t, given, factsIn(all))
}

func assessedFacts(t *testing.T, given terms.Options, facts property.Facts) Report {
	t.Helper()
	given.Language = locale.English
	english := Assess(facts, given)
	requireWellWorded(t, english)
	given.Language = locale.Korean
	korean := Assess(facts, given)
	requireWellWorded(t, korean)
	require.Equal(t, korean.SafetyLevel, english.SafetyLevel)
	return korean
}

// finding returns the zero Finding if the check did not fire.
func finding(report Report, id string) Finding {
	for _, f := range report.Findings {
		if f.ID == id {
			return f
		}
	}
	return Finding{}
}
