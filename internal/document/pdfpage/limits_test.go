//go:build linux

package pdfpage_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

const (
	childVariable = "PDFPAGE_EXTRACT_STDIN"
	memoryCap     = 512 << 20
	cpuSecondsCap = 20
)

// TestMain lets the test binary run as a child that extracts one file under the kernel's caps,
// because running out of stack or memory kills a Go process outright.
func TestMain(m *testing.M) {
	if os.Getenv(childVariable) == "" {
		os.Exit(m.Run())
	}
	data, err := io.ReadAll(os.Stdin)
	err = errors.Join(err,
		syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: memoryCap, Max: memoryCap}),
		syscall.Setrlimit(syscall.RLIMIT_CPU, &syscall.Rlimit{Cur: cpuSecondsCap, Max: cpuSecondsCap}))
	if err == nil {
		_, err = pdfpage.Extract(context.Background(), data)
	}
	fmt.Print(err)
}

// packed is a file with a cross-reference stream. Its object 2 is the given one, and its catalogue,
// object 1, is said to lie in the object stream with the number holder.
func packed(xrefEntries string, holder byte, object string) []byte {
	out := []byte("%PDF-1.5\n2 0 obj\n" + object + "\nendobj\n")
	xref := stream("/Type /XRef /Size 3 /Root 1 0 R /W [1 1 1] "+xrefEntries, string([]byte{
		0, 0, 0, 2, holder, 0, 1, 9, 0,
	}))
	xref = strings.ReplaceAll(xref, "{xref}", fmt.Sprint(len(out)))
	return fmt.Appendf(out, "3 0 obj\n%s\nendobj\nstartxref\n%d\n%%%%EOF\n", xref, len(out))
}

func objectStream(entries, object string) string {
	return stream("/Type /ObjStm /N 1 /First 4 "+entries, "1 0 "+object)
}

func withFont(font string, more ...string) []byte {
	return sheet{content: "BT /M 10 Tf <0001> Tj", fonts: "/M << /Subtype /Type0 " + font + " >>", more: more}.pdf()
}

// fanOut makes objects, numbered from first, of which each names the next, and ends with last.
func fanOut(first, count int, link func(next int) string, last string) (objects []string) {
	for i := range count {
		objects = append(objects, link(first+i+1))
	}
	return append(objects, last)
}

