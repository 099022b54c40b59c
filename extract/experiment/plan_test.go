package experiment

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/models/train"
)

func TestAModelKeepsItsEncodersDefaults(t *testing.T) {
	p, err := parsePlan([]byte("[[system]]\n[[system]]\nmodel.dropout = 0\n[system.model.encoder]\nname = 'x'\nlayers = 8"))
	check(t, err)
	want := train.DefaultModel("x")
	want.Dropout, want.Encoder.Layers = 0, 8
	if p.Systems[0].Model != nil || !reflect.DeepEqual(p.Systems[1].Model, want) {
		t.Errorf("got %+v and %+v, want nil and %+v", p.Systems[0].Model, p.Systems[1].Model, want)
	}
}

func TestFaultsInAPlanAreNamedBeforeTraining(t *testing.T) {
	inTaskFolder(t)
	write(t, "out/plan.json", reviews("kept", 3))
	write(t, "unlabelled.json", `[{"sent_id": "1", "text": "Fine .", "opinions": []}]`)
	const test, training, system = "test = ['opener_en']\n", "training = [{sets = ['tested']}]\n", "system = [{name = 's'}]\n"
	withSystem := func(keys string) string { return test + training + "system = [{name = 'first'}, {" + keys + "}]" }
	withSet := func(keys string) string { return test + training + system + "set = [{" + keys + "}]" }
	for plan, want := range map[string]string{
		test + "sedes = [1]": `plan.toml:2: unknown key "sedes"`,
		training + system:    "nothing to test on",
		test + training:      "give a [[system]]",
		test + system:        "give a [[training]]",
		"seeds = [1, 1]\n" + test + training + system:                      "different numbers",
		"test = ['opener']\n" + training + system:                          `unknown set "opener": use darmstadt_unis,`,
		"test = ['norec']\n" + training + system:                           filepath.Join("norec", "test.json"),
		test + system + "training = [{name = 't'}]":                        "the training has no sets",
		test + system + "training = [{sets = ['mpqa', 'norec']}]":          "a training has no name",
		test + system + "training = [{sets = ['norec'], optional = true}]": "every training is optional",
		withSystem("name = 'First'"):                                       "named twice",
		withSystem("name = '../up'"):                                       "must start with a letter",
		withSystem("name = '=1+1'"):                                        "must start with a letter",
		withSystem("name = 's', seed = 3"):                                 "use the plan's seeds",
		withSystem("name = 's', epochs = -1"):                              "cannot be negative",
		withSystem("name = 's', model.head = 'last'"):                      `unknown head "last"`,
		withSystem("name = 's', model.encoder.buckets = -1"):               "buckets and width must be",
		withSystem("name = 's', model.encoder = {name = 'x', rank = 0}"):   "rank must be",
		withSystem("name = 's', model.dropout = nan"):                      "dropout must be",
		withSystem("name = 's', rate = inf"):                               "must be finite",
		withSystem("name = 's', lexicon = 'unlabelled.json'"):              "unlabelled.json:1:",
		withSystem("name = 's', init = 'none'"):                            `no model "none"`,
		withSystem("name = 's', pipeline = true, init = 'tiny'"):           "takes only epochs",
		withSystem("name = 's', pretrained = 'tiny', epochs = 1"):          "use init",
		withSystem("name = 's', init = 'tiny', average_with = 'tiny'"):     "cannot have average_with",
		withSet("name = 'opener_en', swaps = 2"):                           "need a teacher",
		withSet("name = 'own'"):                                            "needs the code of one language",
		withSet("name = 'opener_en', test = 'unlabelled.json'"):            "has no opinions",
		withSet("name = 'opener_en', test = 'out/plan.json'"):              "would overwrite an input",
	} {
		write(t, "plan.toml", plan)
		p, err := ReadPlan("plan.toml")
		if err == nil {
			_, err = Job{Plan: p, Data: "task", Output: "out"}.Check()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", plan, err, want)
		}
	}
}

func FuzzParsePlan(f *testing.F) {
	for _, name := range []string{"monolingual", "multilingual", "crosslingual", "leave-one-out", "transfer"} {
		content, err := PlanText(name)
		check(f, err)
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		p, err := parsePlan(content)
		if err != nil || p.check() != nil {
			return
		}
		for _, name := range append(names(p.Systems, System.name), p.Test...) {
			if strings.ContainsAny(name, "/\\|&\n") || strings.HasPrefix(name, ".") {
				t.Errorf("the name %q passed", name)
			}
		}
	})
}
