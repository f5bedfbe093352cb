package registry

import "slices"

// confirmOCR doubts each owner, amount and date that OCR read and nothing else bears out. Ranks and
// strikes need no more than the usual checks, which a misread one fails. A character that OCR was
// unsure of is not confirmed even by the summary, where the same shape may be misread the same way.
func (r *reader) confirmOCR(s *summary, owners []*holding, rights []right) {
	if !s.complete {
		r.doubt(Doubt{Code: doubtOCRNoSummary}, nil)
		return
	}
	sharesListed := !slices.ContainsFunc(s.owners, func(listed summaryOwner) bool { return listed.share == nil })
	for _, h := range owners {
		if h.entry.recognised && (h.unsure || !sharesListed && !h.joint) {
			r.doubtEntry(doubtOCRUnconfirmed, h.entry)
		}
	}
	rows := make(map[place]summaryRow, len(s.rows))
	for _, row := range s.rows {
		rows[row.place] = row
	}
	for _, right := range rights {
		e := right.entry
		if e.recognised && right.summarised() && (right.ReceivedOn.IsZero() || e.main.receipt.unsure ||
			rows[place{e.Section, e.Rank}].receipt.on != right.ReceivedOn) {
			r.doubtEntry(doubtOCRUnconfirmed, e)
		}
		if e := right.amountFrom; e != nil && e.recognised && right.Amount != nil {
			if listed := rows[place{e.Section, e.Rank}].amount.won; listed == nil || *listed != *right.Amount ||
				e.main.amount.unsure {
				r.doubtEntry(doubtOCRUnconfirmed, e)
			}
		}
	}
}
