//go:build !amd64

package kernel

func (p *product) compute() { p.byRows() }
