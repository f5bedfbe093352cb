package specimen_test

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// readingDigests has, for each version of the reader, a digest of what it made of the same registries. Add a
// line for a new version. Change one only if the generator, and not the reader, is what changed.
var readingDigests = map[int]string{
	1: "985ecb0e0b0adb72",
	2: "985ecb0e0b0adb72",
	3: "985ecb0e0b0adb72",
}

// Places on the page are left out, since their last digit can differ between processors.
var boxes = regexp.MustCompile(`"box":\{[^}]*\}`)

func TestAReaderThatReadsOtherwiseHasANewVersion(t *testing.T) {
	digest := sha256.New()
	for seed := range uint64(40) {
		printed, _ := specimen.Random(seed)
		encoded, err := json.Marshal(read(t, printed.PDF()))
		require.NoError(t, err)
		digest.Write(boxes.ReplaceAll(encoded, nil))
	}
	require.Equal(t, readingDigests[registry.Version], hex.EncodeToString(digest.Sum(nil)[:8]),
		"raise registry.Version, so that stored documents are read again")
}
