package core

import (
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"docket/core/stop"
	"docket/store"
)

// A Token lets an agent in over HTTP, under its name.
type Token struct {
	Name    string    `json:"name"`
	Created time.Time `json:"created"`
	// Token is the secret. It is given once, and never stored.
	Token string `json:"token,omitempty"`
}

// A TokenList is tokens in the order of their names.
type TokenList struct {
	Tokens []Token `json:"tokens"`
}

// tokens are kept by their hashes.
var tokens = store.Table[Token]{Name: "tokens"}

// AddToken makes a token for an agent. Any that it has already go on working.
func (d *Desk) AddToken(name string) (Token, error) {
	if err := stop.CheckLabel("a name", name); err != nil {
		return Token{}, err
	}
	token, secret := Token{Name: name, Created: d.Now()}, "dkt_"+rand.Text()+rand.Text()
	err := d.update(func(tx *store.Tx) error {
		tokens.Put(tx, string(store.Sum([]byte(secret))), token)
		d.record(tx, Event{Kind: "token-add", Text: name})
		return nil
	})
	token.Token = secret
	return token, err
}

// Tokens lists the tokens that work.
func (d *Desk) Tokens() (TokenList, error) {
	list := TokenList{Tokens: []Token{}}
	err := d.view(func(tx *store.Tx) error {
		for _, token := range tokens.Scan(tx, "") {
			list.Tokens = append(list.Tokens, token)
		}
		return nil
	})
	slices.SortFunc(list.Tokens, func(a, b Token) int { return strings.Compare(a.Name, b.Name) })
	return list, err
}

// RevokeTokens ends all of an agent's tokens, from its next request on.
func (d *Desk) RevokeTokens(name string) (revoked TokenList, err error) {
	err = d.update(func(tx *store.Tx) error {
		var hashes []string
		for hash, token := range tokens.Scan(tx, "") {
			if token.Name == name {
				hashes, revoked.Tokens = append(hashes, hash), append(revoked.Tokens, token)
			}
		}
		if len(hashes) == 0 {
			return stop.Errorf(stop.CodeNotFound, "%s has no token. `docket token list` shows who has", name)
		}
		for _, hash := range hashes {
			tokens.Delete(tx, hash)
		}
		d.record(tx, Event{Kind: "token-revoke", Text: name})
		return nil
	})
	return revoked, err
}

// TokenHolder returns the agent whose token a secret is, or "".
func (d *Desk) TokenHolder(secret string) (name string, err error) {
	err = d.view(func(tx *store.Tx) error {
		token, _ := tokens.Get(tx, string(store.Sum([]byte(secret))))
		name = token.Name
		return nil
	})
	return name, err
}
