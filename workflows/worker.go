package workflows

import (
	"context"
	"fmt"
	"sync"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/worker"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/internal/runs"
)

// lookUpRate is in homes a second across all workers. Their requests are paced one by one as well, and a home takes
// several.
func lookUpRate(requestsASecond float64) float64 { return max(5, requestsASecond/4) }

// Limits bound one process's work.
type Limits struct {
	ModelConcurrency, OCRConcurrency int
	// ModelRate is in calls a second across all workers; 0 is unlimited.
	ModelRate float64
	// Drain is how long running activities may go on once Stop is called.
	Drain time.Duration
}

// Workers are the pollers of every task queue.
type Workers struct {
	started         []worker.Worker
	stopMaintaining func()
}

// StartWorkers starts polling. The base options apply to every queue's worker.
func StartWorkers(work *activities.Activities, limits Limits, base worker.Options) (*Workers, error) {
	base.WorkerStopTimeout = limits.Drain
	// The default of a second trips on a machine that is merely busy.
	base.DeadlockDetectionTimeout = 5 * time.Second

	maintaining, stopMaintaining := context.WithCancel(context.Background())
	go work.Maintain(maintaining)
	go work.WatchModel(maintaining)
	workers := &Workers{stopMaintaining: stopMaintaining}
	all := work.ByName()
	all[postWebhookAsV2], all[closeWebhookAsV2] = doNothing, doNothing
	for _, queue := range []struct {
		name        string
		concurrency int
		rate        float64
		workflows   []any
		polled      bool
	}{
		{runs.MainQueue, 200, 0, []any{DeedAnalysis}, true},
		// Even with no model, so that jobs which were to ask one can end.
		{runs.ModelQueue, limits.ModelConcurrency, limits.ModelRate, nil, true},
		{runs.OCRQueue, limits.OCRConcurrency, 0, nil, true},
		{runs.LongOCRQueue, limits.OCRConcurrency, 0, nil, true},
		{runs.LookUpQueue, 8, lookUpRate(work.PublicData.Rate), nil, work.PublicData.AsksServices()},
		{runs.UpkeepQueue, 2, 0, []any{Sweep}, true},
		{runs.WebhookQueue, 8, 0, []any{Delivery, Webhook}, true},
		{runs.LeaseQueue, 8, 0, []any{LeaseWatch}, true},
	} {
		if !queue.polled {
			continue
		}
		options := base
		options.MaxConcurrentActivityExecutionSize = queue.concurrency
		options.TaskQueueActivitiesPerSecond = queue.rate
		options.DisableWorkflowWorker = queue.workflows == nil
		w := worker.New(work.Temporal, queue.name, options)
		for _, function := range queue.workflows {
			w.RegisterWorkflow(function)
		}
		for name, function := range all {
			w.RegisterActivityWithOptions(function, activity.RegisterOptions{Name: name})
		}
		if err := w.Start(); err != nil {
			workers.Stop()
			return nil, fmt.Errorf("start the worker for %s: %w", queue.name, err)
		}
		workers.started = append(workers.started, w)
	}
	return workers, nil
}

// Stop takes no new work, and waits for what is running as long as Limits.Drain allows.
func (w *Workers) Stop() {
	w.stopMaintaining()
	var stopping sync.WaitGroup
	for _, started := range w.started {
		stopping.Go(started.Stop)
	}
	stopping.Wait()
	w.started = nil
}
