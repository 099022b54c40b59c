package parquetfile

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
	"github.com/x448/float16"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/source"
)

// An assembler spells Parquet's rows as JSON. It rebuilds nested values from
// their repetition and definition levels, as in Melnik et al., "Dremel" (2010),
// in one pass. The library's own way goes through maps, which lose the order of
// the columns and the meaning of dates and decimals.
type assembler struct {
	columns []*parquetNode
	values  [][]parquet.Value // what is left of the row, by leaf
}

type parquetNode struct {
	name                   string
	key                    []byte // the name in JSON, with its colon
	optional, repeated     bool
	definition, repetition int
	firstLeaf, endLeaf     int
	logical                format.LogicalTypeValue
	children               []*parquetNode
	// wrapper marks a group that only exists to hold a list's element.
	wrapper bool
}

func newAssembler(root *parquet.Column) *assembler {
	leaves := 0
	columns := newParquetNode(root, &leaves).children
	return &assembler{columns: columns, values: make([][]parquet.Value, leaves)}
}

func newParquetNode(c *parquet.Column, leaves *int) *parquetNode {
	n := &parquetNode{
		name: c.Name(), key: append(rawjson.AppendString(nil, c.Name()), ':'),
		optional: c.Optional(), repeated: c.Repeated(),
		definition: c.MaxDefinitionLevel(), repetition: c.MaxRepetitionLevel(),
		firstLeaf: *leaves,
	}
	if logical := c.Type().LogicalType(); logical != nil {
		n.logical = logical.Value
	}
	if c.Leaf() {
		*leaves++
	}
	for _, child := range c.Columns() {
		n.children = append(n.children, newParquetNode(child, leaves))
	}
	n.endLeaf = *leaves
	if _, isList := n.logical.(*format.ListType); isList && len(n.children) == 1 {
		n.wrapper = true
		// Old writers repeat the element itself, under these names if it is a group of one.
		item := n.children[0]
		item.wrapper = len(item.children) == 1 && item.name != "array" && item.name != n.name+"_tuple"
	}
	return n
}

func (a *assembler) appendRow(b []byte, row parquet.Row) []byte {
	row.Range(func(leaf int, values []parquet.Value) bool {
		a.values[leaf] = values
		return true
	})
	b = append(b, '{')
	for i, column := range a.columns {
		b = append(rawjson.AppendComma(b, i), column.key...)
		b = a.appendNode(b, column)
	}
	return append(b, '}')
}

func (a *assembler) appendNode(b []byte, n *parquetNode) []byte {
	if n.firstLeaf == n.endLeaf {
		return append(b, "null"...)
	}
	if (n.optional || n.repeated) && a.values[n.firstLeaf][0].DefinitionLevel() < n.definition {
		for leaf := n.firstLeaf; leaf < n.endLeaf; leaf++ {
			a.values[leaf] = a.values[leaf][1:]
		}
		if n.repeated {
			return append(b, "[]"...)
		}
		return append(b, "null"...)
	}
	if !n.repeated {
		return a.appendPresent(b, n)
	}
	b = a.appendPresent(append(b, '['), n)
	for a.repeats(n) && len(b) <= source.MaxRecordSize { // past that, the row is refused
		b = a.appendPresent(append(b, ','), n)
	}
	return append(b, ']')
}

func (a *assembler) repeats(n *parquetNode) bool {
	rest := a.values[n.firstLeaf]
	return len(rest) > 0 && rest[0].RepetitionLevel() == n.repetition
}

func (a *assembler) appendPresent(b []byte, n *parquetNode) []byte {
	_, isMap := n.logical.(*format.MapType)
	switch {
	case len(n.children) == 0:
		value := a.values[n.firstLeaf][0]
		a.values[n.firstLeaf] = a.values[n.firstLeaf][1:]
		return a.appendLeaf(b, value, n.logical)
	case n.wrapper || isMap: // a map becomes a list of {"key", "value"}, since keys may be anything
		return a.appendNode(b, n.children[0])
	}
	b = append(b, '{')
	for i, child := range n.children {
		b = a.appendNode(append(rawjson.AppendComma(b, i), child.key...), child)
	}
	return append(b, '}')
}

