package job

import (
	"time"

	"github.com/deedcheck/deedcheck/internal/locale"
)

// Queue is a kind of slow work that jobs may have to wait for.
type Queue string

// The queues. Long scans have their own, so that a usual one never waits behind them.
const (
	ScanQueue     Queue = "scan"
	LongScanQueue Queue = "long_scan"
	LookUpQueue   Queue = "look_up"
	ModelQueue    Queue = "model"
)

// Waiting is a job's wait in a queue. It is zero when the job is in none.
type Waiting struct {
	Queue    Queue
	QueuedAt time.Time
	// Position is the one last told, counting from 1, or 0.
	Position int
}

// IsNews reports whether a place is worth an event. Telling every step of a long queue would give each job hundreds.
func (w Waiting) IsNews(place int) bool {
	const nearTheFront = 5
	return w.Position == 0 || place < w.Position && (place <= nearTheFront || place <= w.Position*3/4)
}

// SetQueuePosition adds an event for a waiting job's place, if that is news.
func (j *Job) SetQueuePosition(place int, now time.Time) {
	if j.Queue != "" && j.IsNews(place) {
		j.Position = place
		j.addEvent(Event{QueuePosition: place}, "waiting", locale.Args{"place": place}, now)
	}
}

// LeaveQueue notes that the job's turn has come.
func (j *Job) LeaveQueue(now time.Time) {
	if j.Position > 0 {
		j.addEvent(Event{}, string(j.Latest().Phase), nil, now)
	}
	j.Waiting = Waiting{}
}
