package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/store/keyring"
)

type encryptionCommand struct {
	Store  storeFlags    `embed:""`
	NewKey newKeyCommand `cmd:"" help:"Add the key to encrypt with from the next start, making the file if there is none."`
	Apply  applyCommand  `cmd:"" help:"Encrypt all that is stored under the newest key. The service may be running."`
	Retire retireCommand `cmd:"" help:"After apply, take the older keys out of use."`
}

func (c *encryptionCommand) Validate() error {
	if c.Store.EncryptionKeys == "" {
		return errors.New("name the file of keys with --encryption-keys")
	}
	return nil
}

type newKeyCommand struct{}

func (newKeyCommand) Run(c *encryptionCommand) error {
	id, err := keyring.AddKey(c.Store.EncryptionKeys)
	if err != nil {
		return fmt.Errorf("--encryption-keys: %w", err)
	}
	_, err = fmt.Printf("Added key %d to %s. Keep a copy apart from the backups: nothing can be read without it.\n"+
		"Restart every gateway and worker with the file, then run: deedcheck encryption apply\n",
		id, c.Store.EncryptionKeys)
	return err
}

type applyCommand struct{}

func (applyCommand) Run(ctx context.Context, c *encryptionCommand) error {
	return c.Store.withStore(ctx, store.ToWrite, func(db *store.Store) error {
		if err := db.AdoptKey(ctx); err != nil {
			return err
		}
		rows, err := db.Encrypt(ctx)
		fmt.Printf("Encrypted %d rows.\n", rows)
		return err
	})
}

type retireCommand struct{}

func (retireCommand) Run(ctx context.Context, c *encryptionCommand) error {
	return c.Store.withStore(ctx, store.ToWrite, func(db *store.Store) error {
		if err := db.AdoptKey(ctx); err != nil {
			return err
		}
		if rows, err := db.Encrypt(ctx); err != nil {
			return err
		} else if rows > 0 {
			return fmt.Errorf("%d rows were not under the newest key, and now are: make sure that every gateway and "+
				"worker has been restarted with it, and run this again", rows)
		}
		keys, err := keyring.Load(c.Store.EncryptionKeys)
		if err != nil {
			return err
		}
		if err := db.ForgetOldKeys(ctx); err != nil || len(keys.IDs()) == 1 {
			return err
		}
		kept, err := keys.Retire()
		if err == nil {
			fmt.Printf("Only key %d is in use. Older backups need the keys in %s: move that file away.\n",
				keys.Newest(), kept)
		}
		return err
	})
}
