package registry

import "slices"

// confirmOCR doubts each owner, amount and date that OCR read and nothing else bears out. Ranks and
// strikes need no more than the usual checks, which a misread one fails. What is unsure in the summary too is not
// borne out, since one shape may have been misread the same way twice.
func (r *reader) confirmOCR(s *summary, owners []*holding, rights []right) {
	if !s.complete {
		r.doubt(Doubt{Code: doubtOCRNoSummary}, nil)
		return
	}
	sharesListed := !slices.ContainsFunc(s.owners, func(listed summaryOwner) bool { return listed.share == nil })
	for _, h := range owners {
		sure := !h.unsure || slices.ContainsFunc(s.owners, func(listed summaryOwner) bool {
			return !listed.unsure && listed.name == squeeze(h.Name)
		})
		if h.entry.recognised && (!sure || !sharesListed && !h.joint) {
			r.doubtEntry(doubtOCRUnconfirmed, h.entry)
		}
	}
	rows := make(map[place]summaryRow, len(s.rows))
	for _, row := range s.rows {
		rows[row.place] = row
	}
	for _, right := range rights {
		e := right.entry
		if listed := rows[place{e.Section, e.Rank}].receipt; e.recognised && right.summarised() &&
			(right.ReceivedOn.IsZero() || listed.on != right.ReceivedOn || e.main.receipt.unsure && listed.unsure) {
			r.doubtEntry(doubtOCRUnconfirmed, e)
		}
		if e := right.amountFrom; e != nil && e.recognised && right.Amount != nil {
			if listed := rows[place{e.Section, e.Rank}].amount; listed.won == nil || *listed.won != *right.Amount ||
				e.main.amount.unsure && listed.unsure {
				r.doubtEntry(doubtOCRUnconfirmed, e)
			}
		}
	}
}
