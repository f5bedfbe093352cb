// Package metrics holds the Prometheus series. Every label comes from a fixed set of words, so none
// can carry a personal detail.
package metrics

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	otelprometheus "go.opentelemetry.io/otel/exporters/prometheus"
	"go.opentelemetry.io/otel/sdk/metric"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/opentelemetry"
)

// Metrics is one process's series.
type Metrics struct {
	registry *prometheus.Registry

	Requests       *prometheus.HistogramVec
	OpenStreams    prometheus.Gauge
	ProgressReads  *prometheus.CounterVec
	Jobs           *prometheus.CounterVec
	JobSeconds     prometheus.Histogram
	ModelCalls     *prometheus.HistogramVec
	ModelTokens    *prometheus.CounterVec
	ModelPassages  *prometheus.CounterVec
	ModelPaused    prometheus.Gauge
	WebhookResults *prometheus.CounterVec
	LookUpRequests *prometheus.CounterVec
	Reminders      *prometheus.CounterVec
}

var secondsBuckets = prometheus.ExponentialBuckets(0.005, 3, 11)

// New registers the series.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Namespace: "deedcheck", Name: name, Help: help}, labels)
	}
	seconds := func(name, help string) prometheus.HistogramOpts {
		return prometheus.HistogramOpts{
			Namespace: "deedcheck", Name: name, Help: help, Buckets: secondsBuckets,
		}
	}
	return &Metrics{
		registry: registry,
		Requests: with.NewHistogramVec(seconds("http_request_seconds", "Time to answer a request."),
			[]string{"route", "status"}),
		OpenStreams: with.NewGauge(prometheus.GaugeOpts{
			Namespace: "deedcheck", Name: "open_streams", Help: "Event streams open now.",
		}),
		ProgressReads: counter("progress_reads_total", "Reads of a job's events, by where they came from.", "source"),
		Jobs:          counter("jobs_total", "Jobs that a worker ended.", "phase", "verdict"),
		JobSeconds:    with.NewHistogram(seconds("job_seconds", "Time from upload to a job's end.")),
		ModelCalls: with.NewHistogramVec(seconds("model_call_seconds", "Time of a model call."),
			[]string{"outcome"}),
		ModelTokens: counter("model_tokens_total", "Tokens that the provider counted.", "direction"),
		ModelPassages: counter("model_passages_total", "Passages of model answers, by what grounding did with them.",
			"result"),
		ModelPaused: with.NewGauge(prometheus.GaugeOpts{
			Namespace: "deedcheck", Name: "model_paused", Help: "Whether jobs are skipping a model that seems dead.",
		}),
		WebhookResults: counter("webhook_attempts_total", "Attempts to deliver a webhook.", "result"),
		LookUpRequests: counter("look_up_requests_total", "Requests to government services.", "dataset", "result"),
		Reminders:      counter("reminder_attempts_total", "Attempts to send reminders.", "channel", "result"),
	}
}

// Add has a collector asked at each scrape.
func (m *Metrics) Add(collector prometheus.Collector) { m.registry.MustRegister(collector) }

// Handler serves the series.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

// Temporal returns the handler by which the Temporal SDK adds its own series. It is to be called once.
func (m *Metrics) Temporal() (client.MetricsHandler, error) {
	exporter, err := otelprometheus.New(otelprometheus.WithRegisterer(m.registry),
		otelprometheus.WithoutScopeInfo(), otelprometheus.WithoutTargetInfo())
	if err != nil {
		return nil, err
	}
	// The default buckets are for milliseconds, and the SDK records seconds.
	inSeconds := metric.NewView(metric.Instrument{Kind: metric.InstrumentKindHistogram},
		metric.Stream{Aggregation: metric.AggregationExplicitBucketHistogram{Boundaries: secondsBuckets}})
	meter := metric.NewMeterProvider(metric.WithReader(exporter), metric.WithView(inSeconds)).Meter("temporal")
	return opentelemetry.NewMetricsHandler(opentelemetry.MetricsHandlerOptions{
		Meter: meter, UseMonotonicCounters: true,
	}), nil
}
