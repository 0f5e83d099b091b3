package kernel

// Every arm64 processor has NEON.
func init() { tileSets = []*tileSet{&neon} }
