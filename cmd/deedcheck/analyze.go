package main

import (
	"context"
	"log/slog"

	"github.com/deedcheck/deedcheck/internal/cli"
	"github.com/deedcheck/deedcheck/internal/market/lookup"
	"github.com/deedcheck/deedcheck/internal/metrics"
	"github.com/deedcheck/deedcheck/internal/store"
)

// analyzeCommand adds what --local needs for prices: the imported sales, and the government's services.
type analyzeCommand struct {
	cli.Command `embed:""`
	Store       storeFlags      `embed:"" group:"Without a server"`
	PublicData  publicDataFlags `embed:"" group:"Without a server"`
}

func (c *analyzeCommand) Run(ctx context.Context) error {
	if !c.Local {
		return c.Command.Run(ctx, nil)
	}
	if err := c.PublicData.validate(); err != nil {
		return err
	}
	return c.Store.withStore(ctx, store.ToWrite, func(db *store.Store) error {
		// A look-up that fails is a notice in the report, so its log would say that twice.
		quiet := slog.New(slog.DiscardHandler)
		finder := lookup.Finder{Config: c.PublicData.config(), Store: db, Metrics: metrics.New(), Log: quiet}
		return c.Command.Run(ctx, finder.Within(lookup.Services))
	})
}
