package kernel

// LSTMCell takes one step: c = f*cPrev + i*g and h = o*tanh(c). gates holds the
// pre-activations in blocks i, f, g, o, and is overwritten with the activations.
func LSTMCell(gates, cPrev, c, h []float32) {
	n := len(c)
	checkLengths(n, len(cPrev), len(h))
	checkLengths(4*n, len(gates))
	if active != portable {
		lstmCellAsm(c, gates, cPrev, h)
		return
	}
	for j := range c {
		i, f, g, o := sigmoid(gates[j]), sigmoid(gates[n+j]), tanh(gates[2*n+j]), sigmoid(gates[3*n+j])
		gates[j], gates[n+j], gates[2*n+j], gates[3*n+j] = i, f, g, o
		c[j] = f*cPrev[j] + i*g
		h[j] = o * tanh(c[j])
	}
}

// LSTMCellBackward sets dGates, the gradient of the pre-activations, from the
// activations in gates. dc holds the gradient of c from the later step on entry
// and that of cPrev on return.
func LSTMCellBackward(dGates, dc, dh, gates, cPrev, c []float32) {
	n := len(c)
	checkLengths(n, len(dc), len(dh), len(cPrev))
	checkLengths(4*n, len(dGates), len(gates))
	if active != portable {
		lstmCellBackwardAsm(c, dGates, dc, dh, gates, cPrev)
		return
	}
	for j := range c {
		i, f, g, o := gates[j], gates[n+j], gates[2*n+j], gates[3*n+j]
		t := tanh(c[j])
		d := dc[j] + dh[j]*o*(1-t*t)
		dGates[j], dGates[n+j], dGates[2*n+j], dGates[3*n+j] = d*g*i*(1-i), d*cPrev[j]*f*(1-f), d*i*(1-g*g), dh[j]*t*o*(1-o)
		dc[j] = d * f
	}
}
