package kernel

import "github.com/tphakala/simd/cpu"

func init() {
	if !cpu.X86.AVX2 || !cpu.X86.FMA {
		return
	}
	if cpu.X86.AVX512F {
		tileSets = append(tileSets, &avx512)
		adamRoutines = append(adamRoutines, adamRoutine{avx512.lanes, avx512Adam})
	}
	tileSets = append(tileSets, &avx2)
	adamRoutines = append(adamRoutines, adamRoutine{avx2.lanes, avx2Adam})
}
