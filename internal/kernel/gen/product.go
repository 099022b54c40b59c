package main

import "fmt"

// Products take a strip of the result's columns, described by the kernel
// package's strip type, and go down it in tiles whose sums stay in registers.
var productKernels = []kernel{
	{"floatStripAsm(s *strip)", func(c *code) { c.eachTile(floatTile) }},
	{"int8StripAsm(s *strip)", func(c *code) { c.eachTile(int8Tile) }},
	{"transposeAsm(dst *float32, dstStride int, src *float32, srcStride int, down int, across int)", transpose},
}

// These agree with the kernel package.
const (
	tileRows     = 6
	panelOutputs = 16
	stepBytes    = 64
	blockSteps   = 4
)

// A tile is rows by vectors of the result, from row first of the strip.
type tile struct {
	*code
	strip, first  general
	rows, vectors int
}

// eachTile covers a strip that is tileVectors wide, or else up to one vector.
func (c *code) eachTile(describe func(tile)) {
	t := tile{code: c, strip: c.general("get", c.argument("s", "")), first: c.general("set", 0)}
	left, cols := t.get("rows"), t.get("cols")
	narrow, done := c.newLabel(), c.newLabel()
	down := func(vectors int) {
		t.rows, t.vectors = tileRows, vectors
		c.take(left, tileRows, func() {
			describe(t)
			c.do("addConstant", t.first, tileRows)
		})
		for t.rows--; t.rows > 0; t.rows-- {
			fewer := c.newLabel()
			c.jump("ifLess", fewer, left, t.rows)
			describe(t)
			c.jump("goto", done)
			c.place(fewer)
		}
	}
	c.jump("ifLess", narrow, cols, c.tileVectors*c.lanes)
	down(c.tileVectors)
	c.jump("goto", done)
	c.place(narrow)
	c.limitLanes(t.get("cols"))
	c.partial = true
	down(1)
	c.place(done)
}

func (t tile) field(name string) string { return fmt.Sprintf("strip_%s(%s)", name, t.strip) }
func (t tile) get(name string) general  { return t.general("get", t.field(name)) }

// matrix addresses the tile's rows of a field that has a stride.
func (t tile) matrix(name string) strided {
	stride := t.get(name + "Stride")
	base := t.general("get", stride)
	t.do("multiplyGeneral", base, t.first)
	t.do("addFrom", base, t.field(name))
	return t.newStrided(base, stride, t.rows)
}

// perRow returns the address of the tile's part of a field with 4 bytes a row.
func (t tile) perRow(name string) general {
	base := t.general("get", t.first)
	t.do("shiftGeneral", base, 2)
	t.do("addFrom", base, t.field(name))
	return base
}

// perColumn loads the tile's columns of a row.
func (t tile) perColumn(base general) (x value) {
	for j := range t.vectors {
		x = append(x, t.vector(t.masked("load"), at(base, t.offset(j))))
	}
	return x
}

func (t tile) offset(j int) int { return 4 * t.lanes * j }

func (t tile) loadRow(m strided, i int) (x value) {
	for j := range t.vectors {
		x = append(x, t.vector(t.masked("load"), t.row(m, i, t.offset(j))))
	}
	return x
}

func (t tile) storeRow(m strided, i int, x value) {
	for j, v := range x {
		t.do(t.masked("store"), t.row(m, i, t.offset(j)), v)
	}
}

// floatTile computes c = addend + a·b, adding the products in order.
func floatTile(t tile) {
	sums, addend := make([]value, t.rows), t.matrix("addend")
	for i := range sums {
		sums[i] = t.loadRow(addend, i)
	}
	a, aStep, b, bStride := t.matrix("a"), t.get("aStep"), t.get("b"), t.get("bStride")
	t.repeat(t.get("depth"), func() {
		right := t.perColumn(b)
		for i := range sums {
			left := t.vector("broadcast", t.row(a, i, 0))
			for j, sum := range sums[i] {
				t.do("addProduct", sum, left, right[j])
			}
		}
		t.advance(a, "addGeneral", aStep)
		t.do("addGeneral", b, bStride)
	})
	c := t.matrix("c")
	for i, sum := range sums {
		t.storeRow(c, i, sum)
	}
}

// int8Tile computes c = (a·b - zeros*sums) * scales * rowScales + bias + addend,
// rounding as the Go loop does.
func int8Tile(t tile) {
	c := t.matrix("c")
	for i := range t.rows {
		for offset := 0; offset < t.offset(t.vectors); offset += 64 {
			t.do("prefetch", t.row(c, i, offset))
		}
	}
	sum := t.sumInRegisters
	if t.ops["addDots"] == "" {
		sum = t.sumInPairs
	}
	weightSums, zeros := t.perColumn(t.get("sums")), t.perRow("minusZeros")
	sums := sum(func(i int) value {
		return t.apply("multiplyInts", weightSums, value{t.vector("broadcast", at(zeros, 4*i))})
	})

	scales, rowScales, bias := t.perColumn(t.get("scales")), t.perRow("rowScales"), t.get("bias")
	addend, c := t.matrix("addend"), t.matrix("c")
	for i := range t.rows {
		rowScale := t.vector("broadcast", at(rowScales, 4*i))
		for j, v := range sums(i) {
			y := t.mul(t.mul(t.apply("toFloat", value{v}), scales[j:j+1]), value{rowScale})
			y = t.add(y, value{t.vector(t.masked("load"), at(bias, t.offset(j)))})
			y = t.add(y, value{t.vector(t.masked("load"), t.row(addend, i, t.offset(j)))})
			t.do(t.masked("store"), t.row(c, i, t.offset(j)), y[0])
		}
	}
}

