package main

import (
	"context"
	"fmt"

	"github.com/deedcheck/deedcheck/server"
)

type workerCommand struct {
	Probes probeFlags `embed:""`
	Jobs   jobFlags   `embed:""`
}

func (c workerCommand) Run(ctx context.Context) error {
	if c.Jobs.Temporal.TemporalAddress == "" {
		// This is where a serve on the same machine has its embedded one.
		c.Jobs.Temporal.TemporalAddress = "127.0.0.1:7233"
	}
	s, err := c.Jobs.open(ctx)
	if err != nil {
		return err
	}
	defer s.store.Close()
	if err := c.Jobs.connect(ctx, s); err != nil {
		return err
	}
	defer s.temporal.Close()
	known, err := c.Jobs.checkDatabase(ctx, s)
	if err != nil {
		return err
	}
	probes, err := c.Probes.listen()
	if err != nil {
		return err
	}
	defer probes.Close()
	if err := s.store.AdoptKey(ctx); err != nil {
		return err
	}
	workers, err := c.Jobs.startWorkers(ctx, s)
	if err != nil {
		return err
	}
	defer workers.Stop()
	health := server.Health{Store: s.store, Workflows: c.Jobs.client(s)}
	s.metrics.Add(health)
	go probes.serve(s, health)

	fmt.Println("deedcheck worker is polling Temporal at", c.Jobs.Temporal.TemporalAddress)
	if err := c.Jobs.awaitGateway(ctx, s, known); err != nil {
		return err
	}
	fmt.Println("deedcheck worker is stopping; running work has", c.Jobs.Drain, "to finish")
	return nil
}
