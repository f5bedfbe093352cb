package shipping

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
)

func TestTheBinaryAloneServesThePageAndAnalysesItsSamples(t *testing.T) {
	folder, home, port := t.TempDir(), t.TempDir(), harness.Ports(t)
	command := harness.Command(t, "serve", "--listen", harness.Address(port+9),
		"--temporal-port", strconv.Itoa(port), "--temporal-ui-port", strconv.Itoa(port+8))
	command.Path = copyProgram(t, command.Path, folder)
	// No PATH, and no --data: it must need no other program, and find a place for its data itself.
	command.Dir, command.Env = folder, []string{"HOME=" + home, "AppData=" + home}
	harness.Start(t, command).AwaitOutput(t, "deedcheck    http://")

	caller := harness.NewCaller(t, "http://"+harness.Address(port+9))
	get := func(path string) []byte {
		answer := caller.Do(http.MethodGet, path, "")
		require.Equal(t, http.StatusOK, answer.Status, path)
		return answer.Body
	}
	assets := regexp.MustCompile(`(?:src|href)="/?(assets/[^"]+)"`).FindAllSubmatch(get("/"), -1)
	require.NotEmpty(t, assets)
	for _, asset := range assets {
		require.NotEmpty(t, get("/"+string(asset[1])))
	}

	var samples []struct {
		File    string
		Options map[string]json.RawMessage
	}
	require.NoError(t, json.Unmarshal(get("/samples/samples.json"), &samples))
	verdicts := map[string]string{}
	for _, sample := range samples {
		terms := harness.Fields{}
		for name, value := range sample.Options {
			terms[name] = strings.Trim(string(value), `"`)
		}
		verdicts[sample.File] = caller.Ended(caller.Start(terms, harness.PDF(get("/samples/"+sample.File)))).SafetyLevel
	}
	require.Equal(t, map[string]string{
		"safe-apartment.pdf": "SAFE", "risky-villa.pdf": "DANGER", "apartment-and-contract.pdf": "CAUTION",
	}, verdicts)
}

func copyProgram(t *testing.T, path, folder string) string {
	from, err := os.Open(path)
	require.NoError(t, err)
	defer from.Close()
	to, err := os.OpenFile(filepath.Join(folder, filepath.Base(path)), os.O_CREATE|os.O_WRONLY, 0o700)
	require.NoError(t, err)
	_, err = io.Copy(to, from)
	require.NoError(t, err)
	require.NoError(t, to.Close())
	return to.Name()
}
