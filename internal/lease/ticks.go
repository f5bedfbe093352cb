package lease

import (
	"encoding/json"
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/terms"
)

// tick takes a list of steps as the API shows them, of which it reads id and done.
func (l *Lease) tick(typed terms.Typed) error {
	var ticks []struct {
		ID   string `json:"id"`
		Done *bool  `json:"done"`
	}
	if typed != "" && json.Unmarshal([]byte(typed), &ticks) != nil {
		return invalid("steps", "steps", nil)
	}
	steps := l.Steps(l.Language)
	for _, tick := range ticks {
		i := slices.IndexFunc(steps, func(s Step) bool { return s.ID == tick.ID })
		if i < 0 || tick.Done == nil {
			return invalid("steps", "steps", nil)
		}
		l.setTick(steps[i], *tick.Done)
	}
	return nil
}

func (l *Lease) setTick(s Step, done bool) {
	if l.Ticks == nil {
		l.Ticks = map[string]bool{}
	}
	// Taking a tick back must not keep a later copy from making it.
	if l.Ticks[s.name] = done; !done && l.Copied[s.name].IsZero() {
		delete(l.Ticks, s.name)
	}
}

func (l *Lease) done(s Step) bool {
	if done, said := l.Ticks[s.name]; said {
		return done
	}
	return !l.Copied[s.name].IsZero()
}

// earlyCopyDays is how long before a six-monthly check a copy counts for it.
const earlyCopyDays = 14

// TickCopies ticks off the steps that copies issued on those days fulfil, and no others. A tick stays when its step
// moves earlier, or is corrected by a day. Put off further, the step needs another copy.
func (l *Lease) TickCopies(issued []civil.Date) {
	copied := map[string]civil.Date{}
	for _, s := range l.allSteps() {
		from := s.Due
		if s.kind == "periodic_copy" {
			from = from.AddDays(-earlyCopyDays)
		}
		for _, day := range issued {
			stays := day == l.Copied[s.name] && !day.Before(from.AddDays(-1))
			if s.NeedsCopy && (stays || !day.Before(from) && !day.After(s.Until)) {
				copied[s.name] = day
			}
		}
	}
	l.Copied = copied
}

// Upgrade takes over the ticks of format version 2, each of which named its step and that step's day.
func (l *Lease) Upgrade() {
	for _, s := range l.allSteps() {
		dated := "@" + s.Due.String()
		if slices.Contains(l.DatedTicks, s.ID+dated) || slices.Contains(l.DatedTicks, s.kind+dated) {
			l.setTick(s, true)
		}
	}
	l.DatedTicks = nil
}
