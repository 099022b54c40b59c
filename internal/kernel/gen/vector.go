package main

// The kernel package's Go loops document these.
var vectorKernels = []kernel{
	{"addScaledAsm(dst []float32, alpha float32, x []float32)", func(c *code) {
		dst, alpha, x := c.slice("dst"), c.scalar("alpha"), c.slice("x")
		c.each(4, func() { c.store(dst, c.mulAdd(alpha, c.load(x), c.load(dst))) })
	}},
	{"scaleAsm(dst []float32, alpha float32)", func(c *code) { c.scale("dst", c.scalar("alpha")) }},
	{"multiplyAsm(dst []float32, x []float32, y []float32)", func(c *code) {
		dst, x, y := c.slice("dst"), c.slice("x"), c.slice("y")
		c.each(4, func() { c.store(dst, c.mul(c.load(x), c.load(y))) })
	}},
	{"multiplyAddAsm(dst []float32, x []float32, y []float32)", func(c *code) {
		dst, x, y := c.slice("dst"), c.slice("x"), c.slice("y")
		c.each(4, func() { c.store(dst, c.mulAdd(c.load(x), c.load(y), c.load(dst))) })
	}},
	{"dotAsm(x []float32, y []float32) (sum float32)", func(c *code) {
		x, y, sum := c.slice("x"), c.slice("y"), c.newReduction("add", 0)
		c.each(4, func() { c.include(sum, c.mul(c.load(x), c.load(y))) })
		c.result("sum", c.total(sum))
	}},
	{"fromFloat16Asm(dst []float32, src []byte)", func(c *code) { // whole vectors only
		dst, src := c.slice("dst"), c.slice("src")
		src.width = 2
		c.eachVector(4, func() { c.store(dst, c.read("loadHalves", src, 0)) })
	}},
	{"smoothAsm(dst []float32, x []float32, centre []float32, scale []float32) (low float32, high float32)", smooth},
	{"toBytesAsm(dst []byte, x []float32, factor float32, zero int32)", func(c *code) { // whole vectors only
		dst, x, factor, zero := c.slice("dst"), c.slice("x"), c.scalar("factor"), c.scalar("zero")
		c.eachVector(4, func() {
			c.write("storeBytes", dst, 0, c.apply("addInts", c.apply("toInt", c.mul(c.load(x), factor)), zero))
		})
	}},
	{"layerNormAsm(dst []float32, x []float32, gain []float32, bias []float32, count float32, epsilon float32) (mean float32, invStd float32)", layerNorm},
	{"layerNormBackwardAsm(dx []float32, dy []float32, x []float32, gain []float32, count float32, mean float32, invStd float32)", layerNormBackward},
	{"adamWAsm(w []float32, g []float32, m []float32, v []float32, gradScale float32, beta1 float32, beta2 float32, rate float32, epsilon float32, decay float32, minMoment float32)", adamW},
}

func (c *code) scale(name string, factor value) {
	x := c.slice(name)
	c.each(4, func() { c.store(x, c.mul(c.load(x), factor)) })
}

func smooth(c *code) {
	dst, x, centre, scale := c.slice("dst"), c.slice("x"), c.slice("centre"), c.slice("scale")
	low, high := c.newReduction("min", 0), c.newReduction("max", 0)
	c.each(4, func() {
		y := c.mul(c.sub(c.load(x), c.load(centre)), c.load(scale))
		c.store(dst, y)
		c.include(low, y)
		c.include(high, y)
	})
	c.result("low", c.total(low))
	c.result("high", c.total(high))
}

func layerNorm(c *code) {
	x, sum := c.slice("x"), c.newReduction("add", 0)
	c.each(4, func() { c.include(sum, c.load(x)) })
	mean := c.div(c.total(sum), c.scalar("count"))

	x, sum = c.slice("x"), c.newReduction("add", 0)
	c.each(4, func() {
		centred := c.sub(c.load(x), mean)
		c.include(sum, c.mul(centred, centred))
	})
	variance := c.add(c.div(c.total(sum), c.scalar("count")), c.scalar("epsilon"))
	invStd := c.div(c.constant(1), c.apply("sqrt", variance))

	dst, x, gain, bias := c.slice("dst"), c.slice("x"), c.slice("gain"), c.slice("bias")
	c.each(2, func() { c.store(dst, c.mulAdd(c.mul(c.sub(c.load(x), mean), invStd), c.load(gain), c.load(bias))) })
	c.result("mean", mean)
	c.result("invStd", invStd)
}

func layerNormBackward(c *code) {
	mean, invStd := c.scalar("mean"), c.scalar("invStd")
	pass := func(body func(gradient, normal value)) {
		dy, x, gain := c.slice("dy"), c.slice("x"), c.slice("gain")
		c.each(2, func() { body(c.mul(c.load(dy), c.load(gain)), c.mul(c.sub(c.load(x), mean), invStd)) })
	}
	sum, along := c.newReduction("add", 0), c.newReduction("add", 0)
	pass(func(gradient, normal value) {
		c.include(sum, gradient)
		c.include(along, c.mul(gradient, normal))
	})
	shift, slope := c.div(c.total(sum), c.scalar("count")), c.div(c.total(along), c.scalar("count"))
	dx := c.slice("dx")
	pass(func(gradient, normal value) {
		c.store(dx, c.mul(c.sub(gradient, c.mulAdd(normal, slope, shift)), invStd))
	})
}

func adamW(c *code) {
	w, g, m, v := c.slice("w"), c.slice("g"), c.slice("m"), c.slice("v")
	gradScale, beta1, beta2, minMoment := c.scalar("gradScale"), c.scalar("beta1"), c.scalar("beta2"), c.scalar("minMoment")
	rate, epsilon, decay := c.scalar("rate"), c.scalar("epsilon"), c.scalar("decay")
	rest1, rest2 := c.sub(c.constant(1), beta1), c.sub(c.constant(1), beta2)
	average := func(moment *cursor, beta, news value) value {
		x := c.mulAdd(beta, c.load(moment), news)
		x = c.apply("zeroBelow", x, c.abs(x), minMoment)
		c.store(moment, x)
		return x
	}
	c.each(1, func() {
		gradient := c.mul(c.load(g), gradScale)
		first := average(m, beta1, c.mul(rest1, gradient))
		second := average(v, beta2, c.mul(c.mul(rest2, gradient), gradient))
		step := c.div(c.mul(rate, first), c.add(c.apply("sqrt", second), epsilon))
		c.store(w, c.sub(c.mul(c.load(w), decay), step))
		c.store(g, c.constant(0))
	})
}
