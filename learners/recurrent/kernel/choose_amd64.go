package kernel

import "github.com/tphakala/simd/cpu"

func init() {
	if !cpu.X86.AVX2 || !cpu.X86.FMA {
		return
	}
	if cpu.X86.AVX512F {
		tileSets = append(tileSets, &avx512)
	}
	tileSets = append(tileSets, &avx2)
	adamAtOnce = avx2Adam
}
