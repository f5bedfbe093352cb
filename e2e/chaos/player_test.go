//go:build unix

package chaos

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/tmaxmax/go-sse"
	"golang.org/x/sync/errgroup"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// player carries out a plan as a careful client would: when a request fails it repeats it, with the
// same idempotency key, at the other gateway.
type player struct {
	plan
	key      string
	gateways [2]string
	// struck is closed once the wave's fault has struck.
	struck <-chan struct{}

	// What follows is read only after play has returned.
	jobID, leaseID string
	// seen is what each of two subscribers received.
	seen [2][]job.Event
	// unsavedChanges counts those that the job took but could not confirm, and which were sent anew.
	unsavedChanges int
	// Each of these means that the request was accepted.
	approved, cancelled bool
	uploadRepeated      bool
	// turn picks the gateway, and retries counts the requests that met an outage.
	turn, retries int
}

// play uploads, calls accepted, and follows the job to its end on two streams.
func (p *player) play(t testing.TB, accepted func()) error {
	if err := p.upload(t); err != nil {
		return err
	}
	accepted()
	group, ctx := errgroup.WithContext(t.Context())
	// One subscriber steers. The other hangs up after each event and resumes at the other gateway.
	group.Go(func() error {
		return p.subscribe(ctx, 0, func(event job.Event) (bool, error) { return true, p.react(ctx, event) })
	})
	group.Go(func() error {
		return p.subscribe(ctx, 1, func(job.Event) (bool, error) { return false, nil })
	})
	if err := group.Wait(); err != nil || !p.lease || p.seen[0][len(p.seen[0])-1].Phase != job.Completed {
		return err
	}
	return p.startLease(t.Context())
}

// startLease has its balance day today, so that reminders are due at once.
func (p *player) startLease(ctx context.Context) error {
	today := locale.Day(time.Now())
	answer, err := p.send(ctx, http.MethodPost, "/api/deed/leases", "application/json",
		fmt.Appendf(nil, `{"jobId":%q,"contractDate":"%s","balanceDate":"%s","endDate":"%s"}`,
			p.jobID, today.AddDays(-7), today, today.AddYears(2)))
	if err != nil {
		return err
	}
	var made harness.Lease
	if answer.Status > http.StatusCreated || json.Unmarshal(answer.Data, &made) != nil {
		return unexpected("lease", answer)
	}
	p.leaseID = made.LeaseID
	return nil
}

func (p *player) upload(t testing.TB) error {
	fields := maps.Clone(p.options)
	fields["review"] = strconv.FormatBool(p.review)
	contentType, body := harness.Form(t, fields, p.file)
	answer, err := p.send(t.Context(), http.MethodPost, "/api/deed/upload", contentType, body.Bytes())
	if err != nil {
		return err
	}
	p.uploadRepeated = p.retries > 0
	if answer.Status != http.StatusAccepted && (answer.Status != http.StatusOK || !p.uploadRepeated) {
		return unexpected("upload", answer)
	}
	var accepted harness.Job
	err = json.Unmarshal(answer.Data, &accepted)
	p.jobID = accepted.JobID
	return err
}

func (p *player) react(ctx context.Context, event job.Event) error {
	switch {
	case p.cancelled:
		return nil
	case event.ID == p.cancelAfter:
		return p.cancel(ctx)
	case event.Phase == job.AwaitingApproval && event.OptionsVersion == 0 && !p.approved:
		return p.decide(ctx)
	}
	return nil
}

func (p *player) cancel(ctx context.Context) error {
	answer, err := p.send(ctx, http.MethodPost, harness.Jobs+p.jobID+"/cancel", "", nil)
	if err != nil {
		return err
	}
	if answer.Status != http.StatusAccepted {
		return unexpected("cancel", answer)
	}
	p.cancelled = true
	return nil
}

