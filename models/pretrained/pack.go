package pretrained

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/models"
)

// PackedModel is the name of the model's file in a folder that [Pack] made.
const PackedModel = "packed.model"

// Pack makes a folder for a machine with no network. It holds the model that [Load]
// would give, as [PackedModel], with its encoder and the named sentence encoders of
// the hub. On that machine, HF_HUB_CACHE must name the folder.
//
// The folder must be new or empty. It appears whole or not at all, and has no links.
func Pack(ctx context.Context, folder, nameOrPath string, embedders []string, options ...models.Option) error {
	if folder == "" {
		return errors.New("the folder to pack into needs a name")
	}
	return atomicfile.WriteFolder(folder, func(temporary string) error {
		if err := packModel(ctx, temporary, nameOrPath, options); err != nil {
			return err
		}
		for _, name := range embedders {
			if err := packEmbedder(ctx, temporary, name, options); err != nil {
				return err
			}
		}
		return nil
	})
}

// packModel loads the model first, so that a broken one is found while there is
// still a network.
func packModel(ctx context.Context, folder, nameOrPath string, options []models.Option) error {
	content, err := Read(nameOrPath)
	if err != nil {
		return err
	}
	var encoder *hub.Fetched
	model, err := models.Parse(hub.Observe(ctx, func(f hub.Fetched) { encoder = &f }), content, nameOrPath, options...)
	if err != nil {
		return err
	}
	write := func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
	if encoder != nil {
		packed, err := encoder.Pack(ctx, folder)
		if err != nil {
			return err
		}
		if encoder.IsFolder() { // its path would mean nothing on another machine
			model.Config.Encoder.Name, model.Config.Encoder.Revision = packed.Name, packed.Revision
			write = model.Write
		}
	}
	return atomicfile.Write(filepath.Join(folder, PackedModel), write)
}

func packEmbedder(ctx context.Context, folder, name string, options []models.Option) error {
	var encoder hub.Fetched
	if _, err := LoadEmbedder(hub.Observe(ctx, func(f hub.Fetched) { encoder = f }), name, options...); err != nil {
		return err
	}
	if encoder.IsFolder() {
		return fmt.Errorf("the sentence encoder %s is a folder, which needs no packing: copy it", name)
	}
	_, err := encoder.Pack(ctx, folder)
	return err
}
