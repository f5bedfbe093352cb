package store

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/deedcheck/deedcheck/internal/job"
)

// The columns of a job, in the order of jobFields. The fixed ones never change after the insert.
const (
	fixedColumns    = "id, owner_id, credential_id, review, sample, trial, created_at"
	changingColumns = "network, file_name, identity_key, landlord_name, approved_name, options, options_version, " +
		"phase, revision, events, hold, hold_day, approved_on, refusal, unique_number, address, viewed_at, " +
		"multi_tenant, verdict, copy_date, webhook_due, deleted, since_id, changes_level, leased, reference, status, " +
		"file_size, fair_key, queue, queued_at, place, approved_at, event_count, decision, " +
		"home_id, joined_at, inherited, overall_level, overall_outcome"
	jobColumns = fixedColumns + ", " + changingColumns

	filesKept = `EXISTS (SELECT 1 FROM job_documents JOIN files USING (document_id)
		WHERE job_id = jobs.id AND content IS NOT NULL)`
	current = `coalesce((SELECT level || ' ' || outcome FROM homes
		WHERE homes.id = home_id AND job_id = jobs.id), '')`
	selectJob = "SELECT " + jobColumns + ", " + filesKept + ", " + current + " FROM jobs "
	// isRunning is spelled as in the index jobs_running, so that the index is used.
	isRunning = "phase NOT IN ('completed', 'failed', 'cancelled', 'expired')"
)

var (
	insertJob = "INSERT INTO jobs (" + jobColumns + ") VALUES (" + placeholders(jobColumns, 1) + ")"
	updateJob = "UPDATE jobs SET (" + changingColumns + ") = (" + placeholders(changingColumns, 2) + ") WHERE id = $1"
)

func placeholders(columns string, first int) string {
	marks := strings.Split(columns, ",")
	for i := range marks {
		marks[i] = fmt.Sprintf("$%d", first+i)
	}
	return strings.Join(marks, ", ")
}

// jobFields and changingFields serve both as scan targets and as arguments.
func (s *Store) jobFields(j *job.Job) []any {
	fixed := []any{&j.ID, &j.OwnerID, &j.CredentialID, &j.Review, &j.Sample, &j.Trial, millis{&j.CreatedAt}}
	return append(fixed, s.changingFields(j)...)
}

func (s *Store) changingFields(j *job.Job) []any {
	return []any{
		&j.Network, s.sealed(&j.FileName), &j.Key, s.sealed(&j.LandlordName), s.sealed(&j.ApprovedName),
		s.sealed(asJSON{&j.Options}), &j.OptionsVersion, &j.Phase, &j.Revision, s.sealed(asJSON{&j.Events}),
		&j.Hold, &j.HoldDay, asJSON{&j.ApprovedOn}, s.sealed(asJSON{&j.Refusal}), &j.UniqueNumber,
		s.sealed(&j.Address), asJSON{&j.ViewedAt}, &j.MultiTenant, &j.Verdict, asJSON{&j.CopyDate},
		&j.WebhookDue, &j.Deleted, &j.SinceID, &j.ChangesLevel, &j.Leased, &j.Reference,
		derived{string(j.Phase.Status())}, &j.FileSize, &j.FairKey, &j.Queue, millisOrNull{&j.QueuedAt}, &j.Position,
		millisOrNull{&j.ApprovedAt}, derived{int64(len(j.Events))}, &j.Decision, &j.HomeID,
		&j.JoinedAt, s.sealed(asJSON{&j.Inherited}), &j.Overall.Level, &j.Overall.Outcome,
	}
}

func (s *Store) scanJob(row scanner) (*job.Job, error) {
	var j job.Job
	var current string
	if err := row.Scan(append(s.jobFields(&j), &j.FilesKept, &current)...); err != nil {
		return nil, err
	}
	j.Current.Level, j.Current.Outcome, _ = strings.Cut(current, " ")
	return &j, nil
}

// asJSON stores a value in a TEXT column.
type asJSON struct{ value any }

func (c asJSON) Value() (driver.Value, error) {
	encoded, err := json.Marshal(c.value)
	return string(encoded), err
}

func (c asJSON) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return fmt.Errorf("want JSON text, found %T", column)
	}
	return json.Unmarshal([]byte(text), c.value)
}

// derived stores what follows from other columns, for queries. It is never read back.
type derived struct{ value driver.Value }

func (c derived) Value() (driver.Value, error) { return c.value, nil }
func (derived) Scan(any) error                 { return nil }

// millisOrNull is millis with NULL for the zero time.
type millisOrNull millis

func (c millisOrNull) Value() (driver.Value, error) {
	if c.time.IsZero() {
		return nil, nil
	}
	return millis(c).Value()
}

func (c millisOrNull) Scan(column any) error {
	if *c.time = (time.Time{}); column == nil {
		return nil
	}
	return millis(c).Scan(column)
}

// millis stores a time in a BIGINT column.
type millis struct{ time *time.Time }

func (c millis) Value() (driver.Value, error) { return c.time.UnixMilli(), nil }

func (c millis) Scan(column any) error {
	count, ok := column.(int64)
	if !ok {
		return fmt.Errorf("want milliseconds, found %T", column)
	}
	*c.time = time.UnixMilli(count)
	return nil
}
