// Package activities holds the work that workflows schedule. Each activity is thin: it loads what it
// needs by job ID, calls into internal, stores the result, and turns an error into a retry decision.
//
// Arguments, results and errors all land in workflow history, so they hold IDs, codes and numbers only.
package activities

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/market/lookup"
	"github.com/deedcheck/deedcheck/internal/metrics"
	"github.com/deedcheck/deedcheck/internal/notify"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
)

// The activities' names, as workflow history records them.
const (
	ParseName         = string(job.StepParsing)
	LookUpName        = "LookUp"
	AssessName        = "Assess"
	AnalyzeName       = string(job.StepAnalysis)
	PostProcessName   = string(job.StepPostProcessing)
	SaveStateName     = "SaveState"
	ReserveName       = "Reserve"
	FinishName        = "Finish"
	ReconcileName     = "Reconcile"
	PurgeName         = "Purge"
	StartJobsName     = "StartJobs"
	PostDeliveryName  = "PostDelivery"
	CloseDeliveryName = "CloseDelivery"
	RemindName        = "Remind"
)

// Activities is what a worker's activities need.
type Activities struct {
	Store    *store.Store
	Temporal client.Client
	// Model is nil when none is configured.
	Model      *model.Client
	PublicData lookup.Config
	// OperatorWebhook has no URL if none is set.
	OperatorWebhook account.Webhook
	Senders         notify.Senders
	ReminderHours   lease.Hours
	Retention       store.Retention
	Metrics         *metrics.Metrics
	Log             *slog.Logger

	breaker modelBreaker
}

// ByName returns every activity under its name, for registering.
func (a *Activities) ByName() map[string]any {
	return map[string]any{
		ParseName:         a.Parse,
		LookUpName:        a.LookUp,
		AssessName:        a.Assess,
		AnalyzeName:       a.Analyze,
		PostProcessName:   a.PostProcess,
		SaveStateName:     a.SaveState,
		ReserveName:       a.Reserve,
		FinishName:        a.Finish,
		ReconcileName:     a.Reconcile,
		PurgeName:         a.Purge,
		StartJobsName:     a.StartJobs,
		PostDeliveryName:  a.PostDelivery,
		CloseDeliveryName: a.Store.CloseDelivery,
		RemindName:        a.Remind,
	}
}

func (a *Activities) runs(ctx context.Context) runs.Client {
	return runs.Client{Temporal: a.Temporal, Namespace: activity.GetInfo(ctx).Namespace}
}

// refuse is classify, but first saves a refusal's message in the job's row, since it may quote a document.
func (a *Activities) refuse(ctx context.Context, jobID string, err error) error {
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		err = cmp.Or(a.Store.SaveRefusal(ctx, jobID, refused), err)
	}
	return classify(err)
}

// classify marks the errors that no retry can fix, with their code as the error's type. Any other
// error, nil included, is returned as it is.
func classify(err error) error {
	var code string
	switch refused, isRefusal := errors.AsType[*refusal.Error](err); {
	case isRefusal:
		code = refused.Code
	case errors.Is(err, store.ErrQuotaExceeded):
		code = job.CodeDailyLimit
	case errors.Is(err, store.ErrApprovalGone):
		code = job.CodeReserveFailed
	case errors.Is(err, store.ErrFinal), errors.Is(err, store.ErrNotFound), errors.Is(err, casefile.ErrNeverRead):
		code = job.CodeFinished
	default:
		return err
	}
	return temporal.NewNonRetryableApplicationError(job.Refuse(code).Message.English, code, nil)
}
