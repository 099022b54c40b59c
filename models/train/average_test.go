package train

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/internal/encoder"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/internal/testencoder"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

func TestTrainingStartsFromTheMeanOfTwoStages(t *testing.T) {
	job := toyJob(t, testencoder.Folder(t), 2)
	job.Recipe.Model.Encoder.Keep = 0.9
	stage := func(name string) (string, []*nn.Param) {
		job.Output = filepath.Join(t.TempDir(), name)
		job.Init, job.InitName = run(t, job), job.Output
		m, err := network.Parse(t.Context(), job.Init, job.Output, network.ForTraining(nil, nil))
		check(t, err)
		return job.Output, m.Params().All()
	}
	earlier, first := stage("1.model")
	job.Recipe.Model.Encoder.Keep = 0.6
	_, second := stage("2.model")
	job.Recipe.AverageWith, job.Recipe.Rate, job.Recipe.EncoderRate = earlier, 1e-12, 1e-12
	_, mean := stage("3.model")
	moved := false
	for i, p := range mean {
		for j, got := range p.Data {
			a, b := float64(first[i].Data[j]), float64(second[i].Data[j])
			want := (a + b) / 2
			if encoder.IsGates(p.Name) && b == 0 {
				want = 0
			}
			if math.Abs(float64(got)-want) > 1e-3*math.Abs(want)+1e-6 {
				t.Fatalf("%s[%d] is %g, from %g and %g", p.Name, j, got, a, b)
			}
			moved = moved || math.Abs(a-b) > 0.01
		}
	}
	if !moved {
		t.Error("the stages are too alike to show a mean")
	}

	job.Recipe.AverageWith, job.Output = job.InitName, filepath.Join(t.TempDir(), "4.model")
	for _, init := range [][]byte{job.Init, nil} {
		job.Init = init
		if _, err := job.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "not an earlier stage") {
			t.Errorf("a mean with no earlier stage gives %v", err)
		}
	}
}
