package stored

import "time"

// A Token lets an agent in over HTTP, under its name.
type Token struct {
	Name    string    `json:"name"`
	Created time.Time `json:"created"`
	// Token is the secret. It is given once, and never stored.
	Token string `json:"token,omitempty"`
}
