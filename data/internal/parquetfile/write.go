package parquetfile

import (
	"io"
	"strconv"
	"unsafe"

	"github.com/parquet-go/parquet-go"

	"github.com/sentigraph/sentigraph/data/internal/codepoint"
	"github.com/sentigraph/sentigraph/data/internal/jsonrecord"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

// parquetMarker is the metadata key that marks the files of this writer.
const parquetMarker = "sentigraph.format"

// rowGroupBytes bounds the writer's memory.
const rowGroupBytes = 16 << 20

// A columnType is a set of the kinds of JSON value that a column has held.
type columnType uint8

const (
	stringColumn columnType = 1 << iota
	boolColumn
	intColumn
	floatColumn
	jsonColumn
)

func typeOf(value []byte) columnType {
	switch {
	case rawjson.IsNull(value):
		return 0
	case rawjson.IsString(value):
		return stringColumn
	case value[0] == 't' || value[0] == 'f':
		return boolColumn
	case !rawjson.IsNumber(value):
		return jsonColumn
	}
	if _, err := strconv.ParseInt(string(value), 10, 64); err == nil {
		return intColumn
	} else if _, err := strconv.ParseFloat(string(value), 64); err != nil || isInteger(value) {
		return jsonColumn // a float would round it
	}
	return floatColumn
}

func isInteger(number []byte) bool {
	for _, c := range number {
		if c == '.' || c == 'e' || c == 'E' {
			return false
		}
	}
	return true
}

// settled returns the one type that holds all of the set.
func (t columnType) settled() columnType {
	switch t {
	case 0:
		return stringColumn
	case stringColumn, boolColumn, intColumn, floatColumn:
		return t
	case intColumn | floatColumn:
		return floatColumn
	}
	return jsonColumn
}

func (t columnType) node() parquet.Node {
	switch t {
	case stringColumn:
		return parquet.String()
	case boolColumn:
		return parquet.Leaf(parquet.BooleanType)
	case intColumn:
		return parquet.Int(64)
	case floatColumn:
		return parquet.Leaf(parquet.DoubleType)
	}
	return parquet.JSON()
}

// value converts JSON, and reports whether the column can hold it unchanged.
func (t columnType) value(value []byte) (parquet.Value, bool) {
	const exactFloats = 1 << 53
	kind := typeOf(value)
	switch {
	case kind == 0:
		return parquet.NullValue(), true
	case t == jsonColumn:
		return parquet.ByteArrayValue(value), true
	case t == stringColumn && kind == t:
		return stringValue(rawjson.Unquote(value)), true
	case t == boolColumn && kind == t:
		return parquet.BooleanValue(value[0] == 't'), true
	case t == intColumn && kind == t:
		n, _ := strconv.ParseInt(string(value), 10, 64) // typeOf has parsed it
		return parquet.Int64Value(n), true
	case t == floatColumn && (kind == t || kind == intColumn):
		x, _ := strconv.ParseFloat(string(value), 64)
		if kind == t || -exactFloats < x && x < exactFloats {
			return parquet.DoubleValue(x), true
		}
	}
	return parquet.NullValue(), false
}

// stringValue does not copy s: the library only reads it.
func stringValue(s string) parquet.Value {
	return parquet.ByteArrayValue(unsafe.Slice(unsafe.StringData(s), len(s)))
}

// An orderedGroup keeps its fields in the order given; the library's sorts them.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g *orderedGroup) Fields() []parquet.Field { return g.fields }

func (g *orderedGroup) add(name string, node parquet.Node) {
	if g.Group == nil {
		g.Group = parquet.Group{}
	}
	g.Group[name] = node
	g.fields = append(g.fields, parquet.Group{name: node}.Fields()[0])
}

// The leaves of a row. The opinions' labels, the carried fields and the overflow follow them.
const (
	idLeaf = iota
	textLeaf
	roleLeaves
	polarityLeaf = iota - 1 + len(graph.Roles)
	intensityLeaf
	confidenceLeaf
	labelLeaves
)

// A parquetWriter writes a row a record, with the shape of a SemEval record.
type parquetWriter struct {
	sink.Losses
	w       *parquet.GenericWriter[any]
	columns *sink.Columns
	labels  sink.Labels
	idType  columnType
	types   []columnType

	rows     [1]parquet.Row
	offsets  codepoint.Index
	scratch  []byte // the bytes of this row's values
	buffered int
}

// NewWriter returns a writer of a row a record.
func NewWriter(w io.Writer) sink.Writer {
	return &sink.Sampled{Start: func(sample []graph.Document) sink.Writer {
		p := &parquetWriter{columns: sink.NewColumns(sample, source.IDKey, source.TextKey, source.OpinionsKey), labels: sink.LabelsIn(sample)}
		p.chooseTypes(sample)
		p.w = parquet.NewGenericWriter[any](w, p.schema(),
			parquet.Compression(&parquet.Snappy), parquet.DataPageVersion(1), parquet.DefaultEncoding(&parquet.Plain),
			parquet.SkipPageBounds(source.TextKey), parquet.KeyValueMetadata(parquetMarker, "1"))
		return p
	}}
}

func (p *parquetWriter) chooseTypes(sample []graph.Document) {
	p.types = make([]columnType, len(p.columns.Headings))
	for _, doc := range sample {
		p.idType |= typeOf(rawjson.AppendID(nil, &doc))
		p.columns.Place(doc.Fields)
		for i, value := range p.columns.Values {
			p.types[i] |= typeOf(value)
		}
	}
	if p.idType != intColumn {
		p.idType = stringColumn
	}
	for i, t := range p.types {
		p.types[i] = t.settled()
	}
}

func (p *parquetWriter) schema() *parquet.Schema {
	var opinion, record orderedGroup
	for _, key := range jsonrecord.RoleKeys {
		opinion.add(key, parquet.List(parquet.List(parquet.String())))
	}
	opinion.add(jsonrecord.PolarityKey, parquet.String())
	opinion.add(jsonrecord.IntensityKey, parquet.String())
	opinion.add(source.ConfidenceKey, parquet.Optional(floatColumn.node()))
	for _, name := range p.labels {
		opinion.add(name, parquet.Optional(parquet.String()))
	}

	record.add(source.IDKey, parquet.Optional(p.idType.node()))
	record.add(source.TextKey, parquet.String())
	record.add(source.OpinionsKey, parquet.List(&opinion))
	for i, heading := range p.columns.Headings {
		record.add(heading, parquet.Optional(p.types[i].node()))
	}
	record.add(source.OverflowKey, parquet.Optional(parquet.String()))
	return parquet.NewSchema("record", &record)
}

func (p *parquetWriter) Write(doc graph.Document) error {
	p.rows[0], p.scratch = p.rows[0][:0], p.scratch[:0]
	p.offsets.Reset(doc.Text)
	p.columns.Place(doc.Fields)
	overflow := p.columns.Overflow

	if p.idType == stringColumn {
		p.addOptional(stringValue(doc.ID), idLeaf)
	} else if id := rawjson.AppendID(nil, &doc); !p.addJSON(id, p.idType, idLeaf) {
		overflow = append(overflow, graph.Field{Name: source.IDKey, Value: id})
	}
	p.add(stringValue(doc.Text), 0, 0, textLeaf)
	p.addOpinions(&doc)
	fieldLeaves := labelLeaves + len(p.labels)
	for i, value := range p.columns.Values {
		if !p.addJSON(value, p.types[i], fieldLeaves+i) {
			overflow = append(overflow, graph.Field{Name: p.columns.Headings[i], Value: value})
		}
	}
	object, err := rawjson.AppendObject(nil, overflow)
	if err != nil {
		return err
	}
	p.addJSON(object, jsonColumn, fieldLeaves+len(p.types))

	if _, err := p.w.WriteRows(p.rows[:]); err != nil {
		return err
	}
	if p.buffered < rowGroupBytes {
		return nil
	}
	p.buffered = 0
	return p.w.Flush()
}

func (p *parquetWriter) add(v parquet.Value, repetition, definition, leaf int) {
	p.buffered += 8
	if v.Kind() == parquet.ByteArray {
		p.buffered += len(v.ByteArray())
	}
	p.rows[0] = append(p.rows[0], v.Level(repetition, definition, leaf))
}

func (p *parquetWriter) addOptional(v parquet.Value, leaf int) {
	if v.IsNull() {
		p.add(v, 0, 0, leaf)
	} else {
		p.add(v, 0, 1, leaf)
	}
}

func (p *parquetWriter) addJSON(value []byte, t columnType, leaf int) (fits bool) {
	v, fits := t.value(value)
	p.addOptional(v, leaf)
	return fits
}

// addOpinions adds the leaves one by one. Level 1 is an opinion; in a role, level
// 2 is the list of texts or that of offsets, and level 3 a fragment.
func (p *parquetWriter) addOpinions(doc *graph.Document) {
	for leaf := roleLeaves; leaf < labelLeaves+len(p.labels); leaf++ {
		if len(doc.Opinions) == 0 {
			p.add(parquet.NullValue(), 0, 0, leaf)
		}
		for i := range doc.Opinions {
			opinion, repetition := &doc.Opinions[i], min(i, 1)
			if leaf >= labelLeaves {
				p.addLabel(rawjson.Member(opinion.Fields, p.labels[leaf-labelLeaves]), repetition, leaf)
				continue
			}
			switch leaf {
			case polarityLeaf:
				p.add(stringValue(opinion.Polarity.String()), repetition, 1, leaf)
				p.DropIf(len(p.labels.Others(opinion.Fields)) > 0, "opinions' other keys")
			case intensityLeaf:
				p.add(stringValue(opinion.Intensity.String()), repetition, 1, leaf)
			case confidenceLeaf:
				if opinion.Confidence > 0 {
					p.add(parquet.DoubleValue(opinion.Confidence), repetition, 2, leaf)
				} else {
					p.add(parquet.NullValue(), repetition, 1, leaf)
				}
			default:
				p.addSpan(opinion.Span(graph.Role(leaf-roleLeaves)), repetition, leaf)
			}
		}
	}
}

func (p *parquetWriter) addLabel(value []byte, repetition, leaf int) {
	if rawjson.IsString(value) {
		p.add(stringValue(rawjson.Unquote(value)), repetition, 2, leaf)
	} else {
		p.add(parquet.NullValue(), repetition, 1, leaf)
	}
}

func (p *parquetWriter) addSpan(span graph.Span, repetition, leaf int) {
	if len(span) == 0 {
		p.add(parquet.NullValue(), repetition, 2, leaf)
		p.add(parquet.NullValue(), 2, 2, leaf)
	}
	for _, f := range span {
		p.add(stringValue(p.offsets.Text[f.Start:f.End]), repetition, 3, leaf)
		repetition = 3
	}
	repetition = 2
	for _, f := range span {
		start := len(p.scratch)
		p.scratch = p.offsets.AppendRange(p.scratch, f, ':')
		p.add(parquet.ByteArrayValue(p.scratch[start:]), repetition, 3, leaf)
		repetition = 3
	}
}

func (p *parquetWriter) Close() error { return p.w.Close() }
