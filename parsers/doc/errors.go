package doc

import "errors"

// Why a file cannot be read, in any format.
var (
	ErrEmpty     = errors.New("the file is empty")
	ErrEncrypted = errors.New("the file is password-protected")
	ErrDamaged   = errors.New("the file is truncated or damaged")
	ErrLimit     = errors.New("the file is past a limit")
)
