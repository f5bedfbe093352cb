package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/sethvargo/go-retry"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/worker"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/metrics"
	"github.com/deedcheck/deedcheck/internal/notify"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/workflows"
)

// jobFlags are the settings that every gateway and worker of one installation should share.
type jobFlags struct {
	Store      storeFlags      `embed:"" group:"Storage"`
	Temporal   temporalFlags   `embed:"" group:"Temporal"`
	Model      modelFlags      `embed:"" group:"Model"`
	PublicData publicDataFlags `embed:"" group:"Look-ups"`
	Reminders  reminderFlags   `embed:"" group:"Reminders"`
	Log        logFlags        `embed:"" group:"Logs"`

	LLMConcurrency  int           `name:"llm-concurrency" group:"Model" default:"4" help:"Model calls at once, for each worker."`
	LLMRate         float64       `name:"llm-rate" group:"Model" default:"0" help:"Model calls a second, for all workers together. 0 is unlimited."`
	OCRConcurrency  int           `name:"ocr-concurrency" group:"Jobs" default:"1" help:"Files read by OCR at once, for each worker; as many again of over 20 pages."`
	ApprovalTimeout time.Duration `group:"Jobs" default:"24h" help:"How long a job with review waits for approval."`
	FileRetention   time.Duration `group:"Jobs" default:"168h" help:"How long uploaded files are kept."`
	ReportRetention time.Duration `group:"Jobs" default:"2160h" help:"How long jobs, readings and reports are kept."`
	LeaseRetention  time.Duration `group:"Jobs" default:"8760h" help:"How long a lease and its copies' reports are kept after its end, or its last change if that is later."`
	AuditRetention  time.Duration `group:"Jobs" default:"8760h" help:"How long audit records are kept."`
	SweepEvery      time.Duration `group:"Jobs" default:"1m" help:"How often stranded jobs are repaired and retention is applied."`
	Drain           time.Duration `group:"Jobs" default:"30s" help:"How long running work may go on after a signal to stop."`
	WebhookURL      string        `name:"webhook-url" group:"Jobs" placeholder:"URL" and:"webhook" help:"The operator's own webhook, which is told of the end of every caller's jobs. See also: webhooks set."`
	WebhookSecret   string        `group:"Jobs" placeholder:"SECRET" and:"webhook" help:"Key that signs each announcement."`
}

func (f jobFlags) validate() error {
	for name, value := range map[string]int64{
		"llm-concurrency": int64(f.LLMConcurrency), "ocr-concurrency": int64(f.OCRConcurrency),
		"approval-timeout": int64(f.ApprovalTimeout), "file-retention": int64(f.FileRetention),
		"report-retention": int64(f.ReportRetention), "audit-retention": int64(f.AuditRetention),
		"lease-retention": int64(f.LeaseRetention),
	} {
		if value <= 0 {
			return fmt.Errorf("--%s must be more than zero", name)
		}
	}
	if f.SweepEvery < time.Second {
		return errors.New("--sweep-every must be at least 1s")
	}
	if f.LLMRate < 0 {
		return errors.New("--llm-rate cannot be negative")
	}
	return cmp.Or(checkAddress("webhook-url", f.WebhookURL), checkAddress("public-url", f.Reminders.PublicURL),
		f.PublicData.validate())
}

// checkAddress lets a flag be unset.
func checkAddress(flag, value string) error {
	if value != "" && !isWebAddress(value) {
		return fmt.Errorf("--%s must start with http:// or https://", flag)
	}
	return nil
}

func isWebAddress(text string) bool {
	target, err := url.Parse(text)
	return err == nil && target.Host != "" && (target.Scheme == "http" || target.Scheme == "https")
}

// services are what a process opens once, for its gateway and its workers.
type services struct {
	store    *store.Store
	temporal client.Client
	// llm is nil when none is configured.
	llm     *model.Client
	senders notify.Senders
	metrics *metrics.Metrics
	log     *slog.Logger
}

// open opens all but Temporal, which may not be running yet.
func (f jobFlags) open(ctx context.Context) (s *services, err error) {
	if err := f.validate(); err != nil {
		return nil, err
	}
	limitMemory()
	// The first worker of a process fixes this, and the embedded Temporal has workers of its own.
	worker.SetStickyWorkflowCacheSize(cachedRuns)
	s = &services{metrics: metrics.New(), log: f.Log.logger()}
	if s.llm, err = f.Model.model(); err != nil {
		return nil, err
	}
	if s.store, err = f.Store.openStore(ctx, store.ToServe, s.log); err != nil {
		return nil, err
	}
	if err = f.checkRetention(ctx, s.store); err == nil {
		s.senders, err = f.Reminders.senders(ctx, s.store)
	}
	if err != nil {
		return nil, errors.Join(err, s.store.Close())
	}
	return s, nil
}

// limitMemory has garbage collected early once the heap is large, where Go would let it double. Each core can hold
// a picture.
func limitMemory() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(300+150*max(2, runtime.GOMAXPROCS(0))) * 1e6)
	}
}

// connect reaches a Temporal server that somebody else runs.
func (f jobFlags) connect(ctx context.Context, s *services) (err error) {
	if s.temporal, err = f.Temporal.dial(ctx, s); err != nil {
		return err
	}
	err = runs.RegisterSearchAttributes(ctx, s.temporal, f.Temporal.TemporalNamespace)
	if isDenied(err) {
		// A hosted Temporal leaves this to its administrator.
		s.log.Warn(
			"not allowed to add search attributes; jobs start only if the namespace has DeedPhase and DeedVerdict")
		return nil
	}
	return err
}

func (f jobFlags) client(s *services) runs.Client {
	return runs.Client{
		Temporal: s.temporal, Namespace: f.Temporal.TemporalNamespace, ApprovalTimeout: f.ApprovalTimeout,
	}
}

// cachedRuns holds a thousand jobs that wait for approval. The default of 10,000 would fill with leases, which
// sleep for weeks.
const cachedRuns = 1200

func (f jobFlags) startWorkers(ctx context.Context, s *services) (*workflows.Workers, error) {
	workers, err := workflows.StartWorkers(&activities.Activities{
		Store: s.store, Temporal: s.temporal, Model: s.llm, Metrics: s.metrics, Log: s.log,
		PublicData:      f.PublicData.config(),
		OperatorWebhook: account.Webhook{URL: f.WebhookURL, Secret: f.WebhookSecret},
		Senders:         s.senders, ReminderHours: f.Reminders.ReminderHours,
		Retention: f.retention(),
	}, workflows.Limits{
		ModelConcurrency: f.LLMConcurrency, ModelRate: f.LLMRate, OCRConcurrency: f.OCRConcurrency, Drain: f.Drain,
	}, worker.Options{})
	if err == nil {
		go f.scheduleSweep(ctx, s)
	}
	return workers, err
}

// scheduleSweep keeps trying, in the background: uploads need not wait for it.
func (f jobFlags) scheduleSweep(ctx context.Context, s *services) {
	_ = retry.Constant(ctx, 5*time.Second, func(ctx context.Context) error {
		err := runs.ScheduleSweep(ctx, s.temporal, f.SweepEvery, runs.SweepInput{ApprovalTimeout: f.ApprovalTimeout})
		if err != nil && ctx.Err() == nil {
			s.log.Warn("Sweep is not scheduled yet; this will be tried again", "error", err)
		}
		return retry.RetryableError(err)
	})
}

func (f jobFlags) retention() store.Retention {
	return store.Retention{
		Files: f.FileRetention, Reports: f.ReportRetention, Audit: f.AuditRetention, Leases: f.LeaseRetention,
	}
}
