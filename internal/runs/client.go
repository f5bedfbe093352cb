package runs

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	commonpb "go.temporal.io/api/common/v1"
	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// ErrNotRunning means that a job's workflow has closed or has not started.
var ErrNotRunning = errors.New("the job's workflow is not running")

// Temporal's client retries for as long as its context allows, so each call has a deadline.
const (
	// A start that times out waits for Sweep, so it gets longer than a server that is just starting needs.
	startTimeout = 15 * time.Second
	callTimeout  = 5 * time.Second
	queryTimeout = time.Second
	// HandlerTimeout is how long an update's handler waits for the database, since its sender is waiting.
	HandlerTimeout = 10 * time.Second
	// updateTimeout covers a save, a reservation and another save.
	updateTimeout = 4 * HandlerTimeout
)

// Client starts workflows, and sends them messages.
type Client struct {
	Temporal        client.Client
	ApprovalTimeout time.Duration
	// Namespace is Temporal's, if that is not the default one.
	Namespace string

	// key is empty unless requests come from another API key than the one that made the job.
	key job.Actor
}

// As returns a client whose requests are recorded as an actor's, if that is an API key. A cookie's ID is a part
// of its hash, and stays out of history.
func (c Client) As(actor job.Actor) Client {
	if keyActor.MatchString(string(actor)) {
		c.key = actor
	}
	return c
}

// Start starts a stored job's workflow. If it has one already, open or closed, nothing happens.
func (c Client) Start(ctx context.Context, j *job.Job) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	in := Input{JobID: j.ID, Review: j.Review, Options: j.Options, ApprovalTimeout: c.ApprovalTimeout}
	_, err := c.Temporal.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID:                       JobID(j.ID),
		TaskQueue:                MainQueue,
		StaticSummary:            in.Summary(),
		TypedSearchAttributes:    FirstAttributes(),
		WorkflowIDConflictPolicy: enumspb.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
		WorkflowIDReusePolicy:    enumspb.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE,
		EnableEagerStart:         true,
		Priority:                 temporal.Priority{FairnessKey: j.FairKey},
	}, DeedAnalysis, in)
	return err
}

// Progress queries a running job's events.
func (c Client) Progress(ctx context.Context, jobID string) ([]job.Event, error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	answer, err := c.Temporal.QueryWorkflowWithOptions(ctx, &client.QueryWorkflowWithOptionsRequest{
		WorkflowID: JobID(jobID),
		QueryType:  ProgressQuery,
		// A terminated run would go on answering with its last live state.
		QueryRejectCondition: enumspb.QUERY_REJECT_CONDITION_NOT_OPEN,
	})
	if err != nil {
		return nil, notRunning(err)
	}
	if answer.QueryRejected != nil {
		return nil, ErrNotRunning
	}
	var events []job.Event
	err = answer.QueryResult.Get(&events)
	return events, err
}

// Cancel asks a job to stop.
func (c Client) Cancel(ctx context.Context, jobID string) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	by := cmp.Or(c.key, job.ByCaller)
	return notRunning(c.Temporal.SignalWorkflow(ctx, JobID(jobID), "", CancelSignal, by))
}

// SetOptions changes a job's options. Requests with the same idempotency key, if not empty, are applied once.
func (c Client) SetOptions(ctx context.Context, jobID, idempotencyKey string, patch terms.Patch) (State, error) {
	return c.update(ctx, jobID, SetOptionsUpdate, idempotencyKey, patch)
}

// Approve lets a waiting job go on. A refusal is a *temporal.ApplicationError whose type is its code.
func (c Client) Approve(ctx context.Context, jobID, idempotencyKey string, approval Approval) (State, error) {
	if idempotencyKey != "" {
		// An approval for another landlord is no repeat, and must not be told of the first one's success.
		idempotencyKey += approval.ID
	}
	return c.update(ctx, jobID, ApproveUpdate, idempotencyKey, approval)
}

