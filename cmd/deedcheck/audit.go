package main

import (
	"context"
	"encoding/json"
	"os"
	"time"

	"github.com/deedcheck/deedcheck/internal/store"
)

type auditCommand struct {
	Job   string        `arg:"" optional:"" help:"A job's ID. Default: all jobs."`
	Since time.Duration `default:"720h" help:"How far back to look."`
	Store storeFlags    `embed:""`
}

func (c auditCommand) Run(ctx context.Context) error {
	return c.Store.withStore(ctx, store.ToRead, func(db *store.Store) error {
		records, err := db.AuditTrail(ctx, c.Job, time.Now().Add(-c.Since))
		out := json.NewEncoder(os.Stdout)
		for i := 0; i < len(records) && err == nil; i++ {
			err = out.Encode(records[i])
		}
		return err
	})
}
