package absaxml

import (
	"testing"

	"github.com/sentigraph/sentigraph/data/internal/datatest"
	"github.com/sentigraph/sentigraph/data/internal/source"
)

const (
	of2014 = `<sentences><sentence id="9"><text>Café &amp; bun</text>
<aspectTerms><aspectTerm term="bun" polarity="negative" from="7" to="10"/></aspectTerms>
<aspectCategories><aspectCategory category="food" polarity="conflict"/></aspectCategories></sentence></sentences>`
	of2016 = `<?xml version="1.0" encoding="UTF-8"?>
<Reviews><Review rid="1"><sentences>
<sentence id="1:0"><text>Nice tea</text><Opinions><Opinion target="tea" category="DRINKS" polarity="positive" from="5" to="8"/></Opinions></sentence>
<sentence id="1:1"><text>Too dear</text><Opinions><Opinion target="NULL" category="PRICES" polarity="negative" from="0" to="0"/></Opinions></sentence>
</sentences></Review></Reviews>`
)

func TestRead(t *testing.T) {
	read := func(content string) *datatest.Result { return datatest.Read(Read, content, source.Options{}) }
	read(of2014).Want(t, `9|Café & bun|categories=[{"category":"food","polarity":"conflict"}]|/bun//Negative`, "have no expressions")
	read(of2016).Want(t, "1:0|Nice tea|/tea//Positive\n1:1|Too dear|///Negative", `line 4: id "1:1"`)
	read(of2016[:len(of2016)-150]).Want(t, "1:0|Nice tea|/tea//Positive", "invalid XML")
	read("<sentences><sentence><text>caf\xe9</text>").Want(t, "", "not text in this encoding")
}

func FuzzRead(f *testing.F) { datatest.Fuzz(f, Read, of2014, of2016) }
