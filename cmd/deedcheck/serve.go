package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"time"

	"github.com/deedcheck/deedcheck/internal/devserver"
	"github.com/deedcheck/deedcheck/internal/report"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/server"
)

// The limits of a gateway that others can reach, unless set otherwise.
const (
	publicRequestRate = 20
	publicMaxStreams  = 50
	publicOpenJobs    = 100
	publicStoredMB    = 500
)

type serveCommand struct {
	Listen         string        `default:"127.0.0.1:8080" help:"Address of the page and the API."`
	NoWorker       bool          `help:"Run the gateway alone."`
	DailyQuota     uint32        `default:"0" help:"Analyses a day for a caller with no API key. 0 is unlimited."`
	RequireAPIKey  bool          `name:"require-api-key" help:"Turn anonymous use off."`
	RateLimit      *float64      `placeholder:"N" help:"API requests a second for each key or address. 0 is unlimited. Default: 0 on loopback with no proxy, else 20."`
	MaxStreams     *int          `placeholder:"N" help:"Open streams for each key or address. 0 is unlimited. Default: 0 on loopback with no proxy, else 50."`
	MaxOpenJobs    *uint32       `placeholder:"N" help:"Jobs that have not ended, for each owner or address; more for an organisation with a larger quota. 0 is unlimited. Default: 100, but 0 on loopback with no proxy for a caller with no quota."`
	MaxStoredMB    *uint32       `name:"max-stored-mb" placeholder:"N" help:"Megabytes of files and reports, in the same way. Default: 500."`
	TrustedProxies []string      `placeholder:"CIDR" help:"Proxies whose X-Forwarded-For and X-Forwarded-Proto count."`
	AllowedOrigins []string      `placeholder:"ORIGIN" help:"Other sites whose pages may call the API."`
	RequestTimeout time.Duration `default:"5m" help:"Longest time for one request, an upload included. Streams may outlast it."`
	PDFFont        string        `name:"pdf-font" type:"existingfile" placeholder:"TTF" help:"TrueType font with Hangul for report.pdf and page images. Default: one that the system has."`

	TemporalPort   uint16      `group:"Temporal" default:"7233" help:"First of the embedded Temporal's eight ports."`
	TemporalUIPort uint16      `name:"temporal-ui-port" group:"Temporal" default:"8233" help:"Port of the embedded Temporal's UI."`
	Probes         probeFlags  `embed:""`
	SignIn         signInFlags `embed:"" group:"Sign-in"`
	Jobs           jobFlags    `embed:""`
}

func (c serveCommand) Run(ctx context.Context) (err error) {
	listener, err := listen(c.Listen, "--listen")
	if err != nil {
		return err
	}
	defer listener.Close()
	probes, err := c.Probes.listen()
	if err != nil {
		return err
	}
	defer probes.Close()
	config, err := c.gatewayConfig(listener)
	if err != nil {
		return err
	}
	s, err := c.Jobs.open(ctx)
	if err != nil {
		return err
	}
	defer s.store.Close()
	if s.llm != nil {
		config.Model = s.llm.Name()
	}
	config.Senders = s.senders
	if config.Printer, err = report.NewPrinter(c.PDFFont); err != nil && c.PDFFont != "" {
		return fmt.Errorf("--pdf-font: %w", err)
	} else if err != nil {
		s.log.Info("report.pdf is off", "cause", err)
	}
	if config.SignIn, err = c.SignIn.provider(s.senders.PublicURL); err != nil {
		return err
	}

	embedded, err := c.startTemporal(ctx, s)
	if embedded != nil {
		defer func() { err = errors.Join(err, embedded.Stop()) }()
	}
	if err != nil {
		return err
	}
	defer s.temporal.Close()
	// Nothing that binds other processes is stored until this one is sure to run.
	err = errors.Join(c.Jobs.noteDatabase(ctx, s), s.store.SetRetention(ctx, c.Jobs.retention(), false))
	if err := errors.Join(err, c.Jobs.checkRetention(ctx, s.store), s.store.AdoptKey(ctx)); err != nil {
		return err
	}
	if !c.NoWorker {
		workers, err := c.Jobs.startWorkers(ctx, s)
		if err != nil {
			return err
		}
		defer workers.Stop()
	}

	gateway, err := server.New(ctx, config, s.store, c.Jobs.client(s), s.metrics, s.log)
	if err != nil {
		return err
	}
	go probes.serve(s, server.Health{Store: s.store, Workflows: c.Jobs.client(s)})
	fmt.Printf("deedcheck    http://%s\n", listener.Addr())
	if embedded != nil {
		fmt.Printf("Temporal UI  %s\n", embedded.UIURL)
	}
	return c.serveUntilSignal(ctx, gateway, listener)
}

