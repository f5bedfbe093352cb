//go:build unix

package chaos

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// plan is what one user will do.
type plan struct {
	// file's name is the plan's own, which ties a row to it even if the upload's answer was lost.
	file    job.File
	badFile bool
	options harness.Fields
	// tightQuota uses the key that runs out.
	tightQuota bool
	review     bool
	// changes are made, in order, while the job waits for approval.
	changes []harness.Fields
	// cancelAfter is the number of the event at which the user cancels; 0 is never.
	cancelAfter int
	// holdsOn puts the approval off until the wave's fault has struck.
	holdsOn bool
	// lease makes one once there is a report.
	lease bool
	// beforeUpgrade marks a job that a released build may have read or judged, by its own rules.
	scan, beforeUpgrade bool
}

// plainPlan runs straight through, by way of the model.
func plainPlan(number int) plan {
	return plan{
		file: job.File{Name: fmt.Sprintf("%d.pdf", number), Content: specimen.MortgagedApartment().PDF()},
		// The deposit keeps any two plans from being the same request.
		options: harness.Fields{
			"asOf": "2026-09-14", "price": "900000000", "deposit": strconv.Itoa(100_000_000 + 100_000*number),
		},
	}
}

func randomPlan(number int, dice *rand.Rand) plan {
	p := plainPlan(number)
	registry, _ := specimen.Random(dice.Uint64())
	if dice.IntN(4) == 0 {
		// The stand-in for the government's services has this one's sales.
		registry = specimen.RiskyVilla()
	}
	p.file.Content = registry.PDF()
	if p.badFile = dice.IntN(10) == 0; p.badFile {
		p.file.Content = pick(dice, []byte("not a registry"), p.file.Content[:200], []byte{})
	}
	p.options["language"] = pick(dice, "ko", "en")
	p.tightQuota = dice.IntN(4) == 0
	p.lease = !p.tightQuota && dice.IntN(8) == 0
	if p.review = dice.IntN(2) == 0; p.review {
		for range dice.IntN(3) {
			field := pick(dice, "deposit", "price", "seniorDeposits", "taxArrears")
			p.changes = append(p.changes, harness.Fields{field: strconv.Itoa(10_000_000 * (1 + dice.IntN(90)))})
		}
	}
	if dice.IntN(5) == 0 {
		p.cancelAfter = 1 + dice.IntN(4)
	}
	return p
}

// planWave returns random plans, but for three that make sure that the wave's fault meets work: one
// that is still open when it strikes, one that reaches the model before it, and one that does after.
func planWave(first, size int, dice *rand.Rand) []plan {
	open := plainPlan(first)
	open.review, open.holdsOn, open.lease = true, true, true
	plans := []plan{open, plainPlan(first + 1)}
	plans[1].file.Content = specimen.RiskyVilla().PDF()
	for len(plans) < size-1 {
		plans = append(plans, randomPlan(first+len(plans), dice))
	}
	return append(plans, plainPlan(first+len(plans)))
}

// scanned returns a registry whose pages are pictures.
func scanned(t testing.TB) job.File {
	content, err := exec.Command(needs.Program(t, "gs"), "-q", "-sDEVICE=pdfimage8", "-r200", "-o", "-",
		filepath.Join(needs.Root(t), "samples", "safe-apartment.pdf")).Output()
	require.NoError(t, err)
	return harness.PDF(content)
}

// finalOptions are the options after every change.
func (p plan) finalOptions() harness.Fields {
	options := maps.Clone(p.options)
	for _, change := range p.changes {
		maps.Copy(options, change)
	}
	return options
}

func pick[T any](dice *rand.Rand, choices ...T) T {
	return choices[dice.IntN(len(choices))]
}
