package document_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/contract"
	"github.com/deedcheck/deedcheck/internal/document/contract/clause"
	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen/camera"
)

func ledgerIn(t *testing.T, files ...job.File) ledger.Ledger {
	t.Helper()
	readings, err := document.ReadWithOCR(t.Context(), files...)
	require.NoError(t, err)
	for _, l := range readers.All[*ledger.Ledger](readings) {
		return *l
	}
	require.FailNow(t, "no ledger")
	return ledger.Ledger{}
}

func TestRealLedgersAreReadFromPictures(t *testing.T) {
	needOCR(t)
	for name, want := range map[string][]any{
		"ledger-apartment":     {"서울특별시마포구가상동100", "502", "아파트", 84.982},
		"ledger-lodging-photo": {"서울특별시강서구가상동27-4", "301", "생활숙박시설", 34.045},
	} {
		data, err := os.ReadFile(needs.Shared(t, "inputs/"+name+".jpg"))
		require.NoError(t, err)
		l := ledgerIn(t, job.File{Content: data})
		assert.Equal(t, want, []any{registry.Compact(l.Address), l.Unit, l.Use, l.Area})
		assert.Equal(t, "LEDGER_PICTURE", l.Doubts[0].Code)
	}
}

func TestAPictureOfALedgerShowsItsMarkAndItsPrices(t *testing.T) {
	needOCR(t)
	printed := specimen.VillaLedger()
	printed.Violation = true
	pdf := specimen.File{Ledgers: []specimen.Ledger{printed}, Font: loadFont(t, specimen.UnDotum)}.PDF()
	var files []job.File
	for page := range 2 {
		shot, err := document.RenderPage(t.Context(), pdf, page+1, 2000, nil)
		require.NoError(t, err)
		files = append(files, job.File{Content: shot})
	}
	l := ledgerIn(t, files...)
	assert.Equal(t, []any{true, "다세대주택", "301", new(int64(160_000_000))},
		[]any{l.Violation, l.Use, l.Unit, l.OfficialPrice})
}

func TestAPaperThatCannotBeReadCostsNoRegistry(t *testing.T) {
	needOCR(t)
	scans := pictures(t, villa(t), scanner(150, 0, 0, false))
	dark := camera.Scan(150)
	dark.Light = 0.05
	spoilt, err := dark.Take(t.Context(), specimen.VillaLedger().PDF(), 0)
	require.NoError(t, err)
	var thumbnail bytes.Buffer
	require.NoError(t, png.Encode(&thumbnail, render(t, villa(t), 1, 300)))
	for code, paper := range map[string][]byte{
		"PICTURE_TOO_DARK": spoilt, "IMAGE_TOO_SMALL": thumbnail.Bytes(), "NOT_REGISTRY": blankPNG(t, 1000, 1400),
	} {
		for name, beside := range map[string][]job.File{"a PDF": {{Content: villa(t)}}, "pictures": scans} {
			readings, err := readFiles(t, append(slices.Clone(beside), job.File{Name: "paper", Content: paper})...)
			require.NoError(t, err, name)
			require.Len(t, readings, 2, code, name)
			assert.Empty(t, readings.Registries()[0].Doubts, code, name)
			unread := readings[1].Content.(*readers.Paper)
			assert.Equal(t, []any{"paper", len(beside), code}, []any{unread.File, unread.FileIndex, unread.Cause.Code})
		}
		_, err := readFiles(t, job.File{Content: paper})
		assertRefused(t, code, err)
	}
}

func TestAPhotographedContractReadsAsTheOriginal(t *testing.T) {
	needOCR(t)
	pdf := specimen.File{Contracts: []specimen.Contract{specimen.ApartmentContract()},
		Font: loadFont(t, specimen.UnDotum)}.PDF()
	photo, err := camera.Phone(1).Take(t.Context(), pdf, 0)
	require.NoError(t, err)
	readings, err := readFiles(t, append(pictures(t, villa(t), scanner(150, 0, 0, false)), job.File{Content: photo})...)
	require.NoError(t, err)
	require.Len(t, readings, 2)
	assert.Empty(t, readings.Registries()[0].Doubts)
	c := readings[1].Content.(*contract.Contract)
	assert.Equal(t, []any{new(int64(400_000_000)), []string{"김가상"}, "2028-11-01", 4},
		[]any{c.Deposit, c.Landlords, c.EndDate.String(), len(c.Clauses)})
}

