package server

import (
	"cmp"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// What a new job starts from: an earlier job, then the home that its request names, then the request's own fields.

// successor returns a new job with what it inherits from another.
func successor(source *job.Job) *job.Job {
	j := &job.Job{
		Options: source.Options, LandlordName: source.Landlord(), Reference: source.Reference, Sample: source.Sample,
		Inherited: job.Inherited{
			Options: source.Options, Landlord: source.Landlord(),
			UniqueNumber: cmp.Or(source.UniqueNumber, source.Inherited.UniqueNumber),
		},
	}
	switch {
	case source.Phase == job.Completed:
		j.Inherited.HomeID = source.ShownHome()
	case source.Inherited.Named:
		// It takes the place of one that never got to that home.
		j.HomeID, j.Inherited = source.HomeID, source.Inherited
	}
	return j
}

// afterFiles is successor for a job to whose files some are added, or from which some are removed. The source may be
// nil.
func afterFiles(source *job.Job, added, removed bool) *job.Job {
	switch {
	case source == nil:
		return &job.Job{}
	case source.Sample && removed:
		// Its sums and its day were made up.
		return &job.Job{Options: terms.Options{Language: source.Options.Language}}
	}
	j := successor(source)
	j.Sample, j.Trial = j.Sample && !added, source.Trial
	return j
}

// newJob takes homeId and trial from a request's fields. A job that names a home starts from that home's answers.
func (s *Server) newJob(c echo.Context, who caller, f fields, j *job.Job) (_ *job.Job, err error) {
	if trial, given := f.take("trial"); given {
		if j.Trial, err = terms.ParseBool("trial", trial); err != nil {
			return nil, err
		}
	}
	id, _ := f.take("homeId")
	if id == "" {
		return j, nil
	}
	row, err := s.openHome(c, who, strings.TrimSpace(string(id)))
	if err != nil {
		return nil, err
	}
	h, err := casefile.Current(c.Request().Context(), s.store, row)
	if err != nil {
		return nil, notFoundAs(homeNotFound, err)
	}
	j.HomeID, j.Reference = h.ID, cmp.Or(h.Reference, j.Reference)
	j.Options, j.LandlordName = h.Said.With(j.Options, "asOf"), h.Said.Landlord
	j.Inherited = job.Inherited{Options: j.Options, Landlord: j.LandlordName, HomeID: h.ID, Named: true}
	return j, nil
}

// applyTo sets what a request says of a new job, over what the job has inherited.
func (f fields) applyTo(j *job.Job) (err error) {
	review, _ := f.take("review")
	if j.Review, err = terms.ParseBool("review", review); err != nil {
		return err
	}
	if name, given := f.take("landlordName"); given {
		if name != "" && !j.Inherited.Named {
			j.Inherited.Landlord = ""
		}
		if j.LandlordName, err = terms.ParseLandlordName(name); err != nil {
			return err
		}
	}
	if reference, given := f.take("reference"); given {
		if j.Reference, err = terms.ParseReference(reference); err != nil {
			return err
		}
	}
	patch, err := terms.Patch(f).WithRentApart()
	if err != nil {
		return err
	}
	j.Options, err = j.Options.Apply(patch)
	if !j.Inherited.Named {
		// What the request says is news, even if the earlier job said the same.
		for _, name := range j.Options.Differences(terms.Options{}) {
			if _, given := patch[name]; given {
				j.Inherited.Options = j.Inherited.Options.Without(name)
			}
		}
	}
	return err
}
