// Package absaxml reads the XML of SemEval's tasks on aspect-based sentiment: <sentences>
// of 2014, and <Reviews> of 2015 and 2016.
//
//	<sentence id="7:0"><text>The noodles were superb.</text>
//	  <Opinions><Opinion target="noodles" category="FOOD#QUALITY" polarity="positive" from="4" to="11"/></Opinions>
//	  <aspectTerms><aspectTerm term="noodles" polarity="positive" from="4" to="11"/></aspectTerms>
//	</sentence>
//
// Offsets count code points. The labels have targets and polarities, but no expressions.
// An <Opinion>'s category is carried on the opinion, and 2014's <aspectCategories> as the
// record's field "categories". The polarity "conflict" is reported as unknown.
package absaxml

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

type sentence struct {
	ID         string  `xml:"id,attr"`
	Text       *string `xml:"text"`
	Opinions   []label `xml:"Opinions>Opinion"`
	Terms      []label `xml:"aspectTerms>aspectTerm"`
	Categories []label `xml:"aspectCategories>aspectCategory"`
}

type label struct {
	Target   string `xml:"target,attr"`
	Term     string `xml:"term,attr"`
	Category string `xml:"category,attr"`
	Polarity string `xml:"polarity,attr"`
	From     string `xml:"from,attr"`
	To       string `xml:"to,attr"`
}

// Read reads a record for each sentence.
func Read(file *source.File) error {
	limit := &source.LimitedReader{Reader: file.Text}
	decoder := xml.NewDecoder(limit)
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it has been decoded
	build := source.Builder{File: file}
	for sawRoot := false; ; {
		limit.RecordStart = decoder.InputOffset()
		token, err := decoder.Token()
		file.Line, _ = decoder.InputPos()
		start, isStart := token.(xml.StartElement)
		switch name := start.Name.Local; {
		case err == io.EOF:
			return nil
		case err != nil:
			return explain(err)
		case !isStart:
		case !sawRoot && name != "sentences" && name != "Reviews":
			return fmt.Errorf("this is markup that starts with <%.40s>: of XML and HTML, only SemEval's <sentences> and <Reviews> are read", name)
		case name == "sentence":
			var s sentence
			if err := decoder.DecodeElement(&s, &start); err != nil {
				file.Line, _ = decoder.InputPos()
				return explain(err)
			}
			if err := s.emit(&build); err != nil {
				return err
			}
		case name == "Opinion":
			file.Notes.Add("labels of whole reviews left out")
		default:
			sawRoot = true
		}
	}
}

func explain(err error) error {
	syntax, ok := errors.AsType[*xml.SyntaxError](err)
	switch {
	case !ok:
		return err
	case syntax.Msg == "invalid UTF-8":
		return textfile.ErrNotText
	}
	return fmt.Errorf("invalid XML: %.200s", syntax.Msg)
}

func (s *sentence) emit(b *source.Builder) error {
	if s.Text == nil {
		return b.File.Emit(graph.Document{}, nil, errors.New("the sentence has no <text>"))
	}
	b.File.MarkAnnotated()
	doc := b.Start(*s.Text)
	doc.ID = cmp.Or(s.ID, doc.ID)
	// In 2014 the categories are a second labelling of the sentence, not more opinions.
	if len(s.Categories) > 0 {
		list := []byte{'['}
		for i, c := range s.Categories {
			list = rawjson.AppendString(append(rawjson.AppendComma(list, i), `{"category":`...), c.Category)
			list = append(rawjson.AppendString(append(list, `,"polarity":`...), c.Polarity), '}')
		}
		doc.Fields = []graph.Field{{Name: "categories", Value: append(list, ']')}}
	}
	var err error
	for _, l := range slices.Concat(s.Opinions, s.Terms) {
		if err == nil && !b.File.IgnoreOpinions {
			err = b.AddOpinion(&doc, l.opinion(b))
		}
	}
	return b.File.Emit(doc, []byte(doc.Text), err)
}

func (l label) opinion(b *source.Builder) graph.Opinion {
	opinion := graph.Opinion{Polarity: b.Polarity(l.Polarity)}
	if l.Category != "" {
		opinion.Fields = []graph.Field{rawjson.StringField("category", l.Category)}
	}
	if words := cmp.Or(l.Target, l.Term); words != "" && words != "NULL" {
		start, errStart := strconv.Atoi(l.From)
		end, errEnd := strconv.Atoi(l.To)
		if errStart != nil || errEnd != nil {
			b.Fault(graph.Target.String(), "from=%.20q and to=%.20q are not offsets", l.From, l.To)
		} else {
			b.AddFragment(&opinion, graph.Target, start, end, words)
		}
	}
	b.Doubt(graph.Expression.String(), "the labels of SemEval's XML have no expressions")
	return opinion
}
