package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/deedcheck/deedcheck/internal/store"
)

type retentionCommand struct {
	// These take no variables, so that a look under a service's environment changes nothing.
	FileRetention   time.Duration `env:"-" placeholder:"TIME" help:"How long uploaded files are kept."`
	ReportRetention time.Duration `env:"-" placeholder:"TIME" help:"How long jobs, readings and reports are kept."`
	LeaseRetention  time.Duration `env:"-" placeholder:"TIME" help:"How long a lease is kept after its end."`
	AuditRetention  time.Duration `env:"-" placeholder:"TIME" help:"How long audit records are kept."`
	TrustClock      bool          `env:"-" help:"Catch up at once after a long shutdown."`
	Store           storeFlags    `embed:""`
}

func (c retentionCommand) Run(ctx context.Context) error {
	asked := store.Retention{
		Files: c.FileRetention, Reports: c.ReportRetention, Audit: c.AuditRetention, Leases: c.LeaseRetention,
	}
	purpose := store.ToRead
	if c.TrustClock || asked != (store.Retention{}) {
		purpose = store.ToWrite
	}
	return c.Store.withStore(ctx, purpose, func(db *store.Store) error {
		keep, err := db.Retention(ctx)
		if errors.Is(err, store.ErrNotFound) {
			return errors.New("no retention is stored yet: the first deedcheck serve stores that of its flags")
		}
		for name, period := range asked.ByName() {
			if *period != 0 && *period < time.Millisecond {
				return fmt.Errorf("--%s must be more than zero", name)
			} else if *period != 0 {
				*keep.ByName()[name] = *period
			}
		}
		if err == nil && purpose == store.ToWrite {
			err = db.SetRetention(ctx, keep, true)
		}
		if err == nil && c.TrustClock {
			err = db.TrustClock(ctx)
		}
		if err == nil {
			_, err = fmt.Println("Gateways and workers must start with:", flagsOf(keep, store.Retention{}))
		}
		return err
	})
}

// flagsOf writes the periods of one retention that differ from another's.
func flagsOf(keep, other store.Retention) string {
	var flags []string
	for _, name := range slices.Sorted(maps.Keys(keep.ByName())) {
		if period := *keep.ByName()[name]; period.Milliseconds() != other.ByName()[name].Milliseconds() {
			flags = append(flags, "--"+name+" "+strings.Replace(period.String(), "h0m0s", "h", 1))
		}
	}
	return strings.Join(flags, " ")
}

// checkRetention refuses flags that differ from what is stored, since a gateway promises what a worker erases.
func (f jobFlags) checkRetention(ctx context.Context, db *store.Store) error {
	stored, err := db.Retention(ctx)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if own := flagsOf(f.retention(), stored); err == nil && own != "" {
		return fmt.Errorf("the database has another retention: start with %s, or change it for every process with: "+
			"deedcheck retention %s", flagsOf(stored, f.retention()), own)
	}
	return err
}
