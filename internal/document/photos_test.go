package document_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen/camera"
)

func TestPhotosInAnyOrderReadAsTheOriginalAndShowTheirRows(t *testing.T) {
	needOCR(t)
	want := readOne(t, villa(t))
	for seed := range uint64(2) {
		files := pictures(t, villa(t), phone(seed))
		files = append(files, files[seed+1])
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
		contents, err := readFiles(t, files...)
		require.NoError(t, err)
		got := contents.Registries()[0]
		assert.Equal(t, facts(want), facts(got))
		assert.Equal(t, want.Property, got.Property)
		assert.InDelta(t, want.Title.FloorArea, got.Title.FloorArea, 0)
		assert.Empty(t, got.Doubts)
		last := got.Entries[len(got.Entries)-1]
		assertRuledAt(t, render(t, files[got.PageOffset+last.Page-1].Content, 1, 900), last.Box)
	}
}

func TestANearlyEmptyPageIsFoundOnGrainedWood(t *testing.T) {
	needOCR(t)
	printed, _ := specimen.Random(21) // whose third page has no table
	original := specimen.File{Registries: []specimen.Registry{printed}, Font: loadFont(t, specimen.UnBatang)}.PDF()
	got, err := readFiles(t, pictures(t, original, func(index int) camera.Shot {
		shot := phone(1)(index)
		shot.Desk, shot.Grain = [3]float64{100, 62, 32}, 0.15
		return shot
	})...)
	require.NoError(t, err)
	assert.Equal(t, facts(readOne(t, original)), facts(got.Registries()[0]))
	assert.False(t, got.Registries()[0].LacksPages())
}

func TestScreenshotsOfAScrollingViewerReadAsTheOriginal(t *testing.T) {
	needOCR(t)
	const width, pitch, above = 1080, 1545, 400
	want := readOne(t, villa(t))
	scroll := image.NewRGBA(image.Rect(0, -pitch, width, (want.Pages+1)*pitch))
	draw.Draw(scroll, scroll.Rect, image.NewUniform(color.Gray{225}), image.Point{}, draw.Src)
	for i := range want.Pages {
		page := render(t, villa(t), i+1, width)
		draw.Draw(scroll, page.Bounds().Add(image.Pt(0, i*pitch)), page, image.Point{}, draw.Src)
	}
	var files []job.File
	for i := range want.Pages {
		var shot bytes.Buffer
		require.NoError(t, png.Encode(&shot, scroll.SubImage(image.Rect(0, i*pitch-above, width, (i+1)*pitch+above))))
		files = append(files, job.File{Content: shot.Bytes()})
	}
	got, err := readFiles(t, files...)
	require.NoError(t, err)
	assert.Equal(t, facts(want), facts(got.Registries()[0]))
	assert.Empty(t, got.Registries()[0].Doubts)
}

func TestAPictureThatCannotBeUsedIsNamedWithWhatToDo(t *testing.T) {
	needOCR(t)
	good := camera.Shot{Size: image.Pt(1500, 2000), Fill: 0.85, Desk: [3]float64{90, 60, 30}, Light: 0.85, Noise: 3}
	first, err := good.Take(t.Context(), villa(t), 0)
	require.NoError(t, err)
	files, codes := []job.File{{Content: first, SHA256: "good"}}, map[string]string{}
	for code, c := range map[string]struct {
		spoil  func(*camera.Shot)
		advice string
	}{
		"PICTURE_TOO_FAR":  {func(s *camera.Shot) { s.Fill = 0.25 }, "Move closer"},
		"PICTURE_TOO_DARK": {func(s *camera.Shot) { s.Light = 0.05 }, "more light"},
		"PICTURE_BLURRED":  {func(s *camera.Shot) { s.Blur = 4 }, "focus"},
		"PICTURE_CUT_OFF":  {func(s *camera.Shot) { s.Fill = 1.4 }, "the whole page"},
	} {
		t.Run(code, func(t *testing.T) {
			shot := good
			c.spoil(&shot)
			bad, err := shot.Take(t.Context(), villa(t), 1)
			require.NoError(t, err)
			_, err = readFiles(t, job.File{Name: "첫째.jpg", Content: first},
				job.File{Name: "둘째.jpg", Content: bad})
			message := assertRefused(t, code, err)
			assert.Contains(t, message.Korean, "둘째.jpg")
			assert.Contains(t, message.English, c.advice)
			files, codes[code] = append(files, job.File{Content: bad, SHA256: code}), code
		})
	}
	_, err = readFiles(t, files...)
	var all *refusal.Error
	require.ErrorAs(t, err, &all)
	assert.Equal(t, codes, all.Codes, "together, each is marked with its own fault")
}
