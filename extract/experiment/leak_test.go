package experiment

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/models/train"
)

func TestLeaksAreRefusedWithTheirReason(t *testing.T) {
	words, err := os.ReadFile("../../models/pretrained/lexicon.tsv")
	check(t, err)
	inTaskFolder(t)
	write(t, "words.tsv", string(words))
	write(t, "more.json", reviews("more", 12))
	write(t, "taught.json", strings.ReplaceAll(reviews("taught", 12), `"Polarity"`, `"confidence": 0.9, "Polarity"`))
	write(t, "shouted.json", strings.ReplaceAll(reviews("test1x", 3), " in ", " IN "))
	for name, r := range map[string]train.Recipe{
		"english":   {Sets: []train.Set{{Language: "en-GB", Train: []string{"more.json"}}}},
		"spanish":   {Sets: []train.Set{{Language: "spa", Train: []string{"more.json"}}}},
		"unknown":   {Sets: []train.Set{{Train: []string{"more.json"}}}},
		"lexicon":   {Sets: []train.Set{{Language: "en", Train: []string{"more.json"}}}, Lexicon: "words.tsv"},
		"misnamed":  {Sets: []train.Set{{Language: "en", Train: []string{"more.json"}, Dev: []string{"task/opener_es/dev.json"}}}},
		"seen-test": {Sets: []train.Set{{Language: "es", Train: []string{"task/opener_es/test.json"}}}},
	} {
		r.Epochs, r.Model = 1, train.DefaultModel("")
		r.Model.Hidden, r.Model.Encoder.Buckets = 4, 16
		_, err := train.Job{Recipe: r, Output: name + ".model", Workers: 1}.Run(t.Context())
		check(t, err)
	}

	const strict, lax, english, own = "crosslingual = true", "crosslingual = false", `sets = ["opener_en"]`, `sets = ["own"]`
	for _, c := range []struct{ plan, training, system, set, reason string }{
		{strict, english, "", "", ""},
		{strict, english, `init = "english.model"`, "", ""},
		{strict, `sets = ["opener_en", "opener_es"], without_tested_language = true`, "", "", ""},
		{"", `sets = ["tested"]`, `init = "spanish.model", lexicon = "words.tsv"`, "", ""},
		{lax, english, `init = "spanish.model"`, "", ""},

		{strict, `sets = ["opener_en", "opener_es"]`, "", "", "train.json is in the tested language (es)"},
		{strict, own, "", `language = "es-MX", train = ["more.json"]`, "more.json is in the tested language (es)"},
		{strict, own, "", `language = "en", train = ["more.json"], dev = ["task/opener_es/dev.json"]`, "dev.json is in the tested language (es)"},
		{strict, own, "", `language = "en", train = ["taught.json"]`, "its labels are from a model"},
		{strict, english, `lexicon = "words.tsv"`, "", "the lexicon words.tsv may know"},
		{strict, english, `init = "spanish.model"`, "", "had a train file, more.json, that is in the tested language"},
		{"", english, `init = "spanish.model"`, "", "had a train file, more.json, that is in the tested language"},
		{strict, english, `init = "unknown.model"`, "", "of no recorded language"},
		{strict, english, `init = "lexicon.model"`, "", "has a lexicon"},
		{strict, english, `init = "misnamed.model"`, "", "dev.json, in the tested language (es), as a dev file"},
		{strict, english, `pretrained = "tiny"`, "", "the model tiny had"},

		{lax, own, "", `language = "es", train = ["more.json"], dev = ["task/opener_es/test.json"]`, "is the test file"},
		{lax, own, "", `language = "es", train = ["more.json", "shouted.json"]`, "shouted.json shares 3 texts"},
		{lax, english, `pretrained = "seen-test.model"`, "", "the test file, as a train file"},
	} {
		plan := c.plan + "\ntest = ['opener_es']\ntraining = [{name = 't', " + c.training + "}]\nsystem = [{name = 's', " + c.system + "}]\n"
		if c.set != "" {
			plan += "set = [{name = 'own', " + c.set + "}]"
		}
		job := newJob(t, plan)
		if c.reason == "" {
			if _, err := job.Check(); err != nil {
				t.Errorf("%s\nwas refused: %v", plan, err)
			}
		} else if _, err := job.Run(t.Context()); !errors.Is(err, ErrLeak) || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%s\ngot %v, want %q", plan, err, c.reason)
		}
	}
	if exists("out") {
		t.Error("a refused plan wrote something")
	}
}

func TestBaseLanguage(t *testing.T) {
	for code, want := range map[string]string{
		"es": "es", "ES": "es", "spa": "es", "es-419": "es", "es_MX": "es", "baq": "eu", "nb": "no", "nob": "no", "no": "no", "iw": "he",
		"": "", "und-MX": "", "mul": "", "Spanish": "",
	} {
		if got := baseLanguage(code); got != want {
			t.Errorf("%q: got %q, want %q", code, got, want)
		}
	}
}
