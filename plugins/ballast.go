package plugins

// Ballast returns memory for a process to keep alive and never touch. A small heap would be collected every few
// calls; with this, up to 32 MB of garbage gathers first.
func Ballast() []byte { return make([]byte, 32<<20) }
