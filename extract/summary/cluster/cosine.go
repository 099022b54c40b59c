package cluster

import (
	"math"

	"github.com/sentigraph/sentigraph/extract/summary/internal/vector"
	"github.com/sentigraph/sentigraph/internal/kernel"
)

// A sparseSpace holds bags of length 1, and so do its centres: spherical k-means.
type sparseSpace struct {
	bags  []bag
	words int
}

func (s sparseSpace) centre(members []int) centre {
	mean := meanOf(s.bags, members, s.words)
	mean.normalize()
	weights := mean.dense(s.words)
	return func(squares []float32, points []int) {
		for i, point := range points {
			var cosine float32
			for _, e := range s.bags[point] {
				cosine += e.weight * weights[e.word]
			}
			squares[i] = 2 - 2*cosine
		}
	}
}

// A denseSpace is a sparseSpace for the rows of a matrix.
type denseSpace struct{ kernel.Matrix }

func newDenseSpace(points kernel.Matrix) denseSpace {
	for i := range points.Rows {
		vector.Normalize(points.Row(i))
	}
	return denseSpace{points}
}

func (s denseSpace) centre(members []int) centre {
	mean := make([]float32, s.Cols)
	for _, i := range members {
		kernel.Add(mean, s.Row(i))
	}
	vector.Normalize(mean)
	return func(squares []float32, points []int) {
		for i, point := range points {
			squares[i] = 2 - 2*kernel.Dot(mean, s.Row(point))
		}
	}
}

// centroids returns a row for each bag: the direction of its words' weighted mean, then
// their mean emotion, both less the mean of all bags. The emotion counts for more
// with its weight, and for less in a longer text, which is mostly about its topic.
func centroids(bags []bag, vectors, leanings kernel.Matrix, emotionWeight float64) kernel.Matrix {
	const emotionScale, shortText = 7.5, 10 // words
	points := kernel.NewMatrix(len(bags), vectors.Cols+leanings.Cols)
	rows := make([][]float32, len(bags))
	for i, b := range bags {
		rows[i] = points.Row(i)
		topic, emotion := rows[i][:vectors.Cols], rows[i][vectors.Cols:]
		for _, e := range b {
			kernel.AddScaled(topic, e.weight, vectors.Row(int(e.word)))
			kernel.AddScaled(emotion, e.weight, leanings.Row(int(e.word)))
		}
		vector.Normalize(topic)
	}
	mean := vector.Mean(rows)
	for i, row := range rows {
		kernel.AddScaled(row, -1, mean)
		kernel.Scale(row[vectors.Cols:], float32(emotionScale*emotionWeight*math.Sqrt(shortText/float64(max(len(bags[i]), shortText)))))
	}
	return points
}
