// Package server is the HTTP gateway: it stores uploads, starts their workflows, relays messages to
// them and streams their progress. It keeps no state of its own, so any gateway serves any job.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/account/signin"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/fair"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/metrics"
	"github.com/deedcheck/deedcheck/internal/notify"
	"github.com/deedcheck/deedcheck/internal/report"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/server/web"
)

// Config is the gateway's settings. A zero limit is no limit.
type Config struct {
	// DailyQuota is for callers with no API key.
	DailyQuota int
	// ServesMetrics is for a gateway that only this machine can reach.
	ServesMetrics bool
	// RequireKey turns anonymous use off.
	RequireKey bool
	// TrustedProxies are the peers whose X-Forwarded headers count.
	TrustedProxies []*net.IPNet
	// AllowedOrigins may call the API from a browser, beside the gateway's own page.
	AllowedOrigins []string
	// RequestRate (a second) and MaxStreams are for each API key, or each address without one.
	RequestRate float64
	MaxStreams  int
	// MaxOpenJobs and MaxStoredBytes are for each owner, and each address without a key. With BoundsNeedQuota they
	// hold only callers who have a daily quota.
	MaxOpenJobs     int
	MaxStoredBytes  int64
	BoundsNeedQuota bool
	// RequestTimeout bounds reading a request and writing its answer. On a stream it bounds each write.
	RequestTimeout time.Duration
	// Heartbeat is how often an idle stream gets a comment.
	Heartbeat time.Duration
	// Poll is how often a watched job is checked in case word of a change was lost.
	Poll time.Duration
	// Model is the workers' model, which is part of a job's identity.
	Model string
	// Webhooks says that each job's end is to be announced to the operator.
	Webhooks bool
	// Retention and ReminderHours are the workers', for telling callers.
	Retention     store.Retention
	ReminderHours lease.Hours
	// Senders are the workers' too. The gateway itself sends only the mail that confirms an address.
	Senders notify.Senders
	// SignIn is nil when there is no provider.
	SignIn *signin.Provider
	// Printer is nil when there is no font for it.
	Printer *report.Printer
}

// Server is the gateway.
type Server struct {
	config    Config
	store     *store.Store
	intake    casefile.Intake
	workflows runs.Client
	metrics   *metrics.Metrics
	log       *slog.Logger

	page         web.Page
	http         *http.Server
	progress     *progressHub
	streams      streamCounts
	uploadMemory *uploadMemory
	// opening is for looking into an upload, which a hostile file can make slow.
	opening *fair.Gate
	// updating queues the updates of each job.
	updating *fair.Gate
	// hashKey is keyedHash's, and the same on every gateway.
	hashKey []byte
	// serving ends when shutdown begins.
	serving context.Context
	drain   context.CancelFunc
}

// New builds a gateway.
func New(
	ctx context.Context, config Config, db *store.Store, jobs runs.Client, series *metrics.Metrics,
	log *slog.Logger,
) (*Server, error) {
	hashKey, err := db.Secret(ctx, "network")
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, store: db, workflows: jobs, metrics: series, log: log, hashKey: []byte(hashKey)}
	s.intake = casefile.Intake{Store: db, Model: config.Model, Webhooks: config.Webhooks}
	s.streams.open, s.uploadMemory, s.opening = map[string]int{}, newUploadMemory(uploadMemoryBytes), fair.NewGate(4, 1)
	s.updating = fair.NewGate(math.MaxInt32, updatesAtOnce)
	series.Add(Health{db, jobs})
	if s.page, err = web.Build(); err != nil {
		return nil, err
	}
	handler, err := s.routes()
	if err != nil {
		return nil, err
	}
	s.http = &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       config.RequestTimeout,
		WriteTimeout:      config.RequestTimeout,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelDebug),
	}
	s.serving, s.drain = context.WithCancel(context.WithoutCancel(ctx))
	s.progress = &progressHub{store: db, workflows: jobs, metrics: series, feeds: map[string]*feed{}}
	go s.progress.poll(s.serving, config.Poll)
	db.Watch(s.serving, s.progress.wake)
	return s, nil
}

// Serve answers requests until Shutdown.
func (s *Server) Serve(listener net.Listener) error {
	if err := s.http.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serve HTTP: %w", err)
	}
	return nil
}

// Shutdown ends the streams, whose clients resume elsewhere, and lets other requests finish until ctx ends.
func (s *Server) Shutdown(ctx context.Context) error {
	s.drain()
	if s.http.Shutdown(ctx) != nil {
		return s.http.Close()
	}
	return nil
}

// renewWriteDeadline gives an answer a whole RequestTimeout from now.
func (s *Server) renewWriteDeadline(response *echo.Response) error {
	return http.NewResponseController(response.Writer).SetWriteDeadline(time.Now().Add(s.config.RequestTimeout))
}
