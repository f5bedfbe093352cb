package report

import (
	"html/template"
	"io"

	"github.com/deedcheck/deedcheck/internal/locale"
)

var htmlPage = template.Must(template.New("").Parse(`<!doctype html>
<html lang="{{.Language}}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{{.Heading}}</title>
<body style="font-family: sans-serif; line-height: 1.5; max-width: 44em; margin: auto; padding: 1em">
<p>{{.Heading}}</p><h1>[{{.Shown.Label}}] {{.Shown.Title}}</h1><p>{{.Shown.Reason}} {{.Shown.Passed}}</p>
{{range .Notes}}<p>{{.}}</p>
{{end}}{{range .Sections}}<h2>{{.Title}}</h2>
{{range .Lines}}<p{{if .Under}} style="margin-left: 1.5em"{{end}}>{{.Mark}} {{with .Badge}}<b>[{{.}}]</b> {{end -}}
{{with .Label}}<b>{{.}}</b> {{end}}{{with .Sum}}{{.}} {{end}}{{.Text}}{{with .Cites}} ({{.}}){{end}}</p>
{{end}}{{end}}<hr><p>{{.SmallPrint}}</p>
`))

// WriteHTML writes a whole report as one file that any browser shows.
func WriteHTML(to io.Writer, s Subject, language locale.Language) error {
	return htmlPage.Execute(to, map[string]any{
		"Language": language, "Heading": s.Heading(language), "Shown": s.Shown(),
		"Notes":      append(Doubts(s.Report.Report), s.Notices(language)),
		"Sections":   append(Page(s.Shown(), language), Sections(s, language)...),
		"SmallPrint": locale.Sentences(s.Report.Disclaimer, Dates(s.Report.Report, language)),
	})
}
