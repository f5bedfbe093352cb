//go:build unix

package chaos

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	enumspb "go.temporal.io/api/enums/v1"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/notify/outbox"
)

// check is something that must hold of each record that it is for. spoil does to a record the harm that it guards
// against, without writing into anything that the record shares.
type check struct {
	name  string
	isFor func(record) bool
	holds func(assert.TestingT, record) bool
	spoil func(*record)
}

// verify runs every check, and then shows on one of the run's own records that each can fail.
func verify(t *testing.T, records []record) {
	for _, c := range checks {
		t.Run(c.name, func(t *testing.T) {
			var spoilt *record
			for _, r := range records {
				if !c.isFor(r) {
					continue
				}
				if spoilt = &r; !c.holds(t, r) {
					t.Errorf("%s, job %s, went %v with %q", r.row.FileName, r.row.ID, phases(r.row.Events),
						r.row.Latest().Code)
				}
			}
			if assert.NotNil(t, spoilt, "it was for no job") {
				c.spoil(spoilt)
				assert.False(t, c.holds(&assert.CollectT{}, *spoilt), "it cannot fail")
			}
		})
	}
}

func always(record) bool { return true }

func (r record) hasReport() bool { return r.row.Phase == job.Completed }

// needsOCR is true of a scan, and of a copy with one page, whose security pattern cannot be told from a picture.
func (r record) needsOCR() bool {
	return slices.ContainsFunc(r.calm.Readings, func(reading registry.Reading) bool { return reading.OCR })
}

// isComparable leaves out a job whose look-up an outage cut short, which its report says.
func (r record) isComparable() bool {
	return r.hasReport() && !r.user.beforeUpgrade &&
		!slices.ContainsFunc(r.shown.Market.Notices, func(n market.Notice) bool {
			return !slices.Contains(r.calm.Market.Notices, n)
		})
}

