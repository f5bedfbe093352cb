package activities

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"

	"github.com/deedcheck/deedcheck/internal/runs"
)

// HeartbeatEvery is how often a long activity reports in. A cancellation arrives in the reply.
const HeartbeatEvery = time.Second

// withHeartbeat heartbeats until stop is called, and returns a context that ends when Temporal says that
// the attempt is no longer wanted. A quick or local activity sends no heartbeat.
//
// activity.RecordHeartbeat would also end it when one heartbeat goes unanswered, for as little as a second
// if cancellation is to be prompt. A short pause of Temporal would then throw away a paid model call.
func withHeartbeat(ctx context.Context) (beating context.Context, stop func()) {
	beating, stop = context.WithCancel(ctx)
	if activity.GetInfo(ctx).IsLocalActivity {
		return beating, stop
	}
	go func() {
		ticker := time.NewTicker(HeartbeatEvery)
		defer ticker.Stop()
		for {
			select {
			case <-beating.Done():
				return
			case <-ticker.C:
				if unwanted(activity.GetClient(ctx).RecordActivityHeartbeat(beating, activity.GetInfo(ctx).TaskToken)) {
					stop()
				}
			}
		}
	}()
	return beating, stop
}

// unwanted reports whether a heartbeat's answer says that the attempt was cancelled, paused or reset, has
// timed out, or belongs to a workflow that has closed.
func unwanted(err error) bool {
	return runs.IsMissing(err) || temporal.IsCanceledError(err) ||
		errors.Is(err, activity.ErrActivityPaused) || errors.Is(err, activity.ErrActivityReset)
}