// sumInRegisters adds a·b to the rows of start with a four-byte dot product.
func (t tile) sumInRegisters(start func(row int) value) func(row int) value {
	sums := make([]value, t.rows)
	for i := range sums {
		sums[i] = start(i)
	}
	t.eachBlock(func(_, i int, left vector, right value) {
		for j, sum := range sums[i] {
			t.do("addDots", sum, left, right[j])
		}
	}, func() {})
	return func(i int) value { return sums[i] }
}

// sumInPairs does without such an instruction. It sums a whole block in 16
// bits, which the weights are scaled for, and only then widens it into totals
// on the stack: 5 multiplications for a block where 8 are usual.
func (t tile) sumInPairs(start func(row int) value) func(row int) value {
	t.frame = 64 + tileRows*t.offset(t.tileVectors)
	scratch := t.general("scratch")
	total := func(i, j int) string { return at(scratch, t.offset(i*t.vectors+j)) }
	pairs := make([]value, t.rows)
	for i := range pairs {
		for j, v := range start(i) {
			t.do("store", total(i, j), v)
		}
	}
	// Like instructions go together, which schedules best on Zen 3.
	t.eachBlock(func(step, i int, left vector, right value) {
		products := t.apply("pairs", value{left}, right)
		if step > 0 {
			products = t.apply("addShorts", products, pairs[i])
		}
		pairs[i] = products
	}, func() {
		ones := t.bits(1<<16 | 1)
		for i := range pairs {
			pairs[i] = t.apply("widen", pairs[i], ones)
		}
		for i := range pairs {
			for j, v := range pairs[i] {
				t.do("store", total(i, j), t.vector("addInts", v, total(i, j)))
			}
		}
	})
	return func(i int) (x value) {
		for j := range t.vectors {
			x = append(x, t.vector("load", total(i, j)))
		}
		return x
	}
}

// eachBlock walks along the inputs, and meanwhile prefetches the next strip's
// weights, which come from main memory.
func (t tile) eachBlock(multiply func(step, i int, left vector, right value), endBlock func()) {
	panels := (t.vectors*t.lanes + panelOutputs - 1) / panelOutputs
	a, b, ahead := t.matrix("a"), t.newStrided(t.get("b"), t.get("bStride"), panels), t.get("ahead")
	t.repeat(t.get("depth"), func() {
		for step := range blockSteps {
			var right value
			for j := range t.vectors {
				column := j * t.lanes
				right = append(right, t.vector("load", t.row(b, column/panelOutputs, step*stepBytes+column%panelOutputs*4)))
			}
			for i := range t.rows {
				multiply(step, i, t.vector("broadcast", t.row(a, i, 4*step)), right)
			}
			for line := step / 2 * panels; step%2 == 0 && line < (step/2+1)*panels; line++ {
				t.do("prefetch", at(ahead, 64*line))
			}
		}
		endBlock()
		t.advance(a, "addConstant", 4*blockSteps)
		t.advance(b, "addConstant", blockSteps*stepBytes)
		t.do("addFrom", ahead, t.field("aheadStep"))
	})
	t.do("put", t.field("ahead"), ahead)
}

// transpose turns over down by across squares of 4x4, in 128-bit vectors.
func transpose(c *code) {
	get := func(name string) general { return c.general("get", c.argument(name, "")) }
	dst, dstStride, src, srcStride := get("dst"), get("dstStride"), get("src"), get("srcStride")
	zip := func(x value) value { // twice is a transposition
		return value{c.vector("zipLow", x[0], x[2]), c.vector("zipHigh", x[0], x[2]), c.vector("zipLow", x[1], x[3]), c.vector("zipHigh", x[1], x[3])}
	}
	c.repeat(get("across"), func() {
		from, to := c.general("get", src), c.newStrided(c.general("get", dst), dstStride, 4)
		c.repeat(get("down"), func() {
			var square value
			for range 4 {
				square = append(square, c.vector("loadFour", at(from, 0)))
				c.do("addGeneral", from, srcStride)
			}
			for i, v := range zip(zip(square)) {
				c.do("storeFour", c.row(to, i, 0), v)
			}
			c.advance(to, "addConstant", 16)
		})
		c.do("addConstant", src, 16)
		for range 2 {
			c.do("addTwice", dst, dst, dstStride)
		}
	})
}
