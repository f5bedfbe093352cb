package workflows

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/mock"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/market/lookup"
)

func TestALookUpThatNeverEndsCostsANoticeAndNotTheJob(t *testing.T) {
	work := newActivities(t)
	work.PublicData.Key = "set"
	r := newTrial(t, work, false, deed)
	r.OnActivity(activities.LookUpName, mock.Anything, mock.Anything).Return(
		func(ctx context.Context, in activities.LookUpInput) (activities.LookUpResult, error) {
			if in.Reach == lookup.Services {
				return activities.LookUpResult{}, errors.New("the worker died")
			}
			return work.LookUp(ctx, in)
		})
	require.Equal(t, job.Completed, r.run(0).Phase)
	found, err := casefile.Market(t.Context(), work.Store, r.job.ID)
	require.NoError(t, err)
	require.Equal(t, []market.Notice{{Fact: market.Sales, Cause: market.Unavailable}}, found.Notices)
	require.Equal(t, market.NotFetched, found.Reason)
}
