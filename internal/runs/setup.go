package runs

import (
	"context"
	"errors"
	"fmt"
	"time"

	namespacepb "go.temporal.io/api/namespace/v1"
	"go.temporal.io/api/operatorservice/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
)

// RegisterSearchAttributes adds them to a namespace that lacks them.
func RegisterSearchAttributes(ctx context.Context, c client.Client, namespace string) error {
	_, err := c.OperatorService().AddSearchAttributes(ctx, &operatorservice.AddSearchAttributesRequest{
		Namespace: namespace, SearchAttributes: SearchAttributes(),
	})
	if _, exists := errors.AsType[*serviceerror.AlreadyExists](err); err != nil && !exists {
		return fmt.Errorf("register the search attributes in namespace %s: %w", namespace, err)
	}
	return nil
}

// ScheduleSweep creates the Schedule, or brings an existing one up to date. A paused one stays paused.
func ScheduleSweep(ctx context.Context, c client.Client, every time.Duration, in SweepInput) error {
	spec := client.ScheduleSpec{Intervals: []client.ScheduleIntervalSpec{{Every: every}}}
	action := &client.ScheduleWorkflowAction{
		ID: "sweep", Workflow: Sweep, Args: []any{in}, TaskQueue: UpkeepQueue,
		StaticSummary: "Repair stranded jobs and apply retention",
		// Overlapping sweeps are skipped, so one that is stuck must not stay.
		WorkflowExecutionTimeout: time.Hour,
	}
	_, err := c.ScheduleClient().Create(ctx, client.ScheduleOptions{
		ID: SweepScheduleID, Spec: spec, Action: action, CatchupWindow: time.Minute,
	})
	if errors.Is(err, temporal.ErrScheduleAlreadyRunning) {
		err = c.ScheduleClient().GetHandle(ctx, SweepScheduleID).Update(ctx, client.ScheduleUpdateOptions{
			DoUpdate: func(found client.ScheduleUpdateInput) (*client.ScheduleUpdate, error) {
				schedule := found.Description.Schedule
				schedule.Spec, schedule.Action = &spec, action
				return &client.ScheduleUpdate{Schedule: &schedule}, nil
			},
		})
	}
	if err != nil {
		return fmt.Errorf("schedule Sweep: %w", err)
	}
	return nil
}

// databaseNote is the key, in a namespace's own data, of the ID of the database that its jobs are in.
const databaseNote = "deedcheck-database"

// DatabaseOf returns the ID that a gateway has noted in a namespace, or nothing.
func DatabaseOf(ctx context.Context, c client.Client, namespace string) (string, error) {
	found, err := c.WorkflowService().DescribeNamespace(ctx,
		&workflowservice.DescribeNamespaceRequest{Namespace: namespace})
	return found.GetNamespaceInfo().GetData()[databaseNote], err
}

// NoteDatabase tells a namespace's workers which database its jobs are in.
func NoteDatabase(ctx context.Context, c client.Client, namespace, id string) error {
	_, err := c.WorkflowService().UpdateNamespace(ctx, &workflowservice.UpdateNamespaceRequest{
		Namespace: namespace, UpdateInfo: &namespacepb.UpdateNamespaceInfo{Data: map[string]string{databaseNote: id}},
	})
	return err
}
