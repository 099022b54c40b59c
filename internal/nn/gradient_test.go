package nn

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sentigraph/sentigraph/internal/kernel"
)

var testLengths = []int{3, 1, 4, 2}

const testRows, testWidth = 10, 12

func randomMatrix(rows, cols int, seed uint64) kernel.Matrix {
	m, random := kernel.NewMatrix(rows, cols), rand.New(rand.NewPCG(seed, 0))
	for i := range m.Data {
		m.Data[i] = float32(random.NormFloat64()) / 2
	}
	return m
}

// weightedSum is a loss whose gradient differs at every element of y.
func weightedSum(y Tensor) (loss float64) {
	weights := randomMatrix(y.Rows, y.Cols, 99)
	for i := range y.Rows {
		kernel.Add(y.Grad.Row(i), weights.Row(i))
		for j, value := range y.Row(i) {
			loss += float64(value) * float64(weights.Row(i)[j])
		}
	}
	return loss
}

type lossFunc func(p *Pass, x Tensor) float64

func through(layer func(p *Pass, x Tensor) Tensor) lossFunc {
	return func(p *Pass, x Tensor) float64 { return weightedSum(layer(p, x)) }
}

var gradientCases = map[string]func(s *Params) lossFunc{
	"linear":     func(s *Params) lossFunc { return through(NewLinear(s, "l", testWidth, 5).Forward) },
	"layer norm": func(s *Params) lossFunc { return through(NewLayerNorm(s, "n", testWidth).Forward) },
	"gelu":       func(*Params) lossFunc { return through(GELU) },
	"gates":      func(s *Params) lossFunc { return through(NewGates(s, "g", 3).Forward) },
	"bilstm": func(s *Params) lossFunc {
		l := NewBiLSTM(s, "l", testWidth, 5)
		return through(func(p *Pass, x Tensor) Tensor { return l.Forward(p, x, testLengths) })
	},
	"biaffine": func(s *Params) lossFunc {
		l := NewBiaffine(s, "b", 5, 3)
		return through(func(p *Pass, x Tensor) Tensor { return l.Forward(p, x.Columns(0, 5), x.Columns(4, 9), testLengths) })
	},
	"attention": func(*Params) lossFunc {
		return through(func(p *Pass, x Tensor) Tensor { return SelfAttention(p, x, testLengths, 2) })
	},
	"dropout and residual": func(*Params) lossFunc {
		return through(func(p *Pass, x Tensor) Tensor {
			y := Dropout(p, x, 0.3)
			AddTo(p, y, x)
			return y
		})
	},
	"rows": func(*Params) lossFunc {
		return through(func(p *Pass, x Tensor) Tensor {
			a, b := Gather(p, x, []int{4, 4, 0}), Mean(p, x, []Range{{0, 3}, {2, 2}, {1, 9}})
			return Concat(p, a, p.Input(3, 2), Multiply(p, a, b))
		})
	},
	"replace": func(*Params) lossFunc {
		return through(func(p *Pass, x Tensor) Tensor { return Replace(p, x, []int{5, 2}, GELU(p, Gather(p, x, []int{2, 7}))) })
	},
	"frozen with adapter": func(s *Params) lossFunc {
		weight := randomMatrix(7, testWidth, 3)
		f, adapter := NewFrozen(weight, make([]float32, 7)), NewAdapter(s, "a", testWidth, 7, 2)
		f.AllowBackward(weight)
		return through(func(p *Pass, x Tensor) Tensor { return f.Forward(p, x, adapter) })
	},
	"cross entropy": func(*Params) lossFunc {
		return func(_ *Pass, x Tensor) float64 {
			return CrossEntropy(x.Columns(1, 4), []int{0, 2, Unlabelled, 1}) + BinaryCrossEntropy(x.Columns(5, 6), []int{1, Unlabelled, 0})
		}
	},
	"crf": func(s *Params) lossFunc {
		crf := NewCRF(s, "c")
		return func(p *Pass, x Tensor) float64 {
			chain := crf.Forward(x.Columns(2, 5), testLengths)
			return chain.Loss(p, 3, Certain([]uint8{1})) + chain.Loss(p, 4, Certain([]uint8{1, 2, 2, 0}))
		}
	},
	"soft losses": func(s *Params) lossFunc {
		crf, teacher := NewCRF(s, "c"), NewCRF(new(Params), "c").Forward(Tensor{Matrix: randomMatrix(4, CRFTags, 7)}, []int{4})
		tags := []Pairs{teacher.Pairs(0, 0), teacher.Pairs(0, 1), teacher.Pairs(0, 2), teacher.Pairs(0, 3)}
		return func(p *Pass, x Tensor) float64 {
			return crf.Forward(x.Columns(2, 5), testLengths).Loss(p, 4, tags) + SoftBinaryCrossEntropy(x.Columns(5, 6), 1, 0.3, 0.5) +
				SoftCrossEntropy(x.Columns(0, 2), kernel.MatrixOf(3, 2, []float32{0.2, 0.8, 0, 0, 0.1, 0.3}))
		}
	},
}

// Each layer reads an embedding, so the check covers its input's gradient too.
func TestGradientsMatchFiniteDifferences(t *testing.T) {
	for name, build := range gradientCases {
		t.Run(name, func(t *testing.T) {
			var s Params
			input, loss := NewEmbedding(&s, "input", testRows, testWidth), build(&s)
			for i, w := range s.All() {
				copy(w.Data, randomMatrix(w.Rows, w.Cols, uint64(i)).Data)
			}
			run := func(p *Pass) float64 {
				s.Pack()
				p.Seed(1, 2)
				defer p.Backward()
				return loss(p, input.Forward(p, []int32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0}, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 12}))
			}
			optimizer := NewOptimizer(&s, 2)
			run(optimizer.Pass(0))
			for _, w := range s.All() {
				for i, value := range w.Data {
					const h = 1.0 / 128
					w.Data[i] = value + h
					above := run(optimizer.Pass(1))
					w.Data[i] = value - h
					want := (above - run(optimizer.Pass(1))) / (2 * h)
					w.Data[i] = value
					if got := float64(optimizer.Pass(0).gradients[w.index].Data[i]); !(math.Abs(got-want) < 5e-4*(1+math.Abs(want))) {
						t.Fatalf("%s[%d]: gradient %g, finite difference %g", w.Name, i, got, want)
					}
				}
			}
		})
	}
}