func (a *assembler) appendLeaf(b []byte, v parquet.Value, logical format.LogicalTypeValue) []byte {
	if v.IsNull() {
		return append(b, "null"...)
	}
	switch t := logical.(type) {
	case *format.StringType, *format.EnumType:
		b, err := jsontext.AppendQuote(b, v.ByteArray())
		if err != nil {
			b = append(b[:len(b)-1], 0xff, '"') // the record is refused, not garbled
		}
		return b
	case *format.JsonType:
		if jsontext.Value(v.ByteArray()).IsValid() {
			b, _ = rawjson.AppendCompact(b, v.ByteArray()) // it is valid
			return b
		}
	case *format.DateType:
		return appendTime(b, time.Unix(0, 0).UTC().AddDate(0, 0, int(v.Int32())), time.DateOnly)
	case *format.TimeType:
		return appendTime(b, sinceEpoch(integerOf(v), t.Unit), "15:04:05.999999999")
	case *format.TimestampType:
		if t.IsAdjustedToUTC {
			return appendTime(b, sinceEpoch(v.Int64(), t.Unit), time.RFC3339Nano)
		}
		return appendTime(b, sinceEpoch(v.Int64(), t.Unit), localTimestamp)
	case *format.DecimalType:
		return appendDecimal(b, v, int(t.Scale))
	case *format.UUIDType:
		u := v.ByteArray()
		return fmt.Appendf(b, `"%x-%x-%x-%x-%x"`, u[:4], u[4:6], u[6:8], u[8:10], u[10:])
	case *format.Float16Type:
		return appendFinite(b, float64(float16.Frombits(binary.LittleEndian.Uint16(v.ByteArray())).Float32()), 32)
	case *format.IntType:
		if !t.IsSigned && v.Kind() == parquet.Int32 {
			return strconv.AppendUint(b, uint64(v.Uint32()), 10)
		} else if !t.IsSigned {
			return strconv.AppendUint(b, v.Uint64(), 10)
		}
	}
	return appendPhysical(b, v)
}

const localTimestamp = "2006-01-02T15:04:05.999999999"

func appendPhysical(b []byte, v parquet.Value) []byte {
	switch v.Kind() {
	case parquet.Boolean:
		return strconv.AppendBool(b, v.Boolean())
	case parquet.Int32, parquet.Int64:
		return strconv.AppendInt(b, integerOf(v), 10)
	case parquet.Float:
		return appendFinite(b, float64(v.Float()), 32)
	case parquet.Double:
		return appendFinite(b, v.Double(), 64)
	case parquet.Int96: // Spark's timestamp: nanoseconds, then the Julian day
		const epochDay = 2440588
		t := v.Int96()
		return appendTime(b, time.Unix((int64(t[2])-epochDay)*86400, int64(t[1])<<32|int64(t[0])).UTC(), time.RFC3339Nano)
	}
	if bytes := v.ByteArray(); !utf8.Valid(bytes) {
		return append(base64.StdEncoding.AppendEncode(append(b, '"'), bytes), '"')
	}
	return rawjson.AppendString(b, string(v.ByteArray())) // some writers do not mark their strings
}

func integerOf(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

// appendFinite keeps the point of a whole number, so that its column stays one
// of floats. JSON has no NaN or infinity.
func appendFinite(b []byte, x float64, bits int) []byte {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return append(b, "null"...)
	}
	b = jsontext.AppendFloat(b, x, bits)
	if x == math.Trunc(x) && math.Abs(x) < 1e20 {
		b = append(b, ".0"...)
	}
	return b
}

func sinceEpoch(ticks int64, unit format.TimeUnit) time.Time {
	tick := unit.Value.Duration()
	perSecond := int64(time.Second / tick)
	return time.Unix(ticks/perSecond, ticks%perSecond*int64(tick)).UTC()
}

func appendTime(b []byte, t time.Time, layout string) []byte {
	return append(t.AppendFormat(append(b, '"'), layout), '"')
}

func appendDecimal(b []byte, v parquet.Value, scale int) []byte {
	const mostPlaces = 100 // past any writer's precision
	unscaled := new(big.Int)
	if kind := v.Kind(); kind == parquet.Int32 || kind == parquet.Int64 {
		unscaled.SetInt64(integerOf(v))
	} else if bytes := v.ByteArray(); unscaled.SetBytes(bytes).BitLen() == 8*len(bytes) && len(bytes) > 0 {
		unscaled.Sub(unscaled, new(big.Int).Lsh(big.NewInt(1), uint(8*len(bytes)))) // two's complement
	}
	if scale < 0 || scale > mostPlaces {
		return fmt.Appendf(b, "%de%d", unscaled, -scale)
	}
	power := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)
	return append(b, new(big.Rat).SetFrac(unscaled, power).FloatString(scale)...)
}
