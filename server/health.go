package server

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
)

const probeTimeout = 2 * time.Second

// Health looks at what gateways and workers depend on. As a prometheus.Collector it does so at each scrape.
type Health struct {
	Store     *store.Store
	Workflows runs.Client
}

type health struct {
	Status string `json:"status"`
	// Workers is how many are polling. An upload is accepted with none, and waits.
	Workers *int `json:"workers,omitempty"`
}

// Check returns how many workers are polling, or an error unless an upload would be accepted.
func (h Health) Check(ctx context.Context) (workers int, err error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	if err := h.Store.CheckDisk(0); err != nil {
		return 0, err
	}
	if err := h.Store.Ping(ctx); err != nil {
		return 0, unavailable("database", err)
	}
	if workers, err = h.Workflows.Workers(ctx, runs.MainQueue); err != nil {
		return 0, unavailable("temporal", err)
	}
	return workers, nil
}

func (h Health) ready(c echo.Context) error {
	workers, err := h.Check(c.Request().Context())
	if err != nil {
		return err
	}
	return succeed(c, http.StatusOK, health{Status: "ready", Workers: &workers})
}

// taskQueues are those that a job's work waits in. The empty queue is for all work that is not slow.
var taskQueues = map[job.Queue]string{
	"":            runs.MainQueue,
	job.ScanQueue: runs.OCRQueue, job.LongScanQueue: runs.LongOCRQueue,
	job.LookUpQueue: runs.LookUpQueue, job.ModelQueue: runs.ModelQueue,
}

// Describe leaves the series unannounced, since one that cannot be measured is left out.
func (Health) Describe(chan<- *prometheus.Desc) {}

// Collect measures.
func (h Health) Collect(out chan<- prometheus.Metric) {
	gauge := func(name, help string, value float64, labels prometheus.Labels) {
		about := prometheus.NewDesc("deedcheck_"+name, help, nil, labels)
		out <- prometheus.MustNewConstMetric(about, prometheus.GaugeValue, value)
	}
	up := func(dependency string, err error) bool {
		gauge("dependency_up", "Whether it answered this scrape.", map[bool]float64{true: 1}[err == nil],
			prometheus.Labels{"dependency": dependency})
		return err == nil
	}
	gauge("disk_free_bytes", "Free space beside SQLite's file.", h.Store.FreeDisk(), nil)
	gauge("erasure_delay_seconds", "How long deleted content has stayed in SQLite's files.",
		h.Store.ErasureDelay().Seconds(), nil)

	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	if backlog, err := h.Store.Backlog(ctx); up("database", errors.Join(err, h.Store.Ping(ctx))) {
		gauge("jobs_awaiting_approval", "Jobs that wait for their callers.", float64(backlog.AwaitingApproval), nil)
		gauge("oldest_running_job_seconds", "Since its upload or approval, of a job that does not wait for approval.",
			backlog.Oldest.Seconds(), nil)
		for queue, name := range taskQueues {
			gauge("backlog_jobs", "Jobs that wait in a slow queue, or on the main one all others at work.",
				float64(backlog.ByQueue[queue]), prometheus.Labels{"queue": name})
		}
	}

	ctx, cancel = context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	var failures error
	for _, name := range taskQueues {
		workers, err := h.Workflows.Workers(ctx, name)
		if failures = errors.Join(failures, err); err == nil {
			gauge("polling_workers", "Workers that ask a queue for work.", float64(workers),
				prometheus.Labels{"queue": name})
		}
	}
	up("temporal", failures)
}

// serveMetrics also refuses what has come through a proxy that the operator did not name.
func (s *Server) serveMetrics(c echo.Context) error {
	header := c.Request().Header
	if !s.config.ServesMetrics || header.Get("X-Forwarded-For")+header.Get("X-Real-Ip")+header.Get("Forwarded") != "" {
		return echo.ErrNotFound
	}
	s.metrics.Handler().ServeHTTP(c.Response(), c.Request())
	return nil
}