// The form has dotted boxes, underlined blanks, round gothic type and a page with no table.
func TestPicturesOfTheStandardFormKeepItsDatesAndClauses(t *testing.T) {
	needOCR(t)
	form, err := os.ReadFile(needs.Shared(t, "cases/contracts/standard-in-order.pdf"))
	require.NoError(t, err)
	want, err := document.Read(t.Context(), job.File{Content: form})
	require.NoError(t, err)
	for name, shot := range map[string]func(int) camera.Shot{"scan": scanner(200, 0, 0.8, false), "photos": phone(3)} {
		files := make([]job.File, 3)
		for i := range files {
			files[i].Content, err = shot(i).Take(t.Context(), form, i)
			require.NoError(t, err)
		}
		readings, err := document.ReadWithOCR(t.Context(), files...)
		require.NoError(t, err)
		got := readings[0].Content.(*contract.Contract)
		assert.Equal(t, "2027-02-15 2029-02-14", fmt.Sprint(got.BalanceDate, got.EndDate), name)
		assert.Equal(t, kindsIn(want), kindsIn(readings), name)
	}
}

func kindsIn(readings readers.List) (kinds []clause.Kind) {
	for _, one := range readings[0].Content.(*contract.Contract).Clauses {
		kinds = append(kinds, one.Kind)
	}
	return kinds
}

func TestTheAssociationsFormIsAContract(t *testing.T) {
	needOCR(t)
	data, err := os.ReadFile(needs.Shared(t, "cases/contracts/association-blank.png"))
	require.NoError(t, err)
	readings, err := readFiles(t, job.File{Content: data})
	assert.Contains(t, assertRefused(t, "LEASE_CONTRACT", err).English, "Add the registry")
	// Its terms are in bitmap type of 13 pixels.
	assert.Subset(t, kindsIn(readings),
		[]clause.Kind{clause.RepairFund, clause.RentRise, clause.NoSuccession, clause.RefundIfRefused})
}

func TestWhatIsTypedIntoTheAssociationsFormIsRead(t *testing.T) {
	needOCR(t)
	data, err := os.ReadFile(needs.Shared(t, "cases/contracts/association-blank.png"))
	require.NoError(t, err)
	blank, err := png.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	loadFont(t, specimen.UnDotum)
	data, err = os.ReadFile(specimen.UnDotum)
	require.NoError(t, err)
	typeface, err := opentype.Parse(data)
	require.NoError(t, err)
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 15, DPI: 72})
	require.NoError(t, err)
	form := image.NewRGBA(blank.Bounds())
	draw.Draw(form, form.Rect, blank, image.Point{}, draw.Src)
	for at, words := range map[image.Point]string{
		{182, 224}: "서울특별시 마포구 가상동 100", {182, 332}: "제101동 제502호", {322, 398}: "1억", {698, 398}: "100,000,000",
		{757, 1040}: "김가상", {757, 1121}: "이세입",
	} {
		(&font.Drawer{Dst: form, Src: image.Black, Face: face, Dot: fixed.P(at.X, at.Y)}).DrawString(words)
	}
	var filled bytes.Buffer
	require.NoError(t, png.Encode(&filled, form))
	readings, err := document.ReadWithOCR(t.Context(), job.File{Content: filled.Bytes()})
	require.NoError(t, err)
	c := readings[0].Content.(*contract.Contract)
	assert.Equal(t, []any{"제101동제502호", new(int64(100_000_000)), []string{"김가상"}, []string{"이세입"}},
		[]any{registry.Compact(c.Unit), c.Deposit, c.Landlords, c.Tenants})
}
