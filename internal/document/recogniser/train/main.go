// Command train makes the recogniser's weights from lines that it prints itself. On one kind of processor, the same
// seed and fonts give the same weights. docs/development.md lists the fonts' packages.
package main

import (
	"flag"
	"log"
	"math/rand/v2"
	"os"

	"github.com/deedcheck/deedcheck/internal/document/recogniser"
)

func main() {
	fonts := flag.String("fonts", "/usr/share/fonts", "the folder of fonts")
	seed := flag.Uint64("seed", 1, "the seed of all chance")
	lessons := flag.Int("lessons", 300, "how many lessons of 50,000 characters to learn")
	out := flag.String("out", "weights.bin", "the file to write")
	flag.Parse()
	p, err := newPress(*fonts, *seed)
	if err == nil {
		err = os.WriteFile(*out, train(p, *seed, *lessons, 50_000).Bytes(), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func newDice(seed, stream uint64) dice { return dice{rand.New(rand.NewPCG(seed, stream))} }

func newPress(fonts string, seed uint64) (p *press, err error) {
	p = &press{dice: newDice(seed, 0)}
	if p.serif, err = loadFamily(fonts, serifs, latinSerifs); err == nil {
		p.gothic, err = loadFamily(fonts, gothics, latinGothics)
	}
	if err == nil {
		p.pixel, err = loadFamily(fonts, pixelFonts, pixelFonts)
	}
	return p, err
}

// train prints each lesson while the last is learnt.
func train(p *press, seed uint64, lessons, size int) recogniser.Model {
	const fastest = 1.2e-3
	printed := make(chan lesson, 1)
	go func() {
		defer close(printed)
		for range lessons {
			printed <- p.lesson(size)
		}
	}()
	cutter := newPupil(newDice(seed, 1), func() recogniser.Network { return recogniser.NewModel().Cutter },
		[]int{0, recogniser.CutKinds})
	namer := newPupil(newDice(seed, 2), func() recogniser.Network { return recogniser.NewModel().Namer },
		recogniser.Heads)
	done := 0
	for l := range printed {
		rate := fastest * float64(lessons-done) / float64(lessons)
		done++
		log.Printf("lesson %d of %d: %.2f%% of %d cuts and %.2f%% of characters wrong", done, lessons,
			100*cutter.study(l.cuts, rate), len(l.cuts), 100*namer.study(l.chars, rate))
	}
	return recogniser.Model{Cutter: cutter.network, Namer: namer.network}
}
