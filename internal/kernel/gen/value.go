package main

import (
	"math"
	"slices"
	"strings"
)

// A value is a number per element. Unrolled loops hold it in several vectors,
// whose instructions interleave; one vector stands for the same in all.
type value []vector

// A cursor walks along a slice, or along each of its equal blocks.
type cursor struct {
	strided
	width int // bytes an element
}

// slice returns a cursor for the next loop.
func (c *code) slice(name string) *cursor {
	width := map[string]int{"[]float32": 4, "[]byte": 1}[c.find(name).kind]
	p := &cursor{strided{bases: []general{c.general("get", c.argument(name, "_base"))}}, width}
	c.pointers = append(c.pointers, p)
	return p
}

// blocks is like slice for one of four blocks, each stride bytes long.
func (c *code) blocks(name string, stride general) *cursor {
	p := c.slice(name)
	p.strided = c.newStrided(p.bases[0], stride, 4)
	return p
}

func (c *code) length() general { return c.general("get", c.argument(c.arguments[0].name, "_len")) }

// eachVector runs body over the whole vectors of the slices, unroll at a time
// where it can, and returns the count of elements left over.
func (c *code) eachVector(unroll int, body func()) general {
	left := c.length()
	for _, n := range slices.Compact([]int{unroll, 1}) {
		c.unrolled = n
		c.take(left, n*c.lanes, func() {
			body()
			for _, p := range c.pointers {
				c.advance(p.strided, "addConstant", n*c.lanes*p.width)
			}
		})
	}
	c.pointers = nil
	return left
}

// each runs body over all elements. The last few take the same instructions
// under a mask, so that no result depends on its position.
func (c *code) each(unroll int, body func()) {
	left, done := c.eachVector(unroll, body), c.newLabel()
	c.jump("ifLess", done, left, 1)
	c.limitLanes(left)
	c.partial = true
	body()
	c.partial = false
	c.place(done)
}

func (c *code) masked(op string) string {
	if c.partial {
		return op + "Partial"
	}
	return op
}

func (c *code) address(p *cursor, block, i int) string {
	return c.row(p.strided, block, i*c.lanes*p.width)
}

func (c *code) read(op string, p *cursor, block int) value {
	x := make(value, c.unrolled)
	for i := range x {
		x[i] = c.vector(op, c.address(p, block, i))
	}
	return x
}

func (c *code) write(op string, p *cursor, block int, x value) {
	for i := range c.unrolled {
		c.do(op, c.address(p, block, i), x[i%len(x)])
	}
}

func (c *code) load(p *cursor) value                     { return c.loadBlock(p, 0) }
func (c *code) store(p *cursor, x value)                 { c.storeBlock(p, 0, x) }
func (c *code) loadBlock(p *cursor, block int) value     { return c.read(c.masked("load"), p, block) }
func (c *code) storeBlock(p *cursor, block int, x value) { c.write(c.masked("store"), p, block, x) }

func (c *code) constant(x float64) value { return value{c.constantVector(float32(x))} }
func (c *code) bits(x uint32) value      { return value{c.constantVector(math.Float32frombits(x))} }

func (c *code) scalar(name string) value {
	return value{c.vector("broadcast", c.argument(name, ""))}
}

func (c *code) result(name string, x value) { c.do("setResult", c.argument(name, ""), x[0]) }

// across builds a value vector by vector from its operands' vectors.
func across(operands []value, build func(vectors []any) vector) (result value) {
	longest := slices.MaxFunc(operands, func(x, y value) int { return len(x) - len(y) })
	for i := range longest {
		var vectors []any
		for _, x := range operands {
			vectors = append(vectors, x[i%len(x)])
		}
		result = append(result, build(vectors))
	}
	return result
}

func (c *code) apply(op string, operands ...value) value {
	return across(operands, func(vectors []any) vector { return c.vector(op, vectors...) })
}

func (c *code) add(x, y value) value { return c.apply("add", x, y) }
func (c *code) sub(x, y value) value { return c.apply("subtract", x, y) }
func (c *code) mul(x, y value) value { return c.apply("multiply", x, y) }
func (c *code) div(x, y value) value { return c.apply("divide", x, y) }
func (c *code) abs(x value) value    { return c.apply("and", x, c.bits(1<<31-1)) }

// atMost and atLeast keep a NaN.
func (c *code) atMost(x value, limit float64) value  { return c.apply("min", c.constant(limit), x) }
func (c *code) atLeast(x value, limit float64) value { return c.apply("max", c.constant(limit), x) }

// mulAdd returns x*y + z, rounded once.
func (c *code) mulAdd(x, y, z value) value {
	return across([]value{x, y, z}, func(vectors []any) vector {
		sum := c.vector("copy", vectors[2])
		c.do("addProduct", sum, vectors[0], vectors[1])
		return sum
	})
}

// polynomial takes its coefficients from the constant term up.
func (c *code) polynomial(x value, coefficients ...float64) value {
	if len(coefficients) == 1 {
		return c.constant(coefficients[0])
	}
	return c.mulAdd(c.polynomial(x, coefficients[1:]...), x, c.constant(coefficients[0]))
}

// A reduction combines all elements of a loop by add, min or max.
type reduction struct {
	op    string
	total vector
}

func (c *code) newReduction(op string, start float64) reduction {
	return reduction{op, c.constant(start)[0]}
}

func (c *code) include(r reduction, x value) {
	if c.partial {
		c.do("copyPartial", r.total, c.vector(r.op, r.total, x[0]))
		return
	}
	for len(x) > 1 {
		x = c.apply(r.op, x[:len(x)/2], x[len(x)/2:])
	}
	c.do(r.op, r.total, r.total, x[0])
}

func (c *code) total(r reduction) value {
	mnemonic, _, _ := strings.Cut(c.ops[r.op], " ")
	return value{c.vector("fold", r.total, mnemonic)}
}
