package cli

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/terms"
)

// inFolder moves the test into a new folder that holds the named files.
func inFolder(t *testing.T, names ...string) {
	t.Chdir(t.TempDir())
	for _, name := range names {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, []byte("kept"), 0o600))
	}
}

func parse(t *testing.T, args ...string) *Command {
	command := Command{Options: NewOptionFlags()}
	_, err := kong.Must(&command).Parse(append(args, "--language=en"))
	require.NoError(t, err)
	return &command
}

func TestArgumentsAreGroupedIntoHomes(t *testing.T) {
	inFolder(t, "a.pdf", "b.pdf", "x/10.JPG", "x/2.jpg", "x/._2.jpg", "x/.old/1.pdf", "x/notes.txt",
		norm.NFD.String("y/안/등기.pdf"))
	for _, test := range []struct{ args, homes []string }{
		{[]string{"b.pdf", "a.pdf"}, []string{"b.pdf", "a.pdf"}},
		{[]string{"x", "y/"}, []string{"x/2.jpg", "x/10.JPG", "y/안/등기.pdf"}},
		{[]string{"--together", "a.pdf", "b.pdf"}, []string{"a.pdf + b.pdf"}},
		{[]string{"--together", "x", "y"}, []string{"x/2.jpg + x/10.JPG", "y/안/등기.pdf"}},
	} {
		homes, err := parse(t, test.args...).findHomes(nil)
		require.NoError(t, err)
		var names []string
		for _, h := range homes {
			names = append(names, filepath.ToSlash(h.name()))
		}
		assert.Equal(t, test.homes, names)
	}
}

func TestASlipIsNamedBeforeAnyUpload(t *testing.T) {
	inFolder(t, "a.pdf", "b.pdf", "empty/notes.txt")
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "/healthz", r.URL.Path)
	}))
	defer server.Close()
	for want, args := range map[string][]string{
		"--senior-deposits: ":          {"a.pdf", "--senior-deposits", "25000"},
		"--as-of: There is no such":    {"a.pdf", "--as-of", "2026.2.30"},
		"--landlord-name: ":            {"a.pdf", "--landlord-name", "\x1b"},
		"--parallel":                   {"a.pdf", "--parallel", "0"},
		"put the sum in quotes":        {"--deposit", "2억", "5천만", "a.pdf"},
		"No such file or folder: c [m": {"a.pdf", "c\x1b[m"},
		"holds no PDF":                 {"empty"},
		"will not be overwritten":      {"--csv", "a.pdf", "b.pdf"},
		"cannot be created":            {"a.pdf", "--csv", "missing/out.csv"},
		"cannot share":                 {"a.pdf", "--csv=-", "--json"},
	} {
		err := parse(t, append(args, "--server", server.URL)...).
			run(t.Context(), nil, io.Discard, io.Discard)
		var exit *exitError
		require.ErrorAs(t, err, &exit, want)
		assert.Equal(t, exitUsage, exit.ExitCode(), want)
		assert.ErrorContains(t, err, want)
	}
	kept, err := os.ReadFile("a.pdf")
	require.NoError(t, err)
	assert.Equal(t, "kept", string(kept))
}

func TestAnotherProgramAtTheAddressLeavesTheOldCSVAlone(t *testing.T) {
	inFolder(t, "a.pdf", "old.csv")
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	err := parse(t, "a.pdf", "--csv", "old.csv", "--server", server.URL).
		run(t.Context(), nil, io.Discard, io.Discard)
	assert.ErrorContains(t, err, "is not a deedcheck server")
	kept, err := os.ReadFile("old.csv")
	require.NoError(t, err)
	assert.Equal(t, "kept", string(kept))
}

func TestEveryOptionIsAFlagOfBothCommands(t *testing.T) {
	for _, option := range terms.All {
		value := map[bool]string{true: "ko", false: "typed"}[option.Name == "language"]
		analyze, compare := Command{Options: NewOptionFlags()}, CompareCommand{Options: NewOptionFlags()}
		for command, flags := range map[any]OptionFlags{&analyze: analyze.Options, &compare: compare.Options} {
			_, err := kong.Must(command).Parse([]string{"a.pdf", "b.pdf", "--" + flagName(option.Name), value})
			require.NoError(t, err)
			if option.Name != "language" {
				assert.Equal(t, value, flags.fields()[option.Name])
			}
		}
	}
}
