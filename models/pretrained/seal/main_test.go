package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/internal/testencoder"
	"github.com/sentigraph/sentigraph/models/internal/network"
	"github.com/sentigraph/sentigraph/models/train"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Training is the oracle: a student that is stripped to version 1 must get its own bytes back.
func TestSealRestoresWhatTrainingWrites(t *testing.T) {
	encoder := testencoder.Folder(t)
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"teacher/train.txt": "the soup was far too cold####[([1], [5], 'NEG')]",
		"student/train.txt": "the bed was so very lovely####[([1], [5], 'POS')]",
		"other/train.txt":   "nobody has read this one yet####[([0], [2], 'POS')]",
		"pool/texts.txt":    "We walked to the old town. It rained all day long.",
		"test.txt":          "It rained all day long",
	} {
		check(t, os.MkdirAll(filepath.Join("corpora", filepath.Dir(name)), 0o777))
		check(t, os.WriteFile(filepath.Join("corpora", name), []byte(content), 0o666))
	}
	const student = "teacher = 'teacher.model'\nexclude = ['test.txt']\ndata = [{unlabelled = ['pool']}]"
	check(t, os.WriteFile("student.toml", []byte(student), 0o666))
	for _, name := range []string{"teacher", "student"} {
		files := []string{"corpora/" + name + "/train.txt"}
		recipe := train.Recipe{Epochs: 1, Model: train.DefaultModel(encoder), Sets: []train.Set{{Train: files, Dev: files}}}
		recipe.Model.Hidden = 4
		if name == "student" {
			recipe.Exclude = []string{"corpora/test.txt"}
			recipe.Teacher, recipe.Sets = "teacher.model", append(recipe.Sets, train.Set{Unlabelled: []string{"corpora/pool"}})
		}
		_, err := train.Job{Recipe: recipe, Output: name + ".model", Workers: 1}.Run(t.Context())
		check(t, err)
	}
	want, err := os.ReadFile("student.model")
	check(t, err)
	sealStripped := func() ([]byte, error) {
		check(t, os.WriteFile("student.model", network.AsVersion1(want), 0o666))
		failure := run(t.Context(), []string{"corpora", "student.model"}, io.Discard)
		got, err := os.ReadFile("student.model")
		check(t, err)
		return got, failure
	}
	if got, err := sealStripped(); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the sealed file differs from the trained one (error %v)", err)
	}
	check(t, os.Rename("corpora/other/train.txt", "corpora/teacher/train.txt"))
	got, err := sealStripped()
	if err == nil || !strings.Contains(err.Error(), "no train.txt of 1 records") || !bytes.Equal(got, network.AsVersion1(want)) {
		t.Errorf("without the teacher's file: error %v, or the model has changed", err)
	}
}
