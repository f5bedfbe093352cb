package server_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	commandpb "go.temporal.io/api/command/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/interceptor"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/deedcheck/deedcheck/activities"
)

// holds keeps an activity from returning, after it has done its work.
type holds struct {
	// latency is added to each call to Temporal, as a distant server would.
	latency atomic.Int64

	interceptor.WorkerInterceptorBase
	byName sync.Map
	// describes counts the questions to Temporal about one workflow.
	describes atomic.Int64
}

type hold struct {
	reached, release chan struct{}
}

// next holds the next run of an activity.
func (h *holds) next(name string) hold {
	next := hold{reached: make(chan struct{}), release: make(chan struct{})}
	h.byName.Store(name, next)
	return next
}

func (h *holds) InterceptActivity(
	_ context.Context, next interceptor.ActivityInboundInterceptor,
) interceptor.ActivityInboundInterceptor {
	return &heldActivity{
		ActivityInboundInterceptorBase: interceptor.ActivityInboundInterceptorBase{Next: next}, holds: h,
	}
}

type heldActivity struct {
	interceptor.ActivityInboundInterceptorBase
	holds *holds
}

func (a *heldActivity) ExecuteActivity(ctx context.Context, in *interceptor.ExecuteActivityInput) (any, error) {
	name, local := activity.GetInfo(ctx).ActivityType.Name, activity.GetInfo(ctx).IsLocalActivity
	if _, held := a.holds.byName.Load(name); held && local && name == activities.AssessName {
		return nil, errors.New("only the ordinary activity that follows can be held while messages arrive")
	}
	result, err := a.Next.ExecuteActivity(ctx, in)
	if found, ok := a.holds.byName.LoadAndDelete(name); ok {
		close(found.(hold).reached)
		select {
		case <-found.(hold).release:
		case <-ctx.Done():
		}
	}
	return result, err
}

// updateReport names, in place of an activity, a worker's report to Temporal that it has accepted an update.
// One that is held is then lost, as it would be with its process.
const updateReport = "update report"

// waitReport is the same for the report that a job has begun to wait for approval.
const waitReport = "wait report"

func (h *holds) interceptCall(
	ctx context.Context, method string, request, reply any, conn *grpc.ClientConn,
	invoke grpc.UnaryInvoker, options ...grpc.CallOption,
) error {
	time.Sleep(time.Duration(h.latency.Load()))
	if _, ok := request.(*workflowservice.DescribeWorkflowExecutionRequest); ok {
		h.describes.Add(1)
	}
	if report, ok := request.(*workflowservice.RespondWorkflowTaskCompletedRequest); ok {
		var name string
		if len(report.Messages) > 0 {
			name = updateReport
		} else if slices.ContainsFunc(report.Commands, startsTimer) {
			name = waitReport
		}
		if found, ok := h.byName.LoadAndDelete(name); ok {
			close(found.(hold).reached)
			<-found.(hold).release
			// The SDK would send it again after any other error.
			return status.Error(codes.NotFound, "lost")
		}
	}
	return invoke(ctx, method, request, reply, conn, options...)
}

func startsTimer(command *commandpb.Command) bool {
	return command.GetStartTimerCommandAttributes() != nil
}
