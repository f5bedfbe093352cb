package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/deedcheck/deedcheck/server"
)

type workerCommand struct {
	MetricsListen string   `placeholder:"HOST:PORT" help:"Address for /metrics, /healthz and /readyz. Unset: none."`
	Jobs          jobFlags `embed:""`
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
	var probes net.Listener
	if c.MetricsListen != "" {
		if probes, err = listen(c.MetricsListen, "--metrics-listen"); err != nil {
			return err
		}
		defer probes.Close()
	}
	workers, err := c.Jobs.startWorkers(ctx, s)
	if err != nil {
		return err
	}
	defer workers.Stop()
	if probes != nil {
		//nolint:errcheck // It ends with the listener.
		go (&http.Server{Handler: c.probes(s), ReadHeaderTimeout: 10 * time.Second}).Serve(probes)
	}

	fmt.Println("deedcheck worker is polling Temporal at", c.Jobs.Temporal.TemporalAddress)
	if err := c.Jobs.awaitGateway(ctx, s, known); err != nil {
		return err
	}
	fmt.Println("deedcheck worker is stopping; running work has", c.Jobs.Drain, "to finish")
	return nil
}

func (c workerCommand) probes(s *services) http.Handler {
	health := server.Health{Store: s.store, Workflows: c.Jobs.client(s)}
	s.metrics.Add(health)
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", s.metrics.Handler())
	routes.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	routes.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		if _, err := health.Check(r.Context()); err != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
	return routes
}

func listen(address, flag string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%s is busy or not allowed: choose another address with %s (%w)", address, flag, err)
	}
	return listener, nil
}
