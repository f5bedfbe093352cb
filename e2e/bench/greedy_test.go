package bench_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

const greedyAddress = "192.0.2.66"

// BenchmarkBesideAGreedyCaller has no rate limit, so that only the bounds and the turns protect the bystander.
func BenchmarkBesideAGreedyCaller(b *testing.B) {
	probes := harness.Address(harness.Ports(b))
	s := serve(b, "--trusted-proxies", "127.0.0.1", "--metrics-listen", probes)
	sample := filepath.Join(needs.Root(b), "samples", "safe-apartment.pdf")
	photos, scan := pictures(b, sample, 2900), longScan(b, sample)
	bystander := harness.NewCaller(b, s.URL).With("X-Forwarded-For", "192.0.2.1")
	greedy := harness.NewCaller(b, s.URL).With("X-Forwarded-For", greedyAddress)
	own := bystander.Ended(bystander.Start(nil, s.deed)).JobID
	large := greedy.Ended(greedy.Start(nil, pictures(b, sample, 5050)...))
	require.Equal(b, job.Completed, large.Phase, large.Description)

	measure := func() (text, page []time.Duration, photoJob time.Duration) {
		// The pauses spread the samples over what the other caller goes through.
		for i := range 60 {
			text = append(text, atOnce(b, 1, 1, s.analyze))
			if time.Sleep(100 * time.Millisecond); i%10 == 0 {
				started := time.Now()
				require.Equal(b, 200, bystander.Do("GET", harness.Jobs+own+"/readings/0/pages/1", "").Status)
				page = append(page, time.Since(started))
			}
		}
		started, fields := time.Now(), harness.Fields{"deposit": strconv.FormatInt(2e8+s.uploads.Add(1), 10)}
		require.Equal(b, job.Completed, bystander.Analyze(fields, photos...).Last().Phase)
		return text, page, time.Since(started)
	}
	textAlone, pageAlone, photosAlone := measure()

	ctx, stop := context.WithCancel(b.Context())
	var pressing sync.WaitGroup
	defer pressing.Wait()
	defer stop()
	repeat := func(times int, pause time.Duration, work func()) {
		for range times {
			pressing.Go(func() {
				for ; ctx.Err() == nil; time.Sleep(pause) {
					work()
				}
			})
		}
	}
	// send returns the status, or 0 once the benchmark is over.
	send := func(method, path string, fields harness.Fields, files ...job.File) int {
		contentType, form := harness.Form(b, fields, files...)
		request, _ := http.NewRequestWithContext(ctx, method, s.URL+path, form)
		request.Header = http.Header{"Content-Type": {contentType}, "X-Forwarded-For": {greedyAddress}}
		response, err := greedy.Client().Do(request)
		if err != nil {
			return 0
		}
		defer response.Body.Close()
		_, _ = io.Copy(io.Discard, response.Body)
		return response.StatusCode
	}
	another := func(review string) harness.Fields {
		return harness.Fields{"review": review, "deposit": strconv.FormatInt(2e8+s.uploads.Add(1), 10)}
	}
	fill := func() int { return send("POST", "/api/deed/upload", another("false"), harness.PDF(zeros[:20e6])) }
	open := func() int { return send("POST", "/api/deed/upload", another("true"), s.deed) }
	untilRefused := func(upload func() int) {
		for accepted := 0; upload() == http.StatusAccepted; accepted++ {
			require.Less(b, accepted, 100, "there is no bound")
		}
	}
	untilRefused(fill)
	for range 3 {
		greedy.Start(another("false"), scan)
	}
	untilRefused(open)
	repeat(1, time.Second, func() { assert.NotEqual(b, http.StatusAccepted, fill()) })
	repeat(1, 100*time.Millisecond, func() { open() })
	var drawn atomic.Int64
	repeat(16, 0, func() {
		if send("GET", harness.Jobs+large.JobID+"/readings/0/pages/2", nil) == http.StatusOK {
			drawn.Add(1)
		}
	})
	repeat(5, 10*time.Second, func() { stall(ctx, s.URL, 29e6, 29e6) })
	repeat(800, 10*time.Second, func() { stall(ctx, s.URL, 500e3) })

	text, page, photoJob := measure()
	require.Positive(b, drawn.Load())
	series := harness.NewCaller(b, "http://"+probes).Do("GET", "/metrics", "").Body
	require.Regexp(b, `backlog_jobs{queue="deedcheck-ocr-long"} [12]`, string(series),
		"the long scans lasted throughout")
	reportPair(b, "text-p50-ms", percentile(text, 50), percentile(textAlone, 50))
	b.ReportMetric(percentile(text, 95), "text-p95-ms")
	b.ReportMetric(percentile(textAlone, 95), "baseline-text-p95-ms")
	b.ReportMetric(percentile(page, 50), "page-ms")
	b.ReportMetric(percentile(pageAlone, 50), "baseline-page-ms")
	b.ReportMetric(photoJob.Seconds(), "photos-s")
	b.ReportMetric(photosAlone.Seconds(), "baseline-photos-s")
	b.ReportMetric(s.megabytes("VmHWM"), "peak-MB")
}

var zeros = make([]byte, 29e6)

// stall sends most of an upload with files of those sizes, and then nothing until it is answered.
func stall(ctx context.Context, url string, sizes ...int) {
	conn, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
	if err != nil {
		return
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	fmt.Fprintf(conn, "POST /api/deed/upload HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: %s\r\n"+
		"Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 60000000\r\n\r\n", greedyAddress)
	for _, size := range sizes {
		fmt.Fprint(conn, "\r\n--b\r\nContent-Disposition: form-data; name=file; filename=a.pdf\r\n\r\n")
		_, _ = io.Copy(conn, bytes.NewReader(zeros[:size]))
	}
	_, _ = conn.Read(make([]byte, 1))
}

// pictures returns a PDF's pages as JPEGs of a width. 2,900 pixels make 12 million, and 5,050 make 36.
func pictures(b *testing.B, pdf string, width int) (files []job.File) {
	dir := b.TempDir()
	require.NoError(b, exec.Command(needs.Program(b, "pdftoppm"), "-jpeg", "-scale-to-x", strconv.Itoa(width),
		"-scale-to-y", "-1", pdf, filepath.Join(dir, "page")).Run())
	paths, err := filepath.Glob(filepath.Join(dir, "*.jpg"))
	require.NoError(b, err)
	for _, path := range paths {
		content, err := os.ReadFile(path)
		require.NoError(b, err)
		files = append(files, job.File{Name: filepath.Base(path), Content: content})
	}
	return files
}

// longScan has 60 pages, the most that may be.
func longScan(b *testing.B, pdf string) job.File {
	short := filepath.Join(b.TempDir(), "short.pdf")
	scanner := exec.Command(needs.Program(b, "gs"), "-q", "-sDEVICE=pdfimage8", "-r300", "-o", short, pdf)
	require.NoError(b, scanner.Run())
	content, err := exec.Command(needs.Program(b, "qpdf"), "--empty", "--pages", short,
		"1"+strings.Repeat(",2", 59), "--", "-").Output()
	require.NoError(b, err)
	return harness.PDF(content)
}