// decide changes the options and approves. If the quota refuses that, it cancels.
func (p *player) decide(ctx context.Context) error {
	version := 1
	for _, change := range p.changes {
		answer, err := p.update(ctx, http.MethodPatch, "/options", change)
		if err != nil {
			return err
		}
		var changed harness.Job
		if answer.Status != http.StatusOK || json.Unmarshal(answer.Data, &changed) != nil {
			return unexpected("change of options", answer)
		}
		version = changed.OptionsVersion
	}
	if p.holdsOn {
		select {
		case <-p.struck:
		case <-ctx.Done():
		}
	}

	answer, err := p.update(ctx, http.MethodPost, "/approve", harness.Fields{"optionsVersion": strconv.Itoa(version)})
	switch {
	case err != nil:
		return err
	case answer.Status == http.StatusOK:
		p.approved = true
		return nil
	case answer.Code == job.CodeDailyLimit && p.tightQuota:
		return p.cancel(ctx)
	}
	return unexpected("approval", answer)
}

// update starts over, with a new idempotency key, when the job answers that it could not save.
func (p *player) update(ctx context.Context, method, action string, fields harness.Fields) (harness.Answer, error) {
	body, _ := json.Marshal(fields)
	for {
		answer, err := p.send(ctx, method, harness.Jobs+p.jobID+action, "application/json", body)
		if err != nil || !notSaved(answer) {
			return answer, err
		}
		if answer.Code == job.CodeOptionsNotSaved {
			p.unsavedChanges++
		}
	}
}

func notSaved(answer harness.Answer) bool {
	return answer.Code == job.CodeOptionsNotSaved || answer.Code == job.CodeReserveFailed
}

// send repeats a request until it gets an answer that is not an outage's.
func (p *player) send(ctx context.Context, method, path, contentType string, body []byte) (harness.Answer, error) {
	header := http.Header{"Content-Type": {contentType}, "Idempotency-Key": {rand.Text()}}
	for ; ctx.Err() == nil; time.Sleep(retryEvery) {
		p.turn++
		response, err := p.open(ctx, p.turn, method, path, header, body)
		if err == nil {
			answer := harness.Answer{Status: response.StatusCode}
			answer.Body, err = io.ReadAll(response.Body)
			response.Body.Close()
			if err == nil && json.Unmarshal(answer.Body, &answer) == nil && (answer.Status < 500 || notSaved(answer)) {
				return answer, nil
			}
		}
		p.retries++
	}
	return harness.Answer{}, ctx.Err()
}

func (p *player) open(
	ctx context.Context, turn int, method, path string, header http.Header, body []byte,
) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, p.gateways[turn%2]+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = header.Clone()
	request.Header.Set("Authorization", "Bearer "+p.key)
	return http.DefaultClient.Do(request)
}

// subscribe is an EventSource: it reconnects with Last-Event-ID until it is told 204, and any other
// status but 200 is the end of it. handle says whether to stay on the connection.
func (p *player) subscribe(ctx context.Context, subscriber int, handle func(job.Event) (stay bool, err error)) error {
	seen := &p.seen[subscriber]
	for turn := subscriber; ctx.Err() == nil; turn++ {
		header, before := http.Header{"Accept": {"text/event-stream"}}, len(*seen)
		if before > 0 {
			header.Set("Last-Event-ID", strconv.Itoa((*seen)[before-1].ID))
		}
		if response, err := p.open(ctx, turn, http.MethodGet, harness.Jobs+p.jobID+"/stream", header, nil); err == nil {
			err = readEvents(response, seen, handle)
			response.Body.Close()
			if err != nil || response.StatusCode == http.StatusNoContent {
				return err
			}
		}
		if len(*seen) == before {
			time.Sleep(retryEvery)
		}
	}
	return ctx.Err()
}

func readEvents(response *http.Response, seen *[]job.Event, handle func(job.Event) (bool, error)) error {
	if response.StatusCode != http.StatusOK && response.StatusCode != http.StatusNoContent {
		return fmt.Errorf("the stream answered %d, which stops an EventSource for good", response.StatusCode)
	}
	// A broken stream ends with no data, and is resumed.
	for frame := range sse.Read(response.Body, nil) {
		if frame.Data == "" {
			continue
		}
		var event job.Event
		if err := json.Unmarshal([]byte(frame.Data), &event); err != nil {
			return err
		}
		*seen = append(*seen, event)
		if stay, err := handle(event); err != nil || !stay {
			return err
		}
	}
	return nil
}

func unexpected(request string, answer harness.Answer) error {
	return fmt.Errorf("the %s was answered %d: %s", request, answer.Status, answer.Body)
}
