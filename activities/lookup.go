package activities

import (
	"cmp"
	"context"
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/analysis"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/market/lookup"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/samples"
)

// LookUpTimeLimit is how long LookUp waits for the government's services. It may look twice.
const LookUpTimeLimit = 2 * lookup.TimeLimit

// LookUpInput asks what a job's home is worth and what its building is.
type LookUpInput struct {
	JobID string `json:"jobId"`
	// AsOf is the option, which is zero for the job's own day.
	AsOf  civil.Date   `json:"asOf,omitzero"`
	Reach lookup.Reach `json:"reach,omitempty"`
}

// LookUpResult says how it went. What was found is in the database.
type LookUpResult struct {
	Estimated bool `json:"estimated"`
	Notices   int  `json:"notices,omitempty"`
}

// LookUp stores what the imported deals and the government's services say of a job's home.
func (a *Activities) LookUp(ctx context.Context, in LookUpInput) (LookUpResult, error) {
	ctx, stop := withHeartbeat(ctx)
	defer stop()
	j, err := a.Store.Job(ctx, in.JobID)
	if err == nil {
		err = a.Store.LeaveQueue(ctx, j)
	}
	if err != nil {
		return LookUpResult{}, classify(err)
	}
	facts, err := casefile.Facts(ctx, a.Store, j)
	if err != nil {
		return LookUpResult{}, classify(err)
	}
	find := lookup.Finder{Config: a.PublicData, Store: a.Store, Metrics: a.Metrics, Log: a.Log}.Within(in.Reach)
	if j.Sample {
		find = samples.Finder(j.FileName)
	}
	found, err := analysis.LookUp(ctx, find, facts, cmp.Or(in.AsOf, j.Day()))
	if err != nil {
		return LookUpResult{}, err
	}
	err = a.Store.Save(ctx, in.JobID, store.Market, found, func(j *job.Job) {
		if slices.ContainsFunc(found.Notices, func(n market.Notice) bool { return n.Cause != market.NothingFound }) {
			// The notice says to try again, so the same request must not be answered with this job.
			j.Key = ""
		}
	})
	return LookUpResult{Estimated: found.Estimate != nil, Notices: len(found.Notices)}, classify(err)
}
