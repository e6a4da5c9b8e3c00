//go:build !linux

package box

func (b *Box) build() error {
	if b.Kind != SandboxExec {
		return errRefused
	}
	return b.buildSandbox()
}
