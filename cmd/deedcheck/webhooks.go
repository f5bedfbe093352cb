package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"text/tabwriter"
	"time"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/store"
)

// An organisation cannot set its own webhook, since the workers would then post to any address on their network.
type webhooksCommand struct {
	Store  storeFlags           `embed:""`
	Set    setWebhookCommand    `cmd:"" help:"Post an organisation's events to a URL, and print the secret that signs them."`
	Rotate rotateWebhookCommand `cmd:"" help:"Print a new secret. The old one signs too for a while."`
	List   listWebhooksCommand  `cmd:"" help:"List the organisations that have one."`
	Remove removeWebhookCommand `cmd:"" help:"Stop posting, and forget the deliveries."`
}

type organisationArgument struct {
	Organisation string `arg:"" help:"The ID of the organisation, or of any of its keys."`
}

func (w *webhooksCommand) change(
	ctx context.Context, of organisationArgument, work func(db *store.Store, ownerID string) error,
) error {
	err := w.Store.withKey(ctx, of.Organisation, func(db *store.Store, key account.Caller) error {
		return work(db, key.Owner.ID)
	})
	if errors.Is(err, store.ErrNotFound) {
		return errors.New("that organisation has no webhook: see deedcheck webhooks list")
	}
	return err
}

func printSecret(secret string, err error) error {
	if err == nil {
		_, err = fmt.Println(secret)
	}
	return err
}

type setWebhookCommand struct {
	Of  organisationArgument `embed:""`
	URL string               `arg:"" name:"url" help:"Where to post."`
}

func (c setWebhookCommand) Run(ctx context.Context, webhooks *webhooksCommand) error {
	if !isWebAddress(c.URL) {
		return errors.New("the URL must start with http:// or https://")
	}
	return webhooks.change(ctx, c.Of, func(db *store.Store, ownerID string) error {
		return printSecret(db.SetWebhook(ctx, ownerID, c.URL))
	})
}

type rotateWebhookCommand struct {
	Of      organisationArgument `embed:""`
	Overlap time.Duration        `default:"24h" help:"How much longer the old secret signs."`
}

func (c rotateWebhookCommand) Run(ctx context.Context, webhooks *webhooksCommand) error {
	return webhooks.change(ctx, c.Of, func(db *store.Store, ownerID string) error {
		return printSecret(db.RotateWebhook(ctx, ownerID, db.Now().Add(c.Overlap)))
	})
}

type removeWebhookCommand struct {
	Of organisationArgument `embed:""`
}

func (c removeWebhookCommand) Run(ctx context.Context, webhooks *webhooksCommand) error {
	return webhooks.change(ctx, c.Of, func(db *store.Store, ownerID string) error {
		return db.RemoveWebhook(ctx, ownerID)
	})
}

type listWebhooksCommand struct{}

func (listWebhooksCommand) Run(ctx context.Context, webhooks *webhooksCommand) error {
	return webhooks.Store.withStore(ctx, store.ToRead, func(db *store.Store) error {
		keys, err := db.Keys(ctx, "")
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ORGANISATION\tNAME\tURL")
		for _, key := range keys {
			// Only an organisation's first key has its ID, and so finds a webhook.
			if webhook, err := db.Webhook(ctx, key.Credential.ID); err == nil {
				fmt.Fprintf(table, "%s\t%q\t%s\n", key.Owner.ID, key.Owner.Name, webhook.URL)
			} else if !errors.Is(err, store.ErrNotFound) {
				return err
			}
		}
		return table.Flush()
	})
}
