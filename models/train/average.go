package train

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/sentigraph/sentigraph/internal/encoder"
	"github.com/sentigraph/sentigraph/internal/nn"
	"github.com/sentigraph/sentigraph/models/internal/network"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

// average moves the starting model's weights halfway back to an earlier stage's
// (Wortsman et al. 2022). A model that was trained apart has other units in each
// place, and has seen data that this one's history does not list.
func (t *trainer) average(ctx context.Context) (err error) {
	name := t.Recipe.AverageWith
	if t.earlier, err = pretrained.Read(name); err != nil {
		return fmt.Errorf("average_with: %w", err)
	}
	earlier, err := network.Parse(ctx, t.earlier, name, append(slices.Clip(t.ModelOptions), network.ForTraining(nil, nil))...)
	if err != nil {
		return fmt.Errorf("average_with: %w", err)
	}
	stages := len(earlier.History)
	if stages == 0 || stages >= len(t.model.History) || !reflect.DeepEqual(earlier.History, t.model.History[:stages]) {
		return fmt.Errorf("average_with: %s is not an earlier stage of the model that training goes on from", name)
	}
	before := map[string]*nn.Param{}
	for _, p := range earlier.Params().All() {
		before[p.Name] = p
	}
	for _, p := range t.model.Params().All() {
		// What was added or has grown since then stays as it is, and what was pruned stays so.
		if old := before[p.Name]; old != nil && len(old.Data) == len(p.Data) {
			gates := encoder.IsGates(p.Name)
			for i, weight := range p.Data {
				if !gates || weight != 0 {
					p.Data[i] = (weight + old.Data[i]) / 2
				}
			}
		}
	}
	t.model.Params().Pack()
	return nil
}
