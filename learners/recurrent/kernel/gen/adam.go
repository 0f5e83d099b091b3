package main

// adam writes the kernel's AdamStep.byOperations for a whole number of vectors, each of which it takes through
// every operation at once.
func (f *files) adam(name string, p x86) {
	f.function(name+"Adam", "step *AdamStep, weights, gradient, sum, squares *float32, size int", 6)
	registers := 0
	newVector := func() string {
		registers++
		return p.vector(registers - 1)
	}
	constant := func(address string) string {
		vector := newVector()
		f.instruction("VBROADCASTSS %s, %s", address, vector)
		return vector
	}
	f.instruction("MOVQ step+0(FP), AX")
	scale := constant("AdamStep_Scale(AX)")
	beta1 := constant("AdamStep_Beta1(AX)")
	beta2 := constant("AdamStep_Beta2(AX)")
	epsilon := constant("AdamStep_Epsilon(AX)")
	rate := constant("AdamStep_Rate(AX)")
	tiny := constant("·tiny(SB)")
	tinySquared := constant("·tinySquared(SB)")

	// element puts an argument in a register, and returns the address of its element SI.
	element := func(argument, register string) string {
		f.instruction("MOVQ %s, %s", argument, register)
		return "(" + register + ")(SI*4)"
	}
	storedWeights := element("weights+8(FP)", "AX")
	storedGradient := element("gradient+16(FP)", "BX")
	storedSum := element("sum+24(FP)", "CX")
	storedSquares := element("squares+32(FP)", "DX")
	f.instruction("MOVQ size+40(FP), DI")
	f.instruction("XORQ SI, SI")

	gradient, sum, squares, move, weights := newVector(), newVector(), newVector(), newVector(), newVector()
	f.label("vector")
	f.operation("VMULPS", storedGradient, scale, gradient)

	f.operation("VMULPS", storedSum, beta1, sum)
	f.operation("VADDPS", tiny, sum, sum)
	f.operation("VSUBPS", tiny, sum, sum)
	f.operation("VADDPS", gradient, sum, sum)
	f.operation("VMOVUPS", sum, storedSum)

	f.operation("VMULPS", storedSquares, beta2, squares)
	f.operation("VADDPS", tinySquared, squares, squares)
	f.operation("VFMADD231PS", gradient, gradient, squares)
	f.operation("VMOVUPS", squares, storedSquares)

	f.operation("VSQRTPS", squares, move)
	f.operation("VADDPS", epsilon, move, move)
	f.operation("VDIVPS", move, sum, move)
	f.operation("VMOVUPS", storedWeights, weights)
	f.operation("VFNMADD231PS", rate, move, weights)
	f.operation("VMOVUPS", weights, storedWeights)

	f.instruction("ADDQ $%d, SI", p.lanes())
	f.instruction("CMPQ SI, DI")
	f.instruction("JLT vector")
	p.end()
}
