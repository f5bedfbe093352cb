package server_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	historypb "go.temporal.io/api/history/v1"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/market/lookup"
	"github.com/deedcheck/deedcheck/internal/market/publicdata"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/testkit/modeltest"
	"github.com/deedcheck/deedcheck/internal/testkit/standin"
	"github.com/deedcheck/deedcheck/server"
)

func blankScan(t *testing.T, pages int) []job.File {
	var page bytes.Buffer
	require.NoError(t, png.Encode(&page, image.NewGray(image.Rect(0, 0, 700, 700))))
	return slices.Repeat([]job.File{{Name: "page.png", Content: page.Bytes()}}, pages)
}

// queuesOf returns those on which a job's closed workflow scheduled activities.
func (g *gateway) queuesOf(id string) (queues []string) {
	for _, activity := range g.scheduledFor(id) {
		queues = append(queues, activity.GetTaskQueue().GetName())
	}
	return queues
}

type scheduledActivity = historypb.ActivityTaskScheduledEventAttributes

func (g *gateway) scheduledFor(id string) (all []*scheduledActivity) {
	const untilItCloses = true
	events := g.work.Temporal.GetWorkflowHistory(g.t.Context(), runs.JobID(id), "", untilItCloses, 0)
	for events.HasNext() {
		event, err := events.Next()
		require.NoError(g.t, err)
		if scheduled := event.GetActivityTaskScheduledEventAttributes(); scheduled != nil {
			all = append(all, scheduled)
		}
	}
	return all
}

func TestACallerWithNoQuotaLeftGetsNoReadingOCROrLookUp(t *testing.T) {
	services := standin.New(t)
	services.KnowVilla(24_000)
	g := newSequentialGateway(t, func(c *server.Config, work *activities.Activities) {
		c.DailyQuota, c.MaxOpenJobs, c.MaxStoredBytes = 1, 1, 2e6
		work.PublicData = lookup.Config{
			DailyQuota: 1000, Rate: 1000, Config: publicdata.Config{Key: standin.Key, URL: services.URL},
		}
	})
	tenant, review := g.caller(), harness.Fields{"review": "true", "asOf": villaDay}
	require.Equal(t, job.Completed, tenant.Analyze(nil, cleanDeed).Last().Phase)

	unread := tenant.Ended(tenant.Start(nil, villaDeed))
	require.Equal(t, job.CodeDailyLimit, unread.Error.Code)
	require.Empty(t, unread.Readings)
	scan := tenant.Ended(tenant.Start(review, blankScan(t, 1)...))
	require.Equal(t, job.CodeDailyLimit, scan.Error.Code)
	require.NotContains(t, g.queuesOf(scan.JobID), runs.OCRQueue)
	tenant.Upload(nil, harness.PDF(make([]byte, 2e6))).Refused(t, 429, "TOO_MUCH_STORED")

	id := tenant.Start(review, villaDeed)
	tenant.Stream(id).Until(job.AwaitingApproval)
	require.Empty(t, services.Requests("getRTMSDataSvcRHTrade"))
	tenant.Do("POST", jobs+id+"/approve", "").Refused(t, 429, job.CodeDailyLimit)
	g.caller().Upload(review, cleanDeed).Refused(t, 429, "TOO_MANY_OPEN_JOBS")
	require.True(t, tenant.Upload(review, villaDeed).Job(t, 200).Duplicate)

	g.ahead.Store(int64(13 * time.Hour))
	tenant.Do("POST", jobs+id+"/approve", "").Job(t, 200)
	require.NotNil(t, tenant.Ended(id).Result.Market.Estimate, "the services are asked once there is quota")
	require.NotEmpty(t, services.Requests("getRTMSDataSvcRHTrade"))
}

func TestALongScanWaitsInAQueueOfItsOwn(t *testing.T) {
	g := newSequentialGateway(t, nil)
	for pages, queue := range map[int]string{20: runs.OCRQueue, 21: runs.LongOCRQueue} {
		tenant, parse := g.caller(), g.holds.next(activities.ParseName)
		id := tenant.Start(nil, blankScan(t, pages)...)
		harness.Await(t, parse.reached, "the first look at the files")
		require.Contains(t, g.scrape(), fmt.Sprintf("deedcheck_backlog_jobs{queue=%q} 1", queue))
		// This spares the time of reading them.
		require.NoError(t, g.work.Store.Delete(t.Context(), id, job.ByCaller))
		close(parse.release)
		require.Contains(t, g.queuesOf(id), queue)
	}
}

func TestAnotherCallersJobPassesAGreedyCallersAndIsToldItsPlace(t *testing.T) {
	alsoOnPostgres(t)
	g, fake := withModel(t, "openai")
	const backlog, atOnce = 8, 2
	var stalls []modeltest.Stall
	var replies []modeltest.Reply
	for range backlog + 1 {
		stalls = append(stalls, modeltest.NewStall())
		replies = append(replies, stalls[len(stalls)-1].Reply)
	}
	fake.Script(replies...)
	greedy, tenant := g.organisation(0), g.caller()
	var last *harness.Stream
	for i := range backlog {
		last = greedy.Analyze(harness.Fields{"deposit": fmt.Sprint(i+1, "억")}, cleanDeed)
		last.Until(job.Analyzing)
	}
	events := tenant.Analyze(nil, cleanDeed)
	id := events.Until(job.Analyzing).JobID
	require.Equal(t, "차례를 기다리고 있어요 (약 2번째)", events.Until(job.Analyzing).Message)
	require.Contains(t, string(tenant.Do("GET", jobs+id, "").Data), `"queuePosition":2`)
	require.GreaterOrEqual(t, last.Until(job.Analyzing).QueuePosition, backlog-atOnce)

	// In the order of arrival it would be the ninth to reach the model.
	for i := range 3 {
		stalls[i].Release()
		harness.Await(t, stalls[i+atOnce].Arrived, "the next call")
	}
	require.NotContains(t, string(tenant.Do("GET", jobs+id, "").Data), "queuePosition")
	for _, stall := range stalls {
		stall.Release()
	}
	require.Equal(t, job.Completed, events.Last().Phase)
}
