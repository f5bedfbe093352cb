package recogniser

import (
	"bytes"
	_ "embed" // for the weights
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/blas/gonum"
)

var algebra gonum.Implementation

// Layer is a row of weights for each of its inputs, and a last row of biases.
type Layer struct {
	Weights []float32
	Outputs int
}

// Row returns the weights of an input.
func (l Layer) Row(input int) []float32 { return l.Weights[input*l.Outputs:][:l.Outputs] }

// Network is a perceptron whose hidden units are rectified.
type Network []Layer

func newNetwork(sizes ...int) (n Network) {
	for i, outputs := range sizes[1:] {
		n = append(n, Layer{make([]float32, (sizes[i]+1)*outputs), outputs})
	}
	return n
}

// Levels returns room for the values of a network's inputs and of each layer's outputs.
func (n Network) Levels() [][]float32 {
	levels := [][]float32{make([]float32, len(n[0].Weights)/n[0].Outputs-1)}
	for _, layer := range n {
		levels = append(levels, make([]float32, layer.Outputs))
	}
	return levels
}

// Run fills levels from some features, and returns the last. Over half of all values are 0, so adding the rows of the
// rest is quicker than a product of matrices.
func (n Network) Run(levels [][]float32, features []uint8) []float32 {
	for i, v := range features {
		levels[0][i] = float32(v) * (1.0 / 128)
	}
	for i, layer := range n {
		in, out := levels[i], levels[i+1]
		copy(out, layer.Row(len(in)))
		for input, v := range in {
			if v > 0 {
				algebra.Saxpy(len(out), v, layer.Row(input), 1, out, 1)
			}
		}
	}
	return levels[len(n)]
}

// Softmax turns scores into probabilities, in place.
func Softmax(scores []float32) []float32 {
	const negligible = -16
	most, sum := slices.Max(scores), float32(0)
	for i, score := range scores {
		if scores[i] = 0; score-most > negligible {
			scores[i] = float32(math.Exp(float64(score - most)))
		}
		sum += scores[i]
	}
	algebra.Sscal(len(scores), 1/sum, scores, 1)
	return scores
}

// Model is the two networks: Cutter says what each cut is, and Namer what the ink between two cuts is.
type Model struct{ Cutter, Namer Network }

// NewModel returns one whose weights are all 0.
func NewModel() Model {
	return Model{newNetwork(CutInputs, 128, 64, CutKinds), newNetwork(CharInputs, 512, 320, Heads[len(Heads)-1])}
}

// Bytes returns the weights as weights.bin holds them.
func (m Model) Bytes() (data []byte) {
	for _, layer := range slices.Concat(m.Cutter, m.Namer) {
		data, _ = binary.Append(data, binary.LittleEndian, layer.Weights) // it fails only for other types
	}
	return data
}

//go:generate go run ./train
//go:embed weights.bin
var weights []byte

// Trained returns the model that is built in.
var Trained = sync.OnceValue(func() Model {
	m, from := NewModel(), bytes.NewReader(weights)
	for _, layer := range slices.Concat(m.Cutter, m.Namer) {
		if err := binary.Read(from, binary.LittleEndian, layer.Weights); err != nil {
			panic(fmt.Errorf("weights.bin does not fit the networks: %w", err))
		}
	}
	return m
})
