package main

import "math"

var activationKernels = []kernel{
	{"expAsm(dst []float32, x []float32)", func(c *code) {
		dst, x := c.slice("dst"), c.slice("x")
		c.each(4, func() { c.store(dst, c.exp(c.load(x))) })
	}},
	{"softmaxAsm(x []float32)", softmax},
	{"geluAsm(dst []float32, x []float32)", func(c *code) {
		dst, x := c.slice("dst"), c.slice("x")
		c.each(4, func() {
			size := c.atMost(c.abs(c.load(x)), tailEnd)
			loss := c.mul(size, c.normalTail(size))
			c.store(dst, c.sub(c.atLeast(c.load(x), 0), loss))
		})
	}},
	{"geluBackwardAsm(dx []float32, dy []float32, x []float32)", geluBackward},
	{"lstmCellAsm(cell []float32, gates []float32, cPrev []float32, h []float32)", lstmCell},
	{"lstmCellBackwardAsm(cell []float32, dGates []float32, dc []float32, dh []float32, gates []float32, cPrev []float32)", lstmCellBackward},
}

// exp splits x into n*ln 2 + r and returns 2ⁿ times a minimax polynomial in r.
// It is 0 below -87.7 and infinite above 88.4.
func (c *code) exp(x value) value {
	const (
		shift   = 3<<22 + 127 // leaves n, rounded and biased, in the low bits
		ln2High = 355.0 / 512 // short enough for exact products
	)
	x = c.atMost(c.atLeast(x, -88), 89)
	shifted := c.mulAdd(x, c.constant(math.Log2E), c.constant(shift))
	n := c.sub(shifted, c.constant(shift))
	r := c.mulAdd(n, c.constant(-ln2High), x)
	r = c.mulAdd(n, c.constant(ln2High-math.Ln2), r)
	return c.mul(c.polynomial(r, 1, 0.999999706, 0.49999148, 0.166676377, 0.0418981319, 0.00829029782), c.apply("toExponent", shifted))
}

// logistic returns height / (1 + exp(-height*x)). Its floor keeps products of
// gates from becoming denormal.
func (c *code) logistic(x value, height float64) value {
	e := c.exp(c.atMost(c.mul(x, c.constant(-height)), 30))
	return c.div(c.constant(height), c.add(e, c.constant(1)))
}

func (c *code) sigmoid(x value) value { return c.logistic(x, 1) }
func (c *code) tanh(x value) value    { return c.sub(c.logistic(x, 2), c.constant(1)) }

const tailEnd = 6

// normalTail returns Φ(-x) for x in [0, tailEnd], as the eighth power of a
// minimax polynomial; x*Φ(-x) is within 2.2e-7 before rounding.
func (c *code) normalTail(x value) value {
	p := c.polynomial(x, 0.917004093, -0.0914604418, -0.0319059197, -0.000733382246, 0.00158554691, -2.21399464e-05, -3.91901584e-05, 3.50521803e-06)
	for range 3 {
		p = c.mul(p, p)
	}
	return p
}

func geluBackward(c *code) {
	dx, dy, x := c.slice("dx"), c.slice("dy"), c.slice("x")
	c.each(2, func() {
		// GELU'(x) - 1/2 is odd.
		size := c.atMost(c.abs(c.load(x)), tailEnd)
		bell := c.exp(c.mul(c.mul(size, size), c.constant(-0.5)))
		odd := c.mulAdd(c.mul(size, c.constant(1/math.Sqrt(2*math.Pi))), bell, c.sub(c.constant(0.5), c.normalTail(size)))
		odd = c.apply("xor", odd, c.apply("and", c.load(x), c.bits(1<<31)))
		c.store(dx, c.mul(c.add(odd, c.constant(0.5)), c.load(dy)))
	})
}

func softmax(c *code) {
	x, highest := c.slice("x"), c.newReduction("max", math.Inf(-1))
	c.each(4, func() { c.include(highest, c.load(x)) })
	top := c.total(highest)

	x, sum := c.slice("x"), c.newReduction("add", 0)
	c.each(2, func() {
		e := c.exp(c.sub(c.load(x), top))
		c.store(x, e)
		c.include(sum, e)
	})
	c.scale("x", c.div(c.constant(1), c.total(sum)))
}

// The blocks of an LSTM's gates.
const (
	inputGate = iota
	forgetGate
	candidate
	outputGate
)

func (c *code) blockBytes() general {
	n := c.length()
	c.do("shiftGeneral", n, 2)
	return n
}

// lstmCell makes several short passes, which overlap better than one long one.
func lstmCell(c *code) {
	stride := c.blockBytes()
	for block, activation := range []func(value) value{c.sigmoid, c.sigmoid, c.tanh, c.sigmoid} {
		gates := c.blocks("gates", stride)
		c.each(4, func() { c.storeBlock(gates, block, activation(c.loadBlock(gates, block))) })
	}
	gates, cPrev, cell, h := c.blocks("gates", stride), c.slice("cPrev"), c.slice("cell"), c.slice("h")
	c.each(4, func() {
		written := c.mul(c.loadBlock(gates, inputGate), c.loadBlock(gates, candidate))
		state := c.mulAdd(c.loadBlock(gates, forgetGate), c.load(cPrev), written)
		c.store(cell, state)
		c.store(h, c.mul(c.tanh(state), c.loadBlock(gates, outputGate)))
	})
}

func lstmCellBackward(c *code) {
	stride := c.blockBytes()
	dGates, gates := c.blocks("dGates", stride), c.blocks("gates", stride)
	dc, dh, cPrev, cell := c.slice("dc"), c.slice("dh"), c.slice("cPrev"), c.slice("cell")
	oneLess := func(x value) value { return c.sub(c.constant(1), x) }
	c.each(2, func() {
		t, o := c.tanh(c.load(cell)), c.loadBlock(gates, outputGate)
		out := c.mul(c.load(dh), o)
		c.storeBlock(dGates, outputGate, c.mul(c.mul(out, t), oneLess(o)))
		d := c.mulAdd(out, oneLess(c.mul(t, t)), c.load(dc))

		i, g := c.loadBlock(gates, inputGate), c.loadBlock(gates, candidate)
		in := c.mul(d, i)
		c.storeBlock(dGates, inputGate, c.mul(c.mul(in, g), oneLess(i)))
		c.storeBlock(dGates, candidate, c.mul(in, oneLess(c.mul(g, g))))

		f := c.loadBlock(gates, forgetGate)
		kept := c.mul(d, f)
		c.storeBlock(dGates, forgetGate, c.mul(c.mul(kept, c.load(cPrev)), oneLess(f)))
		c.store(dc, kept)
	})
}