func TestNoFileCrashesHangsOrExhaustsTheProcess(t *testing.T) {
	info, _ := debug.ReadBuildInfo()
	if slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector's own memory does not fit under the cap")
	}
	const (
		read       = "<nil>"
		tooComplex = pdfpage.TooComplex
		broken     = pdfpage.BrokenPDF
		catalogue  = "<< /Pages << /Kids [<< >>] >> >>"
		huge       = "99999999999"
	)
	repeated := func(pages int, content string, copies int) []byte {
		return sheet{pages: pages, raw: deflated("", content, copies)}.pdf()
	}
	for _, c := range []struct {
		name, want string
		data       []byte
	}{
		{"decompression bomb", tooComplex, repeated(1, " ", 1<<26)},
		{"bomb in a bomb", tooComplex,
			sheet{raw: stream("/Filter [/FlateDecode /FlateDecode]", deflate(deflate(" ", 1<<20), 1))}.pdf()},
		{"endless filters", tooComplex,
			sheet{raw: stream("/Filter ["+strings.Repeat("/ASCII85Decode", 50_000)+"]", "z")}.pdf()},
		{"enormous predictor rows", tooComplex,
			sheet{raw: deflated("/DecodeParms << /Predictor 12 /Columns "+huge+" >>", " ", 1)}.pdf()},
		{"large content on every page", tooComplex, repeated(300, " ", 15<<20)},
		{"one stream named very often", tooComplex,
			sheet{raw: deflated("", " ", 1), page: "/Contents [" + strings.Repeat("4 0 R ", 200_000) + "]"}.pdf()},
		{"operators", tooComplex, repeated(300, "q Q ", 1<<20)},
		{"operands", tooComplex, repeated(1, "1 ", 7<<20)},
		{"saved states", tooComplex, repeated(1, "q ", 7<<20)},
		{"nested brackets in content", read, repeated(1, "[", 15<<20)},
		{"one endless path", tooComplex, repeated(1, "1 1 9 9 re ", 1<<20)},
		{"glyphs on a page", tooComplex, repeated(1, say(9, 9, strings.Repeat("가", 50)), 50_000)},
		{"glyphs in a file", tooComplex, repeated(300, say(9, 9, strings.Repeat("가", 50)), 1900)},
		{"images", tooComplex, repeated(300, "/I Do ", 90_000)},
		{"images over glyphs", read,
			repeated(20, "q 99 0 0 99 0 0 cm /I Do Q "+strings.Repeat(say(9, 9, strings.Repeat("가", 50)), 30), 64)},
		{"form that draws itself", tooComplex,
			sheet{content: "/F Do", xObjects: "/F 8 0 R", more: []string{stream("/Subtype /Form", "/F Do")}}.pdf()},
		{"forms that multiply", tooComplex,
			sheet{content: "/F Do", xObjects: "/F 8 0 R", more: fanOut(8, 20, func(next int) string {
				return stream(fmt.Sprintf("/Subtype /Form /Resources << /XObject << /F %d 0 R >> >>", next),
					strings.Repeat("/F Do ", 10))
			}, stream("/Subtype /Form", ""))}.pdf()},
		{"page tree that holds itself", tooComplex, assemble("", "<< /Pages 2 0 R >>", "<< /Kids [2 0 R] >>")},
		{"page tree that multiplies", tooComplex,
			assemble("", append([]string{"<< /Pages 2 0 R >>"}, fanOut(2, 20, func(next int) string {
				return "<< /Kids [" + strings.Repeat(fmt.Sprintf("%d 0 R ", next), 10) + "] >>"
			}, "<< /Kids [] >>")...)...)},
		{"nested arrays in an object", broken, sheet{page: "/X " + strings.Repeat("[", 5<<20)}.pdf()},
		{"enormous array", tooComplex, sheet{page: "/X [" + strings.Repeat("/a", 6<<20) + "]"}.pdf()},
		{"enormous array of strings", tooComplex, sheet{page: "/X [" + strings.Repeat("(a)", 4<<20) + "]"}.pdf()},
		{"enormous array of numbers", tooComplex, sheet{page: "/X [" + strings.Repeat("1 ", 6<<20) + "]"}.pdf()},
		{"enormous array of dictionaries", tooComplex,
			sheet{page: "/X [" + strings.Repeat("<</a 1>>", 1<<20) + "]"}.pdf()},
		{"large resources kept by every page", tooComplex,
			sheet{pages: 300, page: "/Resources [" + strings.Repeat("/a", 1<<17) + "]"}.pdf()},
		{"length that is its own stream", broken, sheet{raw: stream("/Length 4 0 R", "q")}.pdf()},
		{"table that is its own predecessor", read, sheet{trailer: "/Prev {xref}"}.pdf()},
		{"enormous object number", tooComplex,
			[]byte(strings.Replace(string(sheet{}.pdf()), "xref\n0 ", "xref\n"+huge+" ", 1))},
		{"enormous size", read, packed("/Size "+huge, 2, objectStream("", catalogue))},
		{"enormous index", tooComplex, packed("/Index ["+huge+" 3]", 2, objectStream("", catalogue))},
		{"enormous fields", broken, packed("/W [1 "+huge+" 1]", 2, objectStream("", catalogue))},
		{"endless empty rows", broken, packed("/W [0 0 0] /Index [0 "+huge+"]", 2, objectStream("", catalogue))},
		{"cross-reference stream that is its own predecessor", read,
			packed("/Prev {xref}", 2, objectStream("", catalogue))},
		{"object stream inside itself", broken, packed("", 1, objectStream("", catalogue))},
		{"object stream that extends itself", read,
			packed("", 2, objectStream("/N "+huge+" /Extends 2 0 R", catalogue))},
		{"object stream that ends in a string", broken, packed("", 2, objectStream("", "<< /Pages <41"))},
		{"object stream bomb", tooComplex, packed("", 2, deflated("/Type /ObjStm /N 1 /First 4", "1 0 ", 1<<25))},
		{"enormous width range", read, withFont("/DescendantFonts [<< /W [0 " + huge + " 500] >>]")},
		{"one width list named very often", tooComplex, withFont("/DescendantFonts [<< /W ["+strings.Repeat("0 8 0 R ",
			9000)+"] >>]", "["+strings.Repeat("1 ", 9000)+"]")},
		{"enormous character ranges", read,
			withFont("/ToUnicode 8 0 R", deflated("", "beginbfrange <00000000><FFFFFFFF><0000> endbfrange ", 50_000))},
		{"character mappings", tooComplex, withFont("/ToUnicode 8 0 R",
			deflated("", "beginbfchar "+strings.Repeat("<2><><1><>", 99)+" endbfchar ", 15_000))},
		{"fonts", tooComplex,
			sheet{pages: 300,
				content: "/a 1 Tf /b 1 Tf /c 1 Tf /d 1 Tf /e 1 Tf /f 1 Tf /g 1 Tf /h 1 Tf /i 1 Tf /j 1 Tf /k 1 Tf /l " +
					"1 Tf /m 1 Tf /n 1 Tf"}.pdf()},
	} {
		t.Run(c.name, func(t *testing.T) {
			child := exec.CommandContext(t.Context(), os.Args[0])
			child.Env, child.Stdin = append(os.Environ(), childVariable+"=1"), strings.NewReader(string(c.data))
			var crash strings.Builder
			child.Stderr = &crash
			verdict, err := child.Output()
			require.NoError(t, err, "%.400s", crash.String())
			assert.Equal(t, c.want, string(verdict))
			t.Logf("%d ms of CPU", (child.ProcessState.UserTime() + child.ProcessState.SystemTime()).Milliseconds())
		})
	}
}
