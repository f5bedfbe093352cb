package sheet_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/deedcheck/deedcheck/internal/sheet"
)

func TestAWorkbookThatWouldFillTheMemoryIsRefused(t *testing.T) {
	var farApart strings.Builder
	for row := range 200 {
		fmt.Fprintf(&farApart, `<row r="%d"><c r='XFD%[1]d'/></row>`, row+1)
	}
	for name, rows := range map[string]string{"long": strings.Repeat("<row/>", 3<<20), "sparse": farApart.String()} {
		var file bytes.Buffer
		archive := zip.NewWriter(&file)
		part, err := archive.Create("xl/worksheets/sheet1.xml")
		require.NoError(t, err)
		_, err = io.WriteString(part, "<worksheet><sheetData>"+rows+"</sheetData></worksheet>")
		require.NoError(t, errors.Join(err, archive.Close()))
		_, err = sheet.Open(file.Bytes(), excelize.Options{})
		require.ErrorIs(t, err, sheet.ErrTooLarge, name)
	}
}
