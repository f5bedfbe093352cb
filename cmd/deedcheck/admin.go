package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"text/tabwriter"
	"time"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
)

func (f storeFlags) withStore(ctx context.Context, work func(*store.Store) error) error {
	db, err := f.openStore(ctx, slog.Default())
	if err != nil {
		return err
	}
	return errors.Join(work(db), db.Close())
}

type keysCommand struct {
	Store  storeFlags       `embed:""`
	Create createKeyCommand `cmd:"" help:"Make a key and print it, once."`
	List   listKeysCommand  `cmd:"" help:"List the keys and today's use."`
	Revoke revokeKeyCommand `cmd:"" help:"Stop a key from working."`
}

type createKeyCommand struct {
	Name string `arg:"" help:"Whose key it is."`
	// DEEDCHECK_DAILY_QUOTA is the anonymous callers' quota, which a key must not inherit by accident.
	DailyQuota uint32 `env:"DEEDCHECK_KEY_DAILY_QUOTA" default:"0" help:"Analyses a day. 0 is unlimited."`
}

func (c createKeyCommand) Run(ctx context.Context, keys *keysCommand) error {
	return keys.Store.withStore(ctx, func(db *store.Store) error {
		key, secret, err := db.CreateKey(ctx, c.Name, int(c.DailyQuota))
		if err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "Made key %s. Its secret cannot be shown again:\n", key.Credential.Name())
		_, err = fmt.Println(secret)
		return err
	})
}

type listKeysCommand struct{}

func (listKeysCommand) Run(ctx context.Context, keys *keysCommand) error {
	return keys.Store.withStore(ctx, func(db *store.Store) error {
		all, err := db.Keys(ctx)
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ID\tCREATED\tSTATE\tDAILY QUOTA\tUSED TODAY\tNAME")
		for _, key := range all {
			used, err := db.QuotaUsed(ctx, key.Owner.ID)
			if err != nil {
				return err
			}
			state, quota := "active", "unlimited"
			if key.Credential.Revoked {
				state = "revoked"
			}
			if key.Owner.DailyQuota > 0 {
				quota = fmt.Sprint(key.Owner.DailyQuota)
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%d\t%q\n",
				key.Credential.Name(), job.Day(key.Credential.CreatedAt), state, quota, used, key.Owner.Name)
		}
		return table.Flush()
	})
}

type revokeKeyCommand struct {
	ID string `arg:"" help:"The key's ID, as listed."`
}

func (c revokeKeyCommand) Run(ctx context.Context, keys *keysCommand) error {
	return keys.Store.withStore(ctx, func(db *store.Store) error {
		err := db.Revoke(ctx, account.Key.ID(c.ID))
		if errors.Is(err, store.ErrNotFound) {
			return errors.New("no key has that ID: see deedcheck keys list")
		}
		return err
	})
}

type auditCommand struct {
	Job   string        `arg:"" optional:"" help:"A job's ID. Default: all jobs."`
	Since time.Duration `default:"720h" help:"How far back to look."`
	Store storeFlags    `embed:""`
}

func (c auditCommand) Run(ctx context.Context) error {
	return c.Store.withStore(ctx, func(db *store.Store) error {
		records, err := db.AuditTrail(ctx, c.Job, time.Now().Add(-c.Since))
		out := json.NewEncoder(os.Stdout)
		for i := 0; i < len(records) && err == nil; i++ {
			err = out.Encode(records[i])
		}
		return err
	})
}
