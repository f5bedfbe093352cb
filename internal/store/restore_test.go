package store

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func TestAWorkflowThatForgotAChangeOfOptionsIsNotBelieved(t *testing.T) {
	changed, other := terms.Options{Deposit: new(int64(300_000_000))}, terms.Options{Deposit: new(int64(1_000_000))}
	onBoth(t, func(t *testing.T, open func() *Store) {
		s := open()
		for name, c := range map[string]struct {
			save  job.Snapshot
			fails bool
		}{
			"a late save": {
				job.Snapshot{Revision: 2, Phase: job.Reserving, OptionsVersion: 1}, false,
			},
			"a repeated save": {
				job.Snapshot{Revision: 5, Phase: job.AwaitingApproval, OptionsVersion: 2, Options: changed}, false,
			},
			"a database that is behind": {
				job.Snapshot{Revision: 9, Phase: job.Analyzing, OptionsVersion: 4, Options: other}, false,
			},
			"a later save without it": {job.Snapshot{Revision: 6, Phase: job.Reserving, OptionsVersion: 1}, true},
			"another change in its place": {
				job.Snapshot{Revision: 5, Phase: job.AwaitingApproval, OptionsVersion: 2, Options: other}, true,
			},
			"an analysis begun from before": {job.Snapshot{Revision: 4, Phase: job.Analyzing, OptionsVersion: 1}, true},
		} {
			caller := visitor(name)
			id := create(t, s, caller, name)
			_, err := s.Advance(t.Context(), id,
				job.Snapshot{Revision: 5, Phase: job.AwaitingApproval, OptionsVersion: 2, Options: changed})
			require.NoError(t, err)

			_, err = s.Advance(t.Context(), id, c.save)
			if !c.fails {
				require.NoError(t, err, name)
				continue
			}
			require.ErrorIs(t, err, ErrContradicted, name)
			require.Equal(t, changed, load(t, s, id).Options, name)
		}
	})
}
