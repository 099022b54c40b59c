package main

import (
	"fmt"
	"log"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An instructionSet spells abstract operations. In a spelling, {0}, {1}, ... are
// the operands, result first; {t} and {u} are spare vector registers, {r} and {s}
// spare general ones; {m} and {n} are the mask and count of limitLanes. {0x},
// {0y} and {0f} name a vector register with the prefix X, Y or F.
type instructionSet struct {
	name     string
	lanes    int      // float32 values in a vector
	vectors  int      // vector registers
	prefix   string   // of their names
	generals []string // general registers that are free to use
	ops      map[string]string

	tileVectors int // a product's tile is tileRows by this many vectors
	// indexed spells base + index*scale + offset, for a scale of 1 or 2.
	indexed func(c *code, base, index general, scale, offset int) string
}

// Registers are numbered placeholders until allocate names them.
type (
	vector  string
	general string
)

// code is a function body in the making.
type code struct {
	*instructionSet
	arguments []argument
	constants *[]float32
	frame     int // bytes of stack

	lines  []string
	serial int
	labels map[string]int // lines of the labels placed so far
	loops  [][2]int       // first and last lines, inner loops first

	mask     vector    // see limitLanes
	count    general   // of lanes in the mask
	pointers []*cursor // see slice
	unrolled int       // vectors in a value
	partial  bool      // whether loads and stores keep to the mask
}

func (c *code) next() string        { c.serial++; return strconv.Itoa(c.serial) }
func (c *code) newVector() vector   { return vector("<v" + c.next() + ">") }
func (c *code) newGeneral() general { return general("<g" + c.next() + ">") }
func (c *code) newLabel() string    { return c.name + "_" + c.next() }

var placeholder = regexp.MustCompile(`\{(\w)([xyf]?)\}`)

// do emits an operation.
func (c *code) do(op string, operands ...any) {
	spelling, ok := c.ops[op]
	if !ok {
		log.Fatalf("%s lacks %q", c.name, op)
	}
	if spelling == "" {
		return
	}
	names := map[string]string{
		"t": string(c.newVector()), "u": string(c.newVector()), "r": string(c.newGeneral()), "s": string(c.newGeneral()),
		"m": string(c.mask), "n": string(c.count),
	}
	for i, operand := range operands {
		names[strconv.Itoa(i)] = fmt.Sprint(operand)
	}
	c.lines = append(c.lines, strings.Split(placeholder.ReplaceAllStringFunc(spelling, func(s string) string {
		m := placeholder.FindStringSubmatch(s)
		return strings.Replace(names[m[1]], ">", m[2]+">", 1)
	}), "; ")...)
}

// vector emits an operation whose result is a new vector register.
func (c *code) vector(op string, operands ...any) vector {
	v := c.newVector()
	c.do(op, append([]any{v}, operands...)...)
	return v
}

// general emits an operation whose result is a new general register.
func (c *code) general(op string, operands ...any) general {
	g := c.newGeneral()
	c.do(op, append([]any{g}, operands...)...)
	return g
}

func (c *code) place(label string) {
	if c.labels == nil {
		c.labels = map[string]int{}
	}
	c.labels[label] = len(c.lines)
	c.lines = append(c.lines, label+":")
}

// jump emits a branch, whose first operand is the label.
func (c *code) jump(op, label string, operands ...any) {
	c.do(op, append([]any{label}, operands...)...)
	if start, backward := c.labels[label]; backward {
		c.loops = append(c.loops, [2]int{start, len(c.lines) - 1})
	}
}

// repeat runs body count times, at least once, and uses up count.
func (c *code) repeat(count general, body func()) {
	top := c.newLabel()
	c.do("align")
	c.place(top)
	body()
	c.jump("countDown", top, count)
}

// take runs body while left is n or more, and takes n off each time.
func (c *code) take(left general, n int, body func()) {
	top, done := c.newLabel(), c.newLabel()
	c.jump("ifLess", done, left, n)
	c.place(top)
	body()
	c.do("subtractConstant", left, n)
	c.jump("ifAtLeast", top, left, n)
	c.place(done)
}

// limitLanes makes the partial operations touch only the first n lanes.
func (c *code) limitLanes(n general) {
	c.mask, c.count = c.vector("limitLanes", n), n
}

func (c *code) constantVector(x float32) vector {
	i := slices.IndexFunc(*c.constants, func(y float32) bool { return math.Float32bits(x) == math.Float32bits(y) })
	if i < 0 {
		i, *c.constants = len(*c.constants), append(*c.constants, x)
	}
	return c.vector("broadcast", fmt.Sprintf("constants<>+%d(SB)", 4*i))
}

func (c *code) find(name string) argument {
	return c.arguments[slices.IndexFunc(c.arguments, func(a argument) bool { return a.name == name })]
}

// argument spells the place of a parameter or result, or of a part of a slice.
func (c *code) argument(name, part string) string {
	return fmt.Sprintf("%s%s+%d(FP)", name, part, c.find(name).offset+map[string]int{"_len": 8}[part])
}

func at(base general, offset int) string { return fmt.Sprintf("%d(%s)", offset, base) }

// strided addresses up to six evenly spaced rows through three registers.
type strided struct {
	bases  []general // of rows 0 and 3
	stride general
}

func (c *code) newStrided(base, stride general, rows int) strided {
	s := strided{[]general{base}, stride}
	if rows > 3 {
		fourth := c.general("addTwice", base, stride)
		c.do("addGeneral", fourth, stride)
		s.bases = append(s.bases, fourth)
	}
	return s
}

func (c *code) row(s strided, i, offset int) string {
	if i%3 == 0 {
		return at(s.bases[i/3], offset)
	}
	return c.indexed(c, s.bases[i/3], s.stride, i%3, offset)
}

func (c *code) advance(s strided, op string, by any) {
	for _, base := range s.bases {
		c.do(op, base, by)
	}
}
