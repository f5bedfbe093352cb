package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/job"
)

// AuditRecord says who did what. The actor is a credential's ID, a share link's, "operator" or "system".
type AuditRecord struct {
	At time.Time `json:"at"`
	// JobID is empty if the action was on no job.
	JobID  string `json:"jobId"`
	Actor  string `json:"actor"`
	Action string `json:"action"`
	AuditDetail

	id, ownerID string
}

// AuditDetail is what more there is to say of an action. It outlives its job, so it holds nothing from a document.
type AuditDetail struct {
	// Key made the job that has ended, or is the one that an operator changed.
	Key string `json:"key,omitempty"`

	SafetyLevel   string   `json:"safetyLevel,omitempty"`
	Code          string   `json:"code,omitempty"`
	RuleVersion   string   `json:"ruleVersion,omitempty"`
	ReaderVersion int      `json:"readerVersion,omitempty"`
	Files         []string `json:"files,omitempty"`

	// Route is that of a read, and Phase the job's at the time.
	Route   string    `json:"route,omitempty"`
	Phase   job.Phase `json:"phase,omitempty"`
	LeaseID string    `json:"leaseId,omitempty"`
	HomeID  string    `json:"homeId,omitempty"`
}

// repeatedRead is how long a record of a read stands for the same read again, so that polling does not fill the trail.
const repeatedRead = time.Minute

const (
	selectAudit = `SELECT at, job_id, actor, action, detail, id FROM audit `
	// forgetDetail leaves no verdict or file's hash of a tenant's job behind it.
	forgetDetail = `UPDATE audit SET detail = '{}' WHERE job_id = $1 AND organisation_id = ''`
)

func scanAudit(row scanner) (record AuditRecord, err error) {
	var at int64
	err = row.Scan(&at, &record.JobID, &record.Actor, &record.Action, asJSON{&record.AuditDetail}, &record.id)
	record.At = time.UnixMicro(at)
	return record, err
}

func (r AuditRecord) organisationID() string {
	if account.IsOrganisation(r.ownerID) {
		return r.ownerID
	}
	return ""
}

func actionOn(j *job.Job, by job.Actor, action string) AuditRecord {
	actor := string(cmp.Or(by, job.BySystem))
	if by == job.ByCaller {
		actor = j.CredentialID
	}
	return AuditRecord{ownerID: j.OwnerID, JobID: j.ID, Actor: actor, Action: action}
}

func (s *Store) audit(ctx context.Context, tx *sql.Tx, j *job.Job, by job.Actor, action string) error {
	return s.record(ctx, tx, actionOn(j, by, action))
}

// auditEnd records a job's end with all that its verdict came from.
func (s *Store) auditEnd(ctx context.Context, tx *sql.Tx, j *job.Job, by job.Actor) error {
	record := actionOn(j, by, string(j.Phase))
	record.Key, record.SafetyLevel, record.Code = j.CredentialID, j.Verdict, j.Latest().Code
	hashes, hashesErr := collect(ctx, tx, scanText, `SELECT sha256 FROM job_documents JOIN files USING (document_id)
		WHERE job_id = $1 ORDER BY job_documents.ordinal, files.ordinal`, j.ID)
	reports, reportsErr := collect(ctx, tx, func(row scanner) (body []byte, err error) {
		err = row.Scan(s.sealed(&body))
		return body, err
	}, `SELECT body FROM artifacts WHERE job_id = $1 AND kind = $2`, j.ID, Report)
	if err := errors.Join(hashesErr, reportsErr); err != nil {
		return err
	}
	var report struct {
		RuleVersion   string
		ReaderVersion int
	}
	if len(reports) > 0 && json.Unmarshal(reports[0], &report) != nil {
		s.log.Error("the versions of a report cannot be audited", "job", j.ID)
	}
	record.Files, record.RuleVersion, record.ReaderVersion = hashes, report.RuleVersion, report.ReaderVersion
	return s.record(ctx, tx, record)
}

// record keeps an action in the action's own transaction, so it is recorded once or not at all.
// The savepoint keeps a failed record from failing the action.
func (s *Store) record(ctx context.Context, tx *sql.Tx, r AuditRecord) error {
	if _, err := tx.ExecContext(ctx, `SAVEPOINT audit`); err != nil {
		return err
	}
	// Microseconds keep two actions of one transaction in order.
	_, err := tx.ExecContext(ctx, `INSERT INTO audit (at, id, organisation_id, job_id, actor, action, detail)
		VALUES ($1, $2, $3, $4, $5, $6, $7)`, s.Now().UnixMicro(), uuid.Must(uuid.NewV7()).String(),
		r.organisationID(), r.JobID, r.Actor, r.Action, asJSON{r.AuditDetail})
	if err != nil {
		s.log.Error("audit record lost", "job", r.JobID, "actor", r.Actor, "action", r.Action, "error", err)
		_, err = tx.ExecContext(ctx, `ROLLBACK TO SAVEPOINT audit`)
	}
	return err
}

// AuditRead records that something was read, unless the same read has just been.
func (s *Store) AuditRead(ctx context.Context, actor string, subject account.Subject, detail AuditDetail) error {
	r := AuditRecord{ownerID: subject.OwnerID, JobID: subject.JobID, Actor: actor, Action: "read", AuditDetail: detail}
	same, err := collect(ctx, s.reader, scanText, `SELECT id FROM audit
		WHERE job_id = $1 AND organisation_id = $2 AND at > $3 AND actor = $4 AND action = $5 AND detail = $6 LIMIT 1`,
		r.JobID, r.organisationID(), s.Now().Add(-repeatedRead).UnixMicro(), r.Actor, r.Action, asJSON{detail})
	if err == nil && len(same) == 0 {
		err = s.transact(ctx, func(tx *sql.Tx) error { return s.record(ctx, tx, r) })
	}
	return wrap(err, "audit a read by", actor)
}

// AuditTrail returns the records since a time, oldest first: one job's, or all if id is empty.
func (s *Store) AuditTrail(ctx context.Context, id string, since time.Time) ([]AuditRecord, error) {
	picked := selection{}.and("at >= ?", since.UnixMicro())
	if id != "" {
		picked = picked.and("job_id = ?", id)
	}
	records, err := collect(ctx, s.reader, scanAudit, selectAudit+picked.where()+` ORDER BY at, id`, picked.args...)
	return records, wrap(err, "read the audit trail of", cmp.Or(id, "all jobs"))
}

// OwnTrail returns part of an organisation's records: one job's, or all if jobID is empty.
func (s *Store) OwnTrail(ctx context.Context, ownerID, jobID string, w Window) (Page[AuditRecord], error) {
	picked := selection{}.and("organisation_id = ?", ownerID).within(w, "at", time.Time.UnixMicro)
	if jobID != "" {
		picked = picked.and("job_id = ?", jobID)
	} else {
		picked = picked.and("organisation_id <> ''")
	}
	records, err := collect(ctx, s.reader, scanAudit, selectAudit+picked.newestFirst(w, "at"), picked.args...)
	page := pageOf(records, w, func(r AuditRecord) Cursor { return Cursor{r.At.UnixMicro(), r.id} })
	return page, wrap(err, "read the audit trail of", ownerID)
}
