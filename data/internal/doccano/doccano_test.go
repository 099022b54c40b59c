package doccano

import (
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data/internal/datatest"
	"github.com/sentigraph/sentigraph/data/internal/jsonrecord"
	"github.com/sentigraph/sentigraph/data/internal/source"
)

const linked = `{"id":3,"text":"😍 Soup was fine","entities":[{"id":1,"label":"Target","start_offset":2,"end_offset":6},` +
	`{"id":2,"label":"Positive","start_offset":11,"end_offset":15}],"relations":[{"id":1,"from_id":2,"to_id":1,"type":"target"}]}`

func read(file *source.File) error { return jsonrecord.ReadLines(file, Records{}) }

func TestRead(t *testing.T) {
	datatest.Read(read, linked+"\n"+`{"id":4,"text":"Hm","entities":[],"relations":[]}`, source.Options{}).
		Want(t, "3|😍 Soup was fine|/Soup/fine/Positive\n4|Hm")
	datatest.Read(read, strings.Replace(linked, `offset":2`, `offset":null`, 1), source.Options{}).Want(t, "", "the offset null")
	datatest.Read(read, strings.Replace(linked, `"to_id":1`, `"to_id":9`, 1), source.Options{}).Want(t, "", "a region that is not there")
}

func FuzzRead(f *testing.F) {
	datatest.Fuzz(f, read, linked, `{"text":"so bad","label":[[3,6,"Negative"]]}`)
}