var checks = []check{{
	"a second job only after a lost answer and a failure", always,
	func(t assert.TestingT, r record) bool {
		// A failed job gives up its identity, and version 1 knew no Idempotency-Key.
		return assert.True(t, r.isKnown() || r.user.uploadRepeated && r.user.beforeUpgrade && r.row.Phase == job.Failed)
	},
	func(r *record) { r.user.jobID, r.user.uploadRepeated = "another", false },
}, {
	"an end that its user's actions explain", record.isKnown,
	func(t assert.TestingT, r record) bool {
		p, last := r.user, r.row.Latest()
		return assert.Equal(t, p.badFile, r.calm.Phase == job.Failed) && assert.True(t, map[job.Phase]bool{
			job.Completed: !p.badFile && p.review == p.approved,
			job.Cancelled: p.cancelled,
			job.Failed: p.badFile && (last.Message == r.calm.Description || p.beforeUpgrade) ||
				p.tightQuota && (!p.review || r.needsOCR()) && last.Code == job.CodeDailyLimit,
		}[r.row.Phase])
	},
	func(r *record) { r.row.Phase, r.user.cancelled = job.Cancelled, false },
}, {
	"each change of options applied once", func(r record) bool { return r.isKnown() && r.user.approved },
	func(t assert.TestingT, r record) bool {
		return assert.Equal(t, 1+len(r.user.changes)+r.user.unsavedChanges, r.row.OptionsVersion)
	},
	func(r *record) { r.row.OptionsVersion++ },
}, {
	"each event seen once by both subscribers", record.isKnown,
	func(t assert.TestingT, r record) bool {
		return assert.Equal(t, [2][]job.Event{r.row.Events, r.row.Events}, r.user.seen)
	},
	func(r *record) { r.user.seen[1] = r.user.seen[1][1:] },
}, {
	"one final event", always,
	func(t assert.TestingT, r record) bool {
		return assert.Equal(t, []job.Phase{r.row.Phase}, finalOnes(phases(r.row.Events)))
	},
	func(r *record) { r.row.Events = append(slices.Clone(r.row.Events), r.row.Latest()) },
}, {
	"one end on record", always,
	func(t assert.TestingT, r record) bool {
		return assert.Equal(t, []job.Phase{r.row.Phase}, finalOnes(r.actions))
	},
	func(r *record) { r.actions = nil },
}, {
	"at most one approval on record", always,
	func(t assert.TestingT, r record) bool { return assert.LessOrEqual(t, tally(r.actions)["approved"], 1) },
	func(r *record) { r.actions = []job.Phase{"approved", "approved"} },
}, {
	"a workflow that closed as its job did", always,
	func(t assert.TestingT, r record) bool {
		if r.workflow == enumspb.WORKFLOW_EXECUTION_STATUS_UNSPECIFIED {
			return assert.True(t, r.row.Phase == job.Cancelled && r.row.Revision == 0, "cancelled before its start")
		}
		want := map[job.Phase]string{job.Completed: "Completed", job.Failed: "Failed", job.Cancelled: "Canceled"}
		return assert.Equal(t, want[r.row.Phase], r.workflow.String())
	},
	func(r *record) { r.workflow = enumspb.WORKFLOW_EXECUTION_STATUS_TERMINATED },
}, {
	"webhooks that tell its end", always,
	func(t assert.TestingT, r record) bool {
		last := r.row.Latest()
		return !slices.ContainsFunc(r.webhooks, func(body outbox.Event) bool {
			want := outbox.Event{
				ID: body.ID, JobID: r.row.ID, Caller: r.row.OwnerID, Status: last.Status, Phase: r.row.Phase,
				Code: last.Code, SafetyLevel: r.row.Verdict, EndedAt: last.Timestamp,
				OverallLevel: r.row.Overall.Level, Outcome: r.row.Overall.Outcome,
			}
			if want.OverallLevel != "" {
				want.HomeID = r.row.HomeID
			}
			if body.Type != "" || !r.user.beforeUpgrade {
				want.Type, want.Timestamp = "job."+strings.ToLower(string(last.Status)), last.Timestamp
			}
			return !assert.Equal(t, want, body)
		})
	},
	func(r *record) { r.row.Verdict += "?" },
}, {
	"a charge if it completed, and else no hold", always,
	func(t assert.TestingT, r record) bool {
		return assert.Equal(t, map[bool]job.Hold{true: job.Charged}[r.hasReport()], r.row.Hold)
	},
	func(r *record) { r.row.Hold = job.Held },
}, {
	// This catches both a hold that was never given back and a second charge.
	"a quota counter that equals the completed jobs", always,
	func(t assert.TestingT, r record) bool { return assert.Equal(t, r.completed, r.counted) },
	func(r *record) { r.counted++ },
}, {
	"a quota that is not overdrawn", func(r record) bool { return r.quota > 0 },
	func(t assert.TestingT, r record) bool { return assert.LessOrEqual(t, r.completed, r.quota) },
	func(r *record) { r.completed = r.quota + 1 },
}, {
	"the options of an undisturbed job", record.hasReport,
	func(t assert.TestingT, r record) bool {
		return assert.Equal(t, r.calm.Options, r.shown.Options) && assert.NotNil(t, r.shown.Result)
	},
	func(r *record) { r.shown.Options.Deposit = new(int64(1)) },
}, {
	"the readings of an undisturbed job", func(r record) bool { return r.hasReport() && !r.user.beforeUpgrade },
	func(t assert.TestingT, r record) bool { return assert.Equal(t, r.calm.Readings, r.shown.Readings) },
	func(r *record) { r.shown.Readings = nil },
}, {
	"the findings and figures of an undisturbed job", record.isComparable,
	func(t assert.TestingT, r record) bool { return assert.Equal(t, timeless(r.calm), timeless(r.shown)) },
	func(r *record) {
		report := *r.shown.Result
		report.Deposit, r.shown.Result = nil, &report
	},
}, {
	"one lease, with its workflow", func(r record) bool { return r.user.leaseID != "" },
	func(t assert.TestingT, r record) bool {
		return assert.Equal(t, []string{r.user.leaseID}, r.leases) && assert.Equal(t, runningStatus, r.watch)
	},
	func(r *record) { r.leases = slices.Repeat(r.leases, 2) },
}, {
	"each reminder that is due, under one ID", func(r record) bool { return r.user.leaseID != "" },
	func(t assert.TestingT, r record) bool {
		sameDay := locale.Day(r.row.CreatedAt) == locale.Day(time.Now())
		return assert.NotEmpty(t, r.due) && assert.Subset(t, r.reminded, r.due) &&
			(!sameDay || assert.Subset(t, r.due, r.reminded))
	},
	func(r *record) { r.reminded = nil },
}}

func finalOnes(all []job.Phase) []job.Phase {
	return slices.DeleteFunc(slices.Clone(all), func(phase job.Phase) bool { return !phase.Final() })
}

// timeless returns a report less the time of its look-up.
func timeless(j harness.Job) assess.Report {
	report, found := j.Result.Report, *j.Result.Market
	found.FetchedAt, report.Market = time.Time{}, &found
	return report
}
