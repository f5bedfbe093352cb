package workflows

import (
	"errors"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/deedcheck/deedcheck/internal/job"
)

const (
	// outageTimeout is how long a job waits for the database to come back before it fails.
	outageTimeout = 10 * time.Minute
	// lookUpTimeout is how long a job waits for the look-up queue and its work before it goes on without.
	lookUpTimeout = 3 * time.Minute
	// modelAttemptTimeout bounds an attempt to ask the model, unless --llm-timeout needs longer. modelQueueTimeout is
	// what a job may spend besides, on waiting its turn and on other attempts.
	modelAttemptTimeout = 15 * time.Minute
	modelQueueTimeout   = 45 * time.Minute
	// noTimeout is for a write that must land, however long the outage.
	noTimeout = time.Duration(0)

	// heartbeatTimeout is how soon an activity moves to another worker when its own dies.
	heartbeatTimeout = 10 * time.Second
	// activityAttempts outlast about five minutes of outage, and stop a file that kills workers from doing so for good.
	activityAttempts = 15
	modelAttempts    = 4
)

func retries(attempts int32) *temporal.RetryPolicy {
	return &temporal.RetryPolicy{
		InitialInterval: time.Second, MaximumInterval: 30 * time.Second, MaximumAttempts: attempts,
	}
}

// longActivity returns a context for a long activity. Cancelling it does not wait for the activity, which
// learns of it from its next heartbeat; the final row refuses anything that it writes meanwhile.
func longActivity(ctx workflow.Context, queue, summary string, timeout time.Duration) workflow.Context {
	return workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		TaskQueue:           queue,
		Summary:             summary,
		StartToCloseTimeout: timeout,
		HeartbeatTimeout:    heartbeatTimeout,
		RetryPolicy:         retries(activityAttempts),
	})
}

// writer is write or writeWithRetries.
type writer func(ctx workflow.Context, name, summary string, timeout time.Duration, in, result any) error

// write runs a short, idempotent database write. If it fails as a local activity it goes on as an ordinary one,
// whose retries show in the UI and do not hold up messages.
func write(ctx workflow.Context, name, summary string, timeout time.Duration, in, result any) error {
	if settled, err := tryLocally(ctx, name, summary, in, result); settled {
		return err
	}
	return writeWithRetries(ctx, name, summary, timeout, in, result)
}

// tryLocally tries an activity once as a local one, which needs no round trip to Temporal. It is not settled if
// a retry might succeed.
func tryLocally(ctx workflow.Context, name, summary string, in, result any) (settled bool, err error) {
	local, _ := workflow.NewDisconnectedContext(ctx)
	local = workflow.WithLocalActivityOptions(local, workflow.LocalActivityOptions{
		Summary:             summary,
		StartToCloseTimeout: 2 * time.Second,
		RetryPolicy:         retries(1),
	})
	err = workflow.ExecuteLocalActivity(local, name, in).Get(ctx, result)
	return err == nil || ctx.Err() != nil || codeOf(err, "") != "", err
}

func writeWithRetries(ctx workflow.Context, name, summary string, timeout time.Duration, in, result any) error {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		Summary:                summary,
		StartToCloseTimeout:    5 * time.Second,
		ScheduleToCloseTimeout: timeout,
		RetryPolicy: &temporal.RetryPolicy{
			InitialInterval: 500 * time.Millisecond, MaximumInterval: 5 * time.Second,
		},
	})
	return workflow.ExecuteActivity(ctx, name, in).Get(ctx, result)
}

// codeOf returns the code of an error that no retry can fix, or else fallback.
func codeOf(err error, fallback string) string {
	if failure, ok := errors.AsType[*temporal.ApplicationError](err); ok && failure.NonRetryable() {
		return failure.Type()
	}
	return fallback
}

// refuse returns the error for a code, which a client finds as the error's type.
func refuse(code string) error {
	return temporal.NewNonRetryableApplicationError(job.Refuse(code).Message.English, code, nil)
}
