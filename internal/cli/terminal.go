package cli

import (
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"github.com/deedcheck/deedcheck/internal/report"
)

// widestText keeps lines readable in a wide window.
const widestText = 100

// steersTerminal reports whether a terminal would act on r rather than show it: C0 and C1 controls
// begin escape sequences, and bidirectional marks reorder the line.
func steersTerminal(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// plain makes text one harmless line. Bytes that are not UTF-8 become U+FFFD.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if steersTerminal(r) {
			return ' '
		}
		return r
	}, text)
}

// terminalWidth returns the columns to wrap at, or 0 if w is not a terminal.
func terminalWidth(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	columns, _, err := term.GetSize(int(file.Fd()))
	if err != nil || columns == 0 {
		return widestText
	}
	return min(columns-1, widestText)
}

// hang puts text after prefix, and wraps it between words under its own start. Hangul takes two
// columns a syllable. A width of 0 does not wrap.
func hang(prefix, text string, width int) string {
	indent := uniseg.StringWidth(prefix)
	var out strings.Builder
	out.WriteString(prefix)
	column := indent
	for i, word := range report.Words(plain(text)) {
		size := uniseg.StringWidth(word)
		if i > 0 && width > 0 && column+1+size > width {
			out.WriteString("\n" + strings.Repeat(" ", indent))
			column = indent
		} else if i > 0 {
			out.WriteByte(' ')
			column++
		}
		out.WriteString(word)
		column += size
	}
	return out.String() + "\n"
}

// padRight and padLeft fill text out to a number of columns.
func padRight(text string, columns int) string { return text + padding(text, columns) }
func padLeft(text string, columns int) string  { return padding(text, columns) + text }

func padding(text string, columns int) string {
	return strings.Repeat(" ", max(columns-uniseg.StringWidth(text), 0))
}
