package activities

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sony/gobreaker/v2"

	"github.com/deedcheck/deedcheck/internal/explain/model"
)

const (
	// failuresToPause is how many calls in a row must find the model dead before jobs stop asking it.
	failuresToPause = 3
	// probeAfter is the rest between probes of a dead model.
	probeAfter = 5 * time.Second
)

// modelBreaker keeps one worker's jobs from waiting on a dead model.
type modelBreaker struct {
	setUp   sync.Once
	circuit *gobreaker.CircuitBreaker[model.Answer]
	// last is the latest failure that found the model dead.
	last atomic.Pointer[model.Failure]
}

func (a *Activities) circuit() *gobreaker.CircuitBreaker[model.Answer] {
	a.breaker.setUp.Do(func() {
		a.breaker.circuit = gobreaker.NewCircuitBreaker[model.Answer](gobreaker.Settings{
			Timeout:     probeAfter,
			ReadyToTrip: func(counts gobreaker.Counts) bool { return counts.ConsecutiveFailures >= failuresToPause },
			IsExcluded: func(err error) bool {
				_, failed := errors.AsType[*model.Failure](err)
				return err != nil && !failed // a cancelled call says nothing of the model
			},
			IsSuccessful: func(err error) bool {
				failure, failed := errors.AsType[*model.Failure](err)
				if failed && failure.Dead() {
					a.breaker.last.Store(failure)
					return false
				}
				return true
			},
			OnStateChange: func(_ string, from, to gobreaker.State) {
				if from == gobreaker.StateClosed {
					a.Metrics.ModelPaused.Set(1)
					a.Log.Warn("jobs will not ask the model until it answers again", "cause", a.breaker.last.Load())
				} else if to == gobreaker.StateClosed {
					a.Metrics.ModelPaused.Set(0)
					a.Log.Info("the model answers again")
				}
			},
		})
	})
	return a.breaker.circuit
}

// askUnlessDead never lets a job be the call that tests a dead model, since that call may hang.
func (a *Activities) askUnlessDead(ask func() (model.Answer, error)) (model.Answer, error) {
	if a.circuit().State() == gobreaker.StateClosed {
		answer, err := a.circuit().Execute(ask)
		if !errors.Is(err, gobreaker.ErrOpenState) {
			return answer, err
		}
	}
	a.Metrics.ModelCalls.WithLabelValues("skipped").Observe(0)
	last := a.breaker.last.Load()
	return model.Answer{}, &model.Failure{Cause: last.Cause, Status: last.Status}
}

// WatchModel probes the model while it is taken for dead, until ctx ends.
func (a *Activities) WatchModel(ctx context.Context) {
	for a.Model != nil {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
		if a.circuit().State() == gobreaker.StateHalfOpen {
			// The breaker takes note of the outcome.
			_, _ = a.circuit().Execute(func() (model.Answer, error) { return model.Answer{}, a.Model.Probe(ctx) })
		}
	}
}
