package harness

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// CPU returns what some processes, and their children that have ended, have used so far. It needs Linux.
func CPU(t testing.TB, pids ...int) (used time.Duration) {
	for _, pid := range pids {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if err != nil {
			continue // It has ended, and counts with its parent.
		}
		// User and system time, its own and its children's, in hundredths of a second.
		for _, field := range strings.Fields(string(stat))[13:17] {
			ticks, err := strconv.Atoi(field)
			require.NoError(t, err)
			used += time.Duration(ticks) * 10 * time.Millisecond
		}
	}
	require.Positive(t, used, "/proc has none of %v", pids)
	return used
}

// LegibleRegistry returns a made-up registry that embeds a font, as a real one does.
func LegibleRegistry(t testing.TB, seed uint64) []byte {
	font, err := specimen.LoadFont(specimen.NanumMyeongjo)
	if err != nil {
		needs.Missing(t, "the Nanum fonts")
	}
	registry, _ := specimen.Random(seed)
	return specimen.File{Registries: []specimen.Registry{registry}, Font: font}.PDF()
}

// EightPages returns the first such registry of that length.
func EightPages(t testing.TB) job.File {
	for seed := uint64(1); ; seed++ {
		content := LegibleRegistry(t, seed)
		pages, err := pdfpage.Extract(t.Context(), content)
		require.NoError(t, err)
		if len(pages) == 8 {
			return PDF(content)
		}
	}
}
