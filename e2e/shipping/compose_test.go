package shipping

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

type composeService struct {
	Image       string
	Command     []string
	Restart     string
	Environment map[string]*string
	Healthcheck *struct{}
	Ports       []struct {
		HostIP    string `json:"host_ip"`
		Published string
	}
}

// composeConfig has Compose validate the file and print it, with no .env and only the given variables.
func composeConfig(t *testing.T, variables ...string) *exec.Cmd {
	command := exec.Command(needs.Program(t, "docker-compose"), "--env-file", os.DevNull, "config", "--format", "json")
	command.Dir, command.Env = needs.Root(t), append(variables, "HOME="+t.TempDir())
	return command
}

func composeServices(t *testing.T) map[string]composeService {
	command := composeConfig(t, "POSTGRES_PASSWORD=madeup")
	var warnings strings.Builder
	command.Stderr = &warnings
	output, err := command.Output()
	require.Empty(t, warnings.String())
	require.NoError(t, err)
	var config struct{ Services map[string]composeService }
	require.NoError(t, json.Unmarshal(output, &config))
	require.NotEmpty(t, config.Services)
	return config.Services
}

func TestComposeHasNoDefaultPassword(t *testing.T) {
	output, err := composeConfig(t).CombinedOutput()
	require.Error(t, err)
	require.Contains(t, string(output), "POSTGRES_PASSWORD")
}

func TestComposePinsImagesChecksHealthAndPublishesOnlyOnLoopback(t *testing.T) {
	for name, service := range composeServices(t) {
		if service.Image != "" {
			assert.Regexp(t, `^[a-z/-]+:\d+\.\d+`, service.Image, name)
		}
		if service.Restart != "" {
			assert.NotNil(t, service.Healthcheck, name)
		}
		for _, port := range service.Ports {
			assert.Equal(t, "127.0.0.1", port.HostIP, name)
		}
	}
}

// The chaos tests run the server that go.mod names, so they speak for the image only if it is the same.
func TestComposeRunsTheTemporalThatIsTested(t *testing.T) {
	services := composeServices(t)
	modules, err := os.ReadFile(filepath.Join(needs.Root(t), "go.mod"))
	require.NoError(t, err)
	for _, name := range []string{"temporal", "temporal-schema", "temporal-namespace"} {
		_, version, _ := strings.Cut(services[name].Image, ":")
		assert.Contains(t, string(modules), "go.temporal.io/server v"+version+"\n", name)
	}
}

// A misspelt variable would be ignored without a word.
func TestComposeSetsOnlyRealSettings(t *testing.T) {
	services := composeServices(t)
	for _, name := range []string{"gateway", "worker"} {
		help, err := harness.Command(t, append(services[name].Command, "--help")...).CombinedOutput()
		require.NoError(t, err, "%s", help)
		// This one has no value, so the check covers those that .env may set.
		require.Contains(t, services[name].Environment, "DEEDCHECK_LLM_MODEL")
		for variable := range services[name].Environment {
			if strings.HasPrefix(variable, "DEEDCHECK_") {
				assert.True(t, strings.Contains(string(help), "($"+variable+")"),
					"%s has no setting %s", name, variable)
			}
		}
	}
}

func TestTheTemporalCommandCanReachComposesServer(t *testing.T) {
	require.Equal(t, "7233", composeServices(t)["temporal"].Ports[0].Published)
}

func TestACheckoutOnWindowsKeepsTheScriptsLineEndings(t *testing.T) {
	git := exec.Command(needs.Program(t, "git"), "-c", "core.autocrlf=true", "cat-file", "--filters",
		"HEAD:scripts/temporal-schema.sh")
	git.Dir = needs.Root(t)
	if _, err := os.Stat(filepath.Join(git.Dir, ".git")); err != nil {
		needs.Missing(t, "a clone")
	}
	script, err := git.Output()
	require.NoError(t, err)
	require.True(t, strings.HasPrefix(string(script), "#!/bin/sh\n"))
}
