package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

type keysCommand struct {
	Store   storeFlags        `embed:""`
	Create  createKeyCommand  `cmd:"" help:"Make an organisation with one key, and print that, once."`
	Add     addKeyCommand     `cmd:"" help:"Give an organisation another key."`
	Replace replaceKeyCommand `cmd:"" help:"Make a key in place of one, which works a while longer."`
	List    listKeysCommand   `cmd:"" help:"List the keys and today's use."`
	Revoke  revokeKeyCommand  `cmd:"" help:"Stop a key from working."`
}

// withKey opens the store and loads a key. Its ID may be as listed, or as the audit trail has it.
func (f storeFlags) withKey(ctx context.Context, id string, work func(*store.Store, account.Caller) error) error {
	return f.withStore(ctx, store.ToWrite, func(db *store.Store) error {
		key, err := db.Key(ctx, account.Key.ID(strings.TrimPrefix(id, account.Key.ID(""))))
		if errors.Is(err, store.ErrNotFound) {
			return errors.New("no key has that ID: see deedcheck keys list")
		} else if err != nil {
			return err
		}
		return work(db, key)
	})
}

type limitFlags struct {
	ReadOnly bool   `env:"DEEDCHECK_KEY_READ_ONLY" help:"It can read the organisation's jobs, and start, change or delete none."`
	Expires  string `env:"DEEDCHECK_KEY_EXPIRES" placeholder:"WHEN" help:"Its last day in Seoul, or how long it lasts, such as 2027-06-30 or 2160h. Default: never."`
}

func (f limitFlags) limits(now time.Time) (account.Limits, error) {
	limits := account.Limits{ReadOnly: f.ReadOnly}
	if f.Expires == "" {
		return limits, nil
	}
	if life, err := time.ParseDuration(f.Expires); err == nil {
		limits.ExpiresAt = now.Add(life)
	} else if day, err := terms.ParseDate("expires", terms.Typed(f.Expires)); err == nil {
		limits.ExpiresAt = day.AddDays(1).In(locale.Seoul)
	}
	if !limits.ExpiresAt.After(now) {
		return limits, errors.New("--expires must be a day to come or a length of time, such as 2027-06-30 or 2160h")
	}
	return limits, nil
}

func showSecret(key account.Credential, secret string, err error) error {
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Made key %s. Its secret cannot be shown again:\n", key.Name())
	_, err = fmt.Println(secret)
	return err
}

type createKeyCommand struct {
	Name string `arg:"" help:"The organisation's name."`
	// DEEDCHECK_DAILY_QUOTA is the anonymous callers' quota, which a key must not inherit by accident.
	DailyQuota uint32     `env:"DEEDCHECK_KEY_DAILY_QUOTA" default:"0" help:"Analyses a day, for all of its keys together. 0 is unlimited."`
	Limits     limitFlags `embed:""`
}

func (c createKeyCommand) Run(ctx context.Context, keys *keysCommand) error {
	limits, err := c.Limits.limits(time.Now())
	if err != nil {
		return err
	}
	return keys.Store.withStore(ctx, store.ToWrite, func(db *store.Store) error {
		holder, secret, err := db.CreateKey(ctx, c.Name, int(c.DailyQuota), limits)
		return showSecret(holder.Credential, secret, err)
	})
}

type addKeyCommand struct {
	Organisation string     `arg:"" help:"The ID of the organisation, or of any of its keys."`
	Limits       limitFlags `embed:""`
}

func (c addKeyCommand) Run(ctx context.Context, keys *keysCommand) error {
	limits, err := c.Limits.limits(time.Now())
	if err != nil {
		return err
	}
	return keys.Store.withKey(ctx, c.Organisation, func(db *store.Store, holder account.Caller) error {
		return showSecret(db.AddKey(ctx, holder.Owner.ID, limits))
	})
}

type replaceKeyCommand struct {
	ID      string        `arg:"" help:"The old key's ID, as listed. If it is read-only, so is the new one."`
	Overlap time.Duration `default:"24h" help:"How much longer the old key works."`
	Limits  limitFlags    `embed:""`
}

func (c replaceKeyCommand) Run(ctx context.Context, keys *keysCommand) error {
	limits, err := c.Limits.limits(time.Now())
	if err != nil {
		return err
	}
	return keys.Store.withKey(ctx, c.ID, func(db *store.Store, old account.Caller) error {
		limits.ReadOnly = limits.ReadOnly || old.Credential.ReadOnly
		return showSecret(db.ReplaceKey(ctx, old, db.Now().Add(c.Overlap), limits))
	})
}

type listKeysCommand struct {
	Long bool `help:"Also show each key's organisation, access and expiry."`
}

func (c listKeysCommand) Run(ctx context.Context, keys *keysCommand) error {
	return keys.Store.withStore(ctx, store.ToRead, func(db *store.Store) error {
		all, err := db.Keys(ctx, "")
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		row := func(cells ...string) {
			if !c.Long {
				cells = slices.Delete(cells, 5, 8)
			}
			fmt.Fprintln(table, strings.Join(cells, "\t"))
		}
		row("ID", "CREATED", "STATE", "DAILY QUOTA", "USED TODAY", "ORGANISATION", "ACCESS", "EXPIRES", "NAME")
		for _, holder := range all {
			key, owner := holder.Credential, holder.Owner
			used, err := db.QuotaUsed(ctx, owner.ID)
			if err != nil {
				return err
			}
			quota, access, expires := "unlimited", "full", "never"
			if owner.DailyQuota > 0 {
				quota = fmt.Sprint(owner.DailyQuota)
			}
			if key.ReadOnly {
				access = "read-only"
			}
			if !key.ExpiresAt.IsZero() {
				expires = key.ExpiresAt.In(locale.Seoul).Format(time.RFC3339)
			}
			row(key.Name(), locale.Day(key.CreatedAt).String(), string(key.State(db.Now())), quota, fmt.Sprint(used),
				owner.ID, access, expires, strconv.Quote(owner.Name))
		}
		return table.Flush()
	})
}

type revokeKeyCommand struct {
	ID string `arg:"" help:"The key's ID, as listed."`
}

func (c revokeKeyCommand) Run(ctx context.Context, keys *keysCommand) error {
	return keys.Store.withKey(ctx, c.ID, func(db *store.Store, key account.Caller) error {
		return db.Revoke(ctx, key.Credential.ID)
	})
}
