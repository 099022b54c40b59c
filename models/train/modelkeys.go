package train

import (
	"github.com/pelletier/go-toml/v2"

	"github.com/sentigraph/sentigraph/models"
)

// ModelOf returns the shape of a model from the keys of a TOML table. They are laid
// over the defaults, which depend on the encoder that they name.
func ModelOf(keys map[string]any) (*models.Config, error) {
	table, err := toml.Marshal(keys)
	if err != nil {
		return nil, err
	}
	var given models.Config
	if err := toml.Unmarshal(table, &given); err != nil {
		return nil, err
	}
	config := DefaultModel(given.Encoder.Name)
	return config, toml.Unmarshal(table, config)
}
