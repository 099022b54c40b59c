package semeval

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/internal/option"
)

// A taskSet is one of the seven data sets of SemEval-2022 Task 10.
type taskSet struct {
	name, about, terms string
	// crosslingual says that the cross-lingual track tests on it too.
	crosslingual bool
	// files is empty for a set that is behind a licence agreement.
	files []taskFile
}

type taskFile struct {
	name   string
	size   int64
	sha256 string
}

var taskSets = []taskSet{
	{
		name: "norec", about: "Norwegian reviews, from NoReC Fine (Øvrelid et al. 2020)",
		terms: "CC BY-NC 4.0; its authors free models and lexicons made from it for any use",
		files: []taskFile{
			{"train.json", 3578483, "f5ac7ba9a3fa9175c2311ee3bfabc4d3601b54e8fcd89b474f03eb7667626dbb"},
			{"dev.json", 620866, "5e21db0b660dc0685cabdd1a5838b80f53b9ba7095ee3a1fe0271536e6e4207b"},
			{"test.json", 527684, "10df26d82ab056849d724b36a83cc5ea1328a55baef020482f2d5c9d89c5f4cf"},
		},
	},
	{
		name: "multibooked_ca", about: "Catalan hotel reviews, from MultiBooked (Barnes et al. 2018)",
		terms: "CC BY-NC 3.0", crosslingual: true,
		files: []taskFile{
			{"train.json", 532018, "5232f26dfabfbc02da3896d752549ec1d4b88397d09e45456f9558e9ca7595f7"},
			{"dev.json", 69547, "a68160d0a56f7cbe4e3170b269f186df45e0b5444af711716f25c3119201d47c"},
			{"test.json", 143471, "f26878c0675337f1958633d71d4406f786dfa68485c3fcb0980b703e5899b30f"},
		},
	},
	{
		name: "multibooked_eu", about: "Basque hotel reviews, from MultiBooked (Barnes et al. 2018)",
		terms: "CC BY-NC 3.0", crosslingual: true,
		files: []taskFile{
			{"train.json", 428336, "a3941a58291a10823074bfcf932169355c5c9f4575d3acf0c0fe8763641711d3"},
			{"dev.json", 55810, "4d5a7ab18393162ca491fc9e818702e90460b8aedadfa8064f4bfcb3e28a6bbc"},
			{"test.json", 116763, "41c3484970057af4523b914e90dab64a9434d933f0ed48618d59b518dde3590e"},
		},
	},
	{
		name: "opener_en", about: "English hotel reviews, from OpeNER (Agerri et al. 2013)",
		terms: "no licence stated",
		files: []taskFile{
			{"train.json", 784317, "a1addacdc3a27a6baf1d27fa05787f073ba299a534ada3ed195948cf3db710cd"},
			{"dev.json", 109773, "987f7517d1242c1a6861dee1166824a264ad7c5da2e8a1a98857f6a169e77656"},
			{"test.json", 232522, "673638129178eec77902cc8013e705b1457ed82c924e9ac0c33f61d4d91c71b7"},
		},
	},
	{
		name: "opener_es", about: "Spanish hotel reviews, from OpeNER (Agerri et al. 2013)",
		terms: "no licence stated", crosslingual: true,
		files: []taskFile{
			{"train.json", 791422, "3a6c124f35c15e52b56e4a28142febe701b86dc94b596518cceae49c3511d265"},
			{"dev.json", 106256, "b99208184620b7367d340a509840b0e49344eaead2c593106834e794f6d51074"},
			{"test.json", 242946, "c10a8caac8613ed4064c39fc8ddfd41f92ec83d1de07b508972521f6864cd3a1"},
		},
	},
	{name: "mpqa"},
	{name: "darmstadt_unis"},
}

func (s taskSet) isOpen() bool { return len(s.files) > 0 }

// missing returns the error for a gold file of the set that dir lacks.
func (s taskSet) missing(dir, split string) error {
	path := filepath.Join(dir, s.name, split+".json")
	if s.isOpen() {
		return option.Errorf("Gold", "there is no gold file %s", path)
	}
	return fmt.Errorf("there is no gold file %s; %s", path, s.howToConvert(dir))
}

// howToConvert says what puts a set that is not open into dir.
func (s taskSet) howToConvert(dir string) string {
	return "it is behind a licence agreement: convert your own copy with the task's scripts, into " + filepath.Join(dir, s.name)
}

// openSets returns the named sets, or all the open ones if none is named.
func openSets(names []string, dir string) ([]taskSet, error) {
	var known []string
	var sets []taskSet
	for _, set := range taskSets {
		named := slices.Contains(names, set.name)
		if !set.isOpen() {
			if named {
				return nil, fmt.Errorf("cannot fetch %s: %s", set.name, set.howToConvert(dir))
			}
			continue
		}
		known = append(known, set.name)
		if named || len(names) == 0 {
			sets = append(sets, set)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown data set %q: use %s", name, strings.Join(known, ", "))
		}
	}
	return sets, nil
}
