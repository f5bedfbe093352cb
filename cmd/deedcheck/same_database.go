package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/serviceerror"

	"github.com/deedcheck/deedcheck/internal/runs"
)

// A worker on another database than the gateways' would take their jobs, find none of them, and fail them all.

// databaseIDs returns this process's, and the one that a gateway has noted in the namespace, if any.
func (f jobFlags) databaseIDs(ctx context.Context, s *services) (own, noted string, err error) {
	if own, err = s.store.Secret(ctx, "database"); err == nil {
		noted, err = runs.DatabaseOf(ctx, s.temporal, f.Temporal.TemporalNamespace)
	}
	return own, noted, err
}

// noteDatabase is for a gateway, whose database is by definition the one that new jobs are in.
func (f jobFlags) noteDatabase(ctx context.Context, s *services) error {
	own, noted, err := f.databaseIDs(ctx, s)
	if err == nil && noted != own {
		if noted != "" {
			s.log.Error("the last gateway in this Temporal namespace had another database; any still running there " +
				"and this one will fail each other's jobs")
		}
		err = runs.NoteDatabase(ctx, s.temporal, f.Temporal.TemporalNamespace, own)
	}
	if isDenied(err) {
		s.log.Warn("not allowed to update the namespace, so a worker on the wrong database cannot tell")
		return nil
	}
	return err
}

// checkDatabase is for a worker. It reports false if no gateway has noted its database yet.
func (f jobFlags) checkDatabase(ctx context.Context, s *services) (known bool, err error) {
	own, noted, err := f.databaseIDs(ctx, s)
	if noted != "" && noted != own {
		return true, fmt.Errorf("this is not the database of the gateway that last started in Temporal namespace %s: "+
			"give the worker that gateway's --data or --database-url", f.Temporal.TemporalNamespace)
	}
	return err == nil && noted != "", nil
}

// awaitGateway returns checkDatabase's error for a worker that started first, or nil once ctx ends.
func (f jobFlags) awaitGateway(ctx context.Context, s *services, known bool) (err error) {
	for err == nil {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(5 * time.Second):
			if !known {
				known, err = f.checkDatabase(ctx, s)
			}
		}
	}
	return err
}

func isDenied(err error) bool {
	_, denied := errors.AsType[*serviceerror.PermissionDenied](err)
	return denied
}