func (c Client) update(ctx context.Context, jobID, name, idempotencyKey string, argument any) (state State, err error) {
	ctx, cancel := context.WithTimeout(ctx, updateTimeout)
	defer cancel()
	if idempotencyKey == "" {
		idempotencyKey = uuid.NewString()
	}
	// The idempotency key is the caller's own text, which must not reach history.
	id := fmt.Sprintf("%s%s-%x", callerUpdatePrefix, name, sha256.Sum256([]byte(jobID+idempotencyKey)))
	if c.key != "" {
		id += updateByKey + string(c.key)
	}
	handle, err := c.Temporal.UpdateWorkflow(ctx, client.UpdateWorkflowOptions{
		WorkflowID:   JobID(jobID),
		UpdateName:   name,
		UpdateID:     id,
		Args:         []any{argument},
		WaitForStage: client.WorkflowUpdateStageCompleted,
	})
	if err == nil {
		// A rejection comes from here.
		err = handle.Get(ctx, &state)
	}
	return state, notRunning(err)
}

// WakeLease has a lease's workflow read it again, since it is new, changed or gone. It starts one if there is none.
func (c Client) WakeLease(ctx context.Context, leaseID string) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	_, err := c.Temporal.SignalWithStartWorkflow(ctx, LeaseID(leaseID), ChangedSignal, nil,
		client.StartWorkflowOptions{TaskQueue: LeaseQueue, StaticSummary: "Remind a tenant of a lease's steps"},
		LeaseWatch, LeaseInput{LeaseID: leaseID})
	return err
}

// Deliver starts a delivery's workflow. One that is running is left to go on, unless restart is set, which has it
// tried at once with all its attempts.
func (c Client) Deliver(ctx context.Context, deliveryID, ownerID string, restart bool) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	options := client.StartWorkflowOptions{
		ID: DeliveryID(deliveryID), TaskQueue: WebhookQueue, StaticSummary: "Post an event to a webhook",
		Priority:                 temporal.Priority{FairnessKey: account.FairKey(ownerID)},
		WorkflowIDConflictPolicy: enumspb.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
	}
	if restart {
		options.WorkflowIDConflictPolicy = enumspb.WORKFLOW_ID_CONFLICT_POLICY_TERMINATE_EXISTING
	}
	_, err := c.Temporal.ExecuteWorkflow(ctx, options, Delivery, deliveryID)
	return err
}

// Forget deletes a deleted job's history, which has its amounts and dates. A workflow that is still open gets a
// while to answer its senders and close.
func (c Client) Forget(ctx context.Context, jobID string) error {
	closing, cancel := context.WithTimeout(ctx, updateTimeout)
	defer cancel()
	_ = c.Temporal.GetWorkflow(closing, JobID(jobID), "").Get(closing, nil)
	_, err := c.DeleteHistory(ctx, jobID)
	return err
}

// DeleteHistory has Temporal delete a job's workflow, which it does in the background. It reports whether there was
// none left.
func (c Client) DeleteHistory(ctx context.Context, jobID string) (gone bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	_, err = c.Temporal.WorkflowService().DeleteWorkflowExecution(ctx, &workflowservice.DeleteWorkflowExecutionRequest{
		Namespace:         cmp.Or(c.Namespace, client.DefaultNamespace),
		WorkflowExecution: &commonpb.WorkflowExecution{WorkflowId: JobID(jobID)},
	})
	if IsMissing(err) {
		return true, nil
	}
	return false, err
}

// Ping reports whether Temporal answers. It does not use the health check, which Temporal Cloud refuses to an API key.
func (c Client) Ping(ctx context.Context) error {
	_, err := c.Workers(ctx, MainQueue)
	return err
}

// Workers returns how many are polling a task queue. One that was killed counts for a little over a minute more.
func (c Client) Workers(ctx context.Context, queue string) (count int, err error) {
	const longestPoll = 75 * time.Second
	found, err := c.Temporal.DescribeTaskQueue(ctx, queue, enumspb.TASK_QUEUE_TYPE_ACTIVITY)
	for _, poller := range found.GetPollers() {
		if time.Since(poller.GetLastAccessTime().AsTime()) < longestPoll {
			count++
		}
	}
	return count, err
}

func notRunning(err error) error {
	if IsMissing(err) {
		return ErrNotRunning
	}
	return err
}

// IsMissing reports whether Temporal has no such run.
func IsMissing(err error) bool {
	_, missing := errors.AsType[*serviceerror.NotFound](err)
	return missing
}
