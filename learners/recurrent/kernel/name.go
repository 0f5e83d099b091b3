package kernel

import (
	"runtime"

	"github.com/tphakala/simd/cpu"
)

// Name names the arithmetic in use. Two that round differently have different names.
func Name() string {
	name := runtime.GOARCH
	if cpu.X86.AVX2 {
		name += "-avx2"
	}
	if cpu.X86.FMA && cpu.X86.AVX {
		name += "-fma"
	}
	if cpu.ARM64.NEON {
		name += "-neon"
	}
	if compilerFuses(1+0x1p-30, -1) {
		name += "-fused"
	}
	return name
}

// compilerFuses reports whether Go rounds a product and a sum together, as with GOAMD64=v3.
//
//go:noinline
func compilerFuses(x, y float64) bool { return x*x+y != float64(x*x)+y }
