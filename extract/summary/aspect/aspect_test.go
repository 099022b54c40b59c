package aspect

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// A dictionary embeds the phrases that have one of its words along that word's axis.
// Like a real encoder, it puts all others close together.
type dictionary map[string]int

func (d dictionary) Embed(_ context.Context, phrases []string) (vectors [][]float32, _ error) {
	for _, phrase := range phrases {
		v := []float32{1, 0, 0, 0, 0}
		for word := range strings.FieldsSeq(phrase) {
			v[d[word]] += 2 * float32(min(d[word], 1))
		}
		vectors = append(vectors, v)
	}
	return vectors, nil
}

var words = dictionary{"room": 1, "rooms": 1, "habitaciones": 1, "房间": 1, "staff": 2, "personal": 2, "food": 3, "comida": 3}

// grouped spells the aspects of targets that are given from the commonest to the rarest.
func grouped(t *testing.T, o Options, texts ...string) string {
	t.Helper()
	var targets []Target
	for i, text := range texts {
		targets = append(targets, Target{text, len(texts) - i})
	}
	aspects, rest, err := Group(t.Context(), targets, o)
	if err != nil {
		t.Fatal(err)
	}
	var parts []string
	for _, a := range append(aspects, Aspect{Other, rest}) {
		slices.Sort(a.Targets)
		var members []string
		for _, i := range a.Targets {
			members = append(members, texts[i])
		}
		parts = append(parts, a.Name+": "+strings.Join(members, ", "))
	}
	return strings.Join(parts, "; ")
}

func TestGroup(t *testing.T) {
	own := []Definition{{"Sleep", []string{"bed", "room"}}, {"staff", []string{"room service"}}, {"pool", nil}}
	for _, c := range []struct {
		options       Options
		targets, want string
	}{
		{Options{Embedder: words}, "the room|the staff|rooms|las habitaciones|el personal|房间|gosaria|kokapena",
			"rooms: the room, rooms, las habitaciones, 房间; the staff: the staff, el personal; gosaria: gosaria; kokapena: kokapena; other: "},
		{Options{}, "The room|the staff|ROOMS|l'habitació|les habitacions|tea|team|etxea|etxe hau",
			"ROOMS: The room, ROOMS; l'habitació: l'habitació, les habitacions; the staff: the staff; tea: tea; team: team; etxea: etxea, etxe hau; other: "},
		{Options{}, "batteries|the battery|bed|?|😍|size of both beds", "batteries: batteries, the battery; bed: bed, size of both beds; ?: ?; 😍: 😍; other: "},
		{Options{Embedder: words, Definitions: own}, "beds|las habitaciones|the room service|el personal|food|a very long and narrow bed",
			"Sleep: beds, las habitaciones, a very long and narrow bed; staff: the room service, el personal; pool: ; other: food"},
	} {
		if got := grouped(t, c.options, strings.Split(c.targets, "|")...); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.targets, got, c.want)
		}
	}
	if got := grouped(t, Options{Embedder: words}) + "; " + grouped(t, Options{Definitions: own[2:]}); got != "other: ; pool: ; other: " {
		t.Errorf("no targets: %s", got)
	}
}

func TestRareTargetsJoinCommonOnes(t *testing.T) {
	texts := []string{"room", "food"}
	for i := range maxCompared {
		if texts = append(texts, fmt.Sprint("staff ", i)); i == maxLinked {
			texts = append(texts, "comida")
		}
	}
	got := grouped(t, Options{Embedder: words}, append(texts, "the view from our rooms", "zebra")...)
	for _, want := range []string{"room: room, the view from our rooms;", "food: food, comida;", ", zebra"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in %.200s", want, got)
		}
	}
}

func TestParseDefinitions(t *testing.T) {
	want := []Definition{{"food", []string{"breakfast", "ice cream"}}, {"staff", nil}}
	for _, content := range []string{
		"# ours\nfood: breakfast, ice cream\n\nstaff",
		"---\nfood:\n  - breakfast\n  - ice cream\nstaff: []\n",
		"food = [\"breakfast\", \"ice cream\"]\nstaff = []",
		"- food: breakfast; ice cream\n- staff:",
		`{"food": ["breakfast", "ice cream"], "staff": []}`,
	} {
		if got, err := parseDefinitions("", []byte(content)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: %v, %v", content, got, err)
		}
	}
	for name, content := range map[string]string{
		"a.csv": "Our aspects;;\r\nExamples;Aspect;Note\r\n\"breakfast,\nice cream\";food;new\r\n;staff;new\r\n",
		"b.tsv": "aspect\tword\nfood\tbreakfast\nFood\tice cream\nstaff\n",
		"c.csv": "food,breakfast,ice cream\nstaff,,\n",
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		if got, err := ReadDefinitions(path); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: %v, %v", content, got, err)
		}
	}
	for content, want := range map[string]string{
		"# none\n": "names no aspect", "food: tea\ndrink: the Tea": `line 2: "the Tea" is an example of both "food" and "drink"`,
		": tea": "line 1: the aspect has no name", `{"food": 3}`: "object of lists", "caf\xe9": "not UTF-8",
	} {
		if _, err := parseDefinitions("", []byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", content, err, want)
		}
	}
}

func FuzzDefinitions(f *testing.F) {
	f.Add("food: tea, 'jam'\n- x\naspect,words\na=b", "the teas")
	f.Fuzz(func(t *testing.T, content, target string) {
		definitions, err := parseDefinitions("", []byte(content))
		if err != nil {
			return
		}
		aspects, placed, err := Group(t.Context(), []Target{{target, 1}}, Options{Definitions: definitions})
		for _, a := range aspects {
			placed = append(placed, a.Targets...)
		}
		if err != nil || len(placed) != 1 || len(aspects) != len(definitions) {
			t.Errorf("%v, %v", aspects, err)
		}
	})
}