// startTemporal connects to Temporal, and returns the embedded server if that is the one.
func (c serveCommand) startTemporal(ctx context.Context, s *services) (*devserver.Server, error) {
	temporal := c.Jobs.Temporal
	if temporal.TemporalAddress != "" {
		return nil, c.Jobs.connect(ctx, s)
	}
	dir, err := c.Jobs.Store.dataDir(store.ToServe)
	if err != nil {
		return nil, err
	}
	embedded, err := devserver.Start(devserver.Config{
		Dir: dir, Port: int(c.TemporalPort), UIPort: int(c.TemporalUIPort),
		Namespace: temporal.TemporalNamespace, SearchAttributes: runs.SearchAttributes(),
	})
	if err != nil {
		return nil, err
	}
	temporal.TemporalAddress = embedded.Address
	s.temporal, err = temporal.dial(ctx, s)
	return embedded, err
}

func (c serveCommand) serveUntilSignal(ctx context.Context, gateway *server.Server, listener net.Listener) error {
	failed := make(chan error, 1)
	go func() { failed <- gateway.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), c.Jobs.Drain)
	defer cancel()
	return gateway.Shutdown(draining)
}

func (c serveCommand) gatewayConfig(listener net.Listener) (server.Config, error) {
	config := server.Config{
		DailyQuota: int(c.DailyQuota), RequireKey: c.RequireAPIKey, AllowedOrigins: c.AllowedOrigins,
		RequestTimeout: c.RequestTimeout, Heartbeat: 15 * time.Second, Poll: 2 * time.Second,
		Webhooks: c.Jobs.WebhookURL != "", Retention: c.Jobs.retention(), ReminderHours: c.Jobs.Reminders.ReminderHours,
	}
	if c.RequestTimeout <= 0 {
		return config, errors.New("--request-timeout must be more than zero")
	}
	for _, text := range c.TrustedProxies {
		if single, err := netip.ParseAddr(text); err == nil {
			text = netip.PrefixFrom(single, single.BitLen()).String()
		}
		_, proxies, err := net.ParseCIDR(text)
		if err != nil {
			return config, fmt.Errorf("--trusted-proxies: %q is not an address or a range such as 10.0.0.0/8", text)
		}
		config.TrustedProxies = append(config.TrustedProxies, proxies)
	}

	address, ok := listener.Addr().(*net.TCPAddr)
	// Behind a proxy, others reach a gateway on loopback too.
	local := ok && address.IP.IsLoopback() && len(c.TrustedProxies) == 0
	config.ServesMetrics = local
	if !local {
		config.RequestRate, config.MaxStreams = publicRequestRate, publicMaxStreams
	}
	config.BoundsNeedQuota = local && c.MaxOpenJobs == nil && c.MaxStoredMB == nil
	config.MaxOpenJobs = int(*cmp.Or(c.MaxOpenJobs, new(uint32(publicOpenJobs))))
	config.MaxStoredBytes = int64(*cmp.Or(c.MaxStoredMB, new(uint32(publicStoredMB)))) * 1e6
	if c.RateLimit != nil {
		config.RequestRate = *c.RateLimit
	}
	if c.MaxStreams != nil {
		config.MaxStreams = *c.MaxStreams
	}
	return config, nil
}
