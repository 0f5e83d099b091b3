package main

import "strings"

// adam writes the kernel's AdamStep.byOperations for a whole number of vectors, each of which it takes through
// every operation at once.
func (f *files) adam(name string, p x86) {
	// Vector registers are written here as AVX2's.
	write := func(instruction string) {
		f.instruction("%s", strings.ReplaceAll(instruction, " Y", " "+p.vectorPrefix))
	}
	f.function(name+"Adam", "step *AdamStep, weights, gradient, sum, squares *float32, size int", 6)
	write("MOVQ step+0(FP), AX")
	write("VBROADCASTSS AdamStep_Scale(AX), Y8")
	write("VBROADCASTSS AdamStep_Beta1(AX), Y9")
	write("VBROADCASTSS AdamStep_Beta2(AX), Y10")
	write("VBROADCASTSS AdamStep_Epsilon(AX), Y11")
	write("VBROADCASTSS AdamStep_Rate(AX), Y12")
	write("VBROADCASTSS ·tiny(SB), Y13")
	write("VBROADCASTSS ·tinySquared(SB), Y14")
	write("MOVQ weights+8(FP), AX")
	write("MOVQ gradient+16(FP), BX")
	write("MOVQ sum+24(FP), CX")
	write("MOVQ squares+32(FP), DX")
	write("MOVQ size+40(FP), DI")
	write("XORQ SI, SI")

	f.label("vector")
	write("VMULPS (BX)(SI*4), Y8, Y0 // the scaled gradient")
	write("VMULPS (CX)(SI*4), Y9, Y1 // sum")
	write("VADDPS Y13, Y1, Y1")
	write("VSUBPS Y13, Y1, Y1")
	write("VADDPS Y0, Y1, Y1")
	write("VMOVUPS Y1, (CX)(SI*4)")
	write("VMULPS (DX)(SI*4), Y10, Y2 // squares")
	write("VADDPS Y14, Y2, Y2")
	write("VFMADD231PS Y0, Y0, Y2")
	write("VMOVUPS Y2, (DX)(SI*4)")
	write("VSQRTPS Y2, Y2 // the move")
	write("VADDPS Y11, Y2, Y2")
	write("VDIVPS Y2, Y1, Y1")
	write("VMOVUPS (AX)(SI*4), Y3 // weights")
	write("VFNMADD231PS Y12, Y1, Y3")
	write("VMOVUPS Y3, (AX)(SI*4)")
	f.instruction("ADDQ $%d, SI", p.lanes())
	write("CMPQ SI, DI")
	write("JLT vector")
	write("VZEROUPPER")
	write("RET")
}
