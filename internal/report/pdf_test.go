package report

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func subjectOf(t *testing.T, content []byte, language locale.Language) Subject {
	contents, err := document.Read(t.Context(), job.File{Content: content})
	require.NoError(t, err)
	facts := property.Facts{Readings: contents, Files: []property.File{{SHA256: strings.Repeat("ab", 32)}}}
	options := terms.Options{Deposit: new(int64(2e8)), Price: new(int64(4e8)), Language: language}.
		Resolve(locale.Day(facts.Readings.Registries()[0].ViewedAt))
	report := model.Compose(explain.Case{Facts: facts, Options: options, Report: assess.Assess(facts, options)}, nil,
		"")
	return Subject{Report: report, Readings: facts.Readings.Registries()}
}

func systemPrinter(t *testing.T) *Printer {
	needs.KoreanFont(t)
	printer, err := NewPrinter("")
	require.NoError(t, err)
	return printer
}

func printed(t *testing.T, p *Printer, s Subject) []byte {
	content, err := p.PDF(t.Context(), s)
	require.NoError(t, err)
	return content
}

var (
	footer  = regexp.MustCompile(`(?:등본 열람일|Copy of) [\d-]+ · \S+ (?:규칙 )?\S+ \d+ / \d+`)
	wordBox = regexp.MustCompile(`<word xMin="([\d.]+)" yMin="([\d.]+)" xMax="([\d.]+)" yMax="([\d.]+)">`)
)

// requireTidy finds words that are off the page or on top of one another.
func requireTidy(t *testing.T, content []byte) {
	command := exec.Command(needs.Program(t, "pdftotext"), "-bbox", "-", "-")
	command.Stdin = bytes.NewReader(content)
	layout, err := command.Output()
	require.NoError(t, err)
	for n, page := range strings.Split(string(layout), "<page ")[1:] {
		var boxes [][4]float64
		for _, match := range wordBox.FindAllStringSubmatch(page, -1) {
			var box [4]float64
			for i := range box {
				box[i], _ = strconv.ParseFloat(match[i+1], 64)
			}
			require.True(t, box[0] > margin-1 && box[2] < right+1 && box[3] < pageBottom+30, "page %d: %v", n+1, box)
			for _, other := range boxes {
				if min(box[2], other[2])-max(box[0], other[0]) > 1 && min(box[3], other[3])-max(box[1], other[1]) > 1 {
					require.FailNow(t, "words overlap", "page %d: %v and %v", n+1, box, other)
				}
			}
			boxes = append(boxes, box)
		}
		require.NotEmpty(t, boxes)
	}
}

func TestThePDFOfARealRegistryHasTheWholeReportAndMaskedNamesNobody(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(needs.Shared(t, "corpus/registries"), "*.pdf"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	printer := systemPrinter(t)
	for _, path := range paths {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		var s Subject
		for _, language := range []locale.Language{locale.English, locale.Korean} {
			s = subjectOf(t, content, language)
			pdf := printed(t, printer, s)
			requireTidy(t, pdf)
			text := registry.Compact(footer.ReplaceAllString(needs.PDFText(t, pdf), ""))
			want := []string{
				s.Report.Decision.Reason, s.Report.CopyNotice, assess.RuleVersion, s.Report.Files[0].SHA256,
			}
			for _, section := range Sections(s, language) {
				for _, line := range section.Lines {
					want = append(want, line.Text, line.Sum)
				}
			}
			for _, finding := range s.Report.Findings {
				for _, evidence := range finding.Evidence {
					want = append(want, evidence.Quote)
				}
			}
			for _, words := range want {
				assert.True(t, strings.Contains(text, registry.Compact(words)), "%s lacks %q", path, words)
			}
			assert.NotRegexp(t, `\{[\w.]+\}`, text)
		}

		s.Masked = true
		text := strings.ReplaceAll(registry.Compact(needs.PDFText(t, printed(t, printer, s))),
			registry.Compact(s.Report.Home.Address), "")
		for _, entry := range s.Readings[0].Entries {
			for _, party := range entry.Parties {
				for _, secret := range []string{party.Name, party.Address, party.Number} {
					assert.False(t, isPersonal(secret) && strings.Contains(text, registry.Compact(secret)),
						"%s: %s", path, secret)
				}
			}
		}
	}
}

func TestAnyTextStaysTextAndEveryPrintIsTheSame(t *testing.T) {
	printer, s := systemPrinter(t), subjectOf(t, specimen.RiskyVilla().PDF(), locale.Korean)
	s.Reference = ") Tj {nb}\\\x00\u202e😀" + strings.Repeat("가", 200)
	first := printed(t, printer, s)
	requireTidy(t, first)
	assert.Contains(t, needs.PDFText(t, first), `) Tj {nb}\ □가가`)
	assert.Contains(t, string(first), "/FontFile2")
	var printing sync.WaitGroup
	for range 3 {
		printing.Go(func() {
			again, err := printer.PDF(t.Context(), s)
			assert.True(t, err == nil && bytes.Equal(first, again))
		})
	}
	printing.Wait()
}

func TestAFontThatCannotDoIsRefused(t *testing.T) {
	for want, content := range map[string][]byte{"Hangul": goregular.TTF, "TrueType": []byte("x")} {
		path := filepath.Join(t.TempDir(), "font.ttf")
		require.NoError(t, os.WriteFile(path, content, 0o600))
		_, err := NewPrinter(path)
		assert.ErrorContains(t, err, want)
	}
}
