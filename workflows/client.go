package workflows

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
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
	// updateTimeout covers a save, a reservation and another save.
	updateTimeout = 4 * handlerTimeout
)

// Client sends a caller's requests to the workflows of their jobs.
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

func (in Input) summary() string {
	if in.Review {
		return "Registry analysis, with review"
	}
	return "Registry analysis"
}

// Start starts a stored job's workflow. If it has one already, open or closed, nothing happens.
func (c Client) Start(ctx context.Context, j *job.Job) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	in := Input{JobID: j.ID, Review: j.Review, Options: j.Options, ApprovalTimeout: c.ApprovalTimeout}
	_, err := c.Temporal.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID:                       activities.WorkflowID(j.ID),
		TaskQueue:                MainQueue,
		StaticSummary:            in.summary(),
		TypedSearchAttributes:    firstAttributes(),
		WorkflowIDConflictPolicy: enumspb.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
		WorkflowIDReusePolicy:    enumspb.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE,
		EnableEagerStart:         true,
		Priority:                 activities.TurnOf(j.FairKey),
	}, DeedAnalysis, in)
	return err
}

// Progress queries a running job's events.
func (c Client) Progress(ctx context.Context, jobID string) ([]job.Event, error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	answer, err := c.Temporal.QueryWorkflowWithOptions(ctx, &client.QueryWorkflowWithOptionsRequest{
		WorkflowID: activities.WorkflowID(jobID),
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
	return notRunning(c.Temporal.SignalWorkflow(ctx, activities.WorkflowID(jobID), "", CancelSignal, by))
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
		WorkflowID:   activities.WorkflowID(jobID),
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

// WakeLease tells a lease's workflow that the lease is new, changed or gone.
func (c Client) WakeLease(ctx context.Context, leaseID string) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return activities.WakeLease(ctx, c.Temporal, leaseID)
}

// Redeliver has a pending delivery tried at once, with all its attempts.
func (c Client) Redeliver(ctx context.Context, d store.Delivery) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return activities.StartDelivery(ctx, c.Temporal, d, true)
}

// Forget deletes a deleted job's history, which has its amounts and dates. A workflow that is still open gets a
// while to answer its senders and close.
func (c Client) Forget(ctx context.Context, jobID string) error {
	closing, cancel := context.WithTimeout(ctx, updateTimeout)
	defer cancel()
	_ = c.Temporal.GetWorkflow(closing, activities.WorkflowID(jobID), "").Get(closing, nil)
	ctx, cancel = context.WithTimeout(ctx, callTimeout)
	defer cancel()
	_, err := activities.DeleteHistory(ctx, c.Temporal, c.Namespace, jobID)
	return err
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
	if _, ok := errors.AsType[*serviceerror.NotFound](err); ok {
		return ErrNotRunning
	}
	return err
}
