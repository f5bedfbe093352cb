package registry

import (
	"slices"
	"strings"
)

// filing is one act of registration. Most entries are one; a transfer may come with a trust, and a
// 가등기 with the registration that completes it.
type filing struct {
	purpose string
	effect  effect
	kind    RightKind
	// struck is set when the rank is struck or, for a later filing of an entry, its own 등기목적.
	struck  bool
	receipt receipt
	fields  fields
	parties []party
	amount  sum
	// named holds the ranks that the 등기목적 names.
	named []string
}

// entry is an Entry with what is needed to work out owners and rights.
type entry struct {
	Entry
	filings []*filing
	// main is the filing that gives the entry its role.
	main    *filing
	renames []rename

	// parent is the entry that a 부기 hangs from. amendments are those that change this one, in order,
	// and targets those that this one changes.
	parent              *entry
	amendments, targets []*entry
	// aboutPart is set on a transfer of a right and on its corrections: a sum there is the part that
	// moves, and leaves the whole as it was.
	aboutPart bool
	// twin tells apart rights that share a rank, as "(2)".
	twin string
	// restoredBy is the 말소회복 that brought it back. The registrar then prints the entry again
	// under its old rank: that row is reprinted, and this one superseded.
	restoredBy                       *entry
	reprinted, superseded, duplicate bool
	// named is set when a 말소 names the entry or a filing in it, and leftUnstruck when it should
	// then have been struck and is not.
	named, leftUnstruck bool
	recognised          bool
}

// live reports whether the entry is in force. A 부기 falls with its parent.
func (e *entry) live() bool {
	if e.superseded || e.Cancelled && !e.revived() {
		return false
	}
	return e.parent == nil || e.parent.live()
}

// revived reports whether the entry is struck but in force again.
func (e *entry) revived() bool { return e.Cancelled && e.restoredBy != nil && !e.superseded }

// inForce reports whether a filing of a live entry is in force.
func (e *entry) inForce(f *filing) bool { return !f.struck || e.revived() }

func (r *reader) readSection(section Section, body *contents, table table) []*entry {
	if len(body.rows[table]) == 0 && !body.empty[table] {
		r.doubt(Doubt{Code: doubtSectionMissing, Section: section}, nil)
	}
	entries := make([]*entry, len(body.rows[table]))
	for i, row := range body.rows[table] {
		entries[i] = readEntry(section, row)
	}
	if r.tolerant && !r.Copy.CurrentOnly {
		repairStruckRanks(entries)
	}
	r.link(entries)
	r.checkRanks(entries)
	r.checkStrikes(entries)
	for _, e := range entries {
		unknown := func(f *filing) bool { return f.effect == unknownEffect && e.inForce(f) }
		if e.live() && slices.ContainsFunc(e.filings, unknown) {
			r.doubtEntry(doubtUnknownPurpose, e)
		}
	}
	return entries
}

func readEntry(section Section, row *row) *entry {
	e := &entry{
		recognised: row.recognised, Entry: Entry{Section: section, Page: row.parts[0].Page, Box: row.parts[0].Box},
	}
	if len(row.parts) > 1 {
		e.Continued = row.parts[1:]
	}
	e.Rank, e.Cancelled = readRank(row.column(rankColumn), row.recognised)
	details := row.column(detailsColumn).prose()
	e.Cause, e.Details = row.column(causeColumn).prose().s, details.s
	if live := details.live().s; live != e.Details {
		e.LiveDetails = live
	}

	var mentioned []string
	for _, cells := range joinSubRows(row.subRows) {
		mentioned = append(mentioned, e.readFilings(cells)...)
	}
	e.readTrustNotes()
	e.twin = twinMark(e.Purpose)
	e.Parties = withMentions(e.Parties, slices.Concat(mentioned, sharers(e.Purpose), sharers(e.Details)), e.Cancelled)

	e.main = e.filings[0]
	if completion := e.completion(); completion != nil {
		e.main = completion
	}
	e.Role, e.Kind, e.Amount = roles[e.main.effect], e.main.kind, e.main.amount.won
	e.ReceivedOn, e.ReceiptNumber = e.main.receipt.on, e.main.receipt.number
	e.Price = e.main.fields.sum("거래가액").won
	return e
}

// joinSubRows folds each sub-row that has no 등기목적, such as a 전산이기 note, into the one above.
func joinSubRows(subRows [][]cell) [][]cell {
	joined := subRows[:1:1]
	for _, cells := range subRows[1:] {
		if len(cells[purposeColumn]) > 0 {
			joined = append(joined, cells)
			continue
		}
		last := joined[len(joined)-1]
		for i := range last {
			last[i] = append(last[i], cells[i]...)
		}
	}
	return joined
}

// readFilings reads one sub-row, and returns the names that it mentions in passing.
func (e *entry) readFilings(cells []cell) (mentioned []string) {
	purpose := cells[purposeColumn].squeezed()
	if e.recognised {
		purpose = repairPurpose(purpose)
	}
	e.Purpose += purpose.s
	all := readFields(cells[detailsColumn], e.recognised)
	f := filing{receipt: readReceipt(cells[receiptColumn]), fields: all, parties: readParties(all), amount: all.debt()}
	for _, p := range f.parties {
		e.Parties = append(e.Parties, p.Party)
	}
	mentioned, renames := readParticulars(all)
	for _, change := range renames {
		e.renames, mentioned = append(e.renames, change), append(mentioned, change.to)
	}

	for _, part := range splitPurpose(purpose, slices.ContainsFunc(f.parties, isOwner)) {
		e.addFiling(f, part)
	}
	return mentioned
}

func isOwner(p party) bool { return slices.Contains(ownerLabels, p.Label) }

func (e *entry) addFiling(f filing, purpose text) {
	f.purpose, f.struck = purpose.s, e.Cancelled
	if len(e.filings) > 0 {
		f.struck = f.struck || purpose.struck()
		if f.receipt.on.IsZero() {
			f.receipt = e.filings[0].receipt
		}
	}
	f.effect, f.kind = classify(f.purpose, e.Section, e.Rank)
	if f.purpose == "" {
		f.effect = classifyNote(squeeze(e.Details), e.Rank)
	}
	// 2번가등기에기한소유권이전 reads like the transfer of a claim, but gives an owner.
	if f.effect == amends && e.Section == OwnershipSection && parentRank(e.Rank) == "" &&
		strings.HasSuffix(f.purpose, "이전") && slices.ContainsFunc(f.parties, isOwner) {
		f.effect = transfers
	}
	if strings.Contains(f.purpose, "번") {
		f.named = namedRanks(f.purpose, e.Section)
	}
	e.filings = append(e.filings, &f)
}

// readTrustNotes adds the trust, or the end of one, that older transfers record only in their last column.
func (e *entry) readTrustNotes() {
	first := e.filings[0]
	if first.effect != transfers ||
		slices.ContainsFunc(e.filings[1:], func(f *filing) bool { return strings.Contains(f.purpose, "신탁") }) {
		return
	}
	for _, f := range first.fields {
		switch f.label {
		case "신탁원부":
			e.filings = append(e.filings, &filing{
				purpose: "신탁", effect: burdens, kind: Trust, struck: e.Cancelled || f.value.prose().struck(),
				receipt: first.receipt,
			})
			return
		case "":
			if note := f.value.squeezed(); contains(note.s, "신탁등기말소", "신탁말소") {
				// What follows may name the ranks that were copied, which are not cancelled.
				note = note.slice(0, strings.LastIndex(note.s, "말소")+len("말소"))
				e.filings = append(e.filings, &filing{
					purpose: note.s, effect: cancels, struck: note.struck(), named: namedRanks(note.s, e.Section),
				})
			}
		}
	}
}

// completion returns the 본등기 that has completed a 가등기, or nil. The 가등기 stays unstruck, but is spent.
func (e *entry) completion() *filing {
	if e.filings[0].kind != ProvisionalRegistration {
		return nil
	}
	for _, f := range e.filings[1:] {
		if (!f.struck || e.Cancelled) && (f.effect == transfers || f.effect == burdens && f.kind != Trust) {
			return f
		}
	}
	return nil
}
