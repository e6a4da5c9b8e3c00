package core

import (
	"crypto/rand"
	"slices"
	"strings"

	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/store"
)

// A TokenList is tokens in the order of their names.
type TokenList struct {
	Tokens []stored.Token `json:"tokens"`
}

// AddToken makes a token for an agent. Any that it has already go on working.
func (d *Desk) AddToken(name string) (stored.Token, error) {
	if err := stop.CheckLabel("a name", name); err != nil {
		return stored.Token{}, err
	}
	token, secret := stored.Token{Name: name, Created: d.ws.Now()}, "dkt_"+rand.Text()+rand.Text()
	err := d.ws.Update(func(tx *store.Tx) error {
		stored.Tokens.Put(tx, string(store.Sum([]byte(secret))), token)
		d.ws.Record(tx, stored.Event{Kind: "token-add", Text: name})
		return nil
	})
	token.Token = secret
	return token, err
}

// Tokens lists the tokens that work.
func (d *Desk) Tokens() (TokenList, error) {
	list := TokenList{Tokens: []stored.Token{}}
	err := d.ws.View(func(tx *store.Tx) error {
		for _, token := range stored.Tokens.Scan(tx, "") {
			list.Tokens = append(list.Tokens, token)
		}
		return nil
	})
	slices.SortFunc(list.Tokens, func(a, b stored.Token) int { return strings.Compare(a.Name, b.Name) })
	return list, err
}

// RevokeTokens ends all of an agent's tokens, and with them its requests in progress.
func (d *Desk) RevokeTokens(name string) (revoked TokenList, err error) {
	err = d.ws.Update(func(tx *store.Tx) error {
		var hashes []string
		for hash, token := range stored.Tokens.Scan(tx, "") {
			if token.Name == name {
				hashes, revoked.Tokens = append(hashes, hash), append(revoked.Tokens, token)
			}
		}
		if len(hashes) == 0 {
			return stop.Errorf(stop.CodeNotFound, "%s has no token. `docket token list` shows who has", name)
		}
		for _, hash := range hashes {
			stored.Tokens.Delete(tx, hash)
		}
		tx.Next(workspace.RevocationCounter)
		d.ws.Record(tx, stored.Event{Kind: "token-revoke", Text: name})
		return nil
	})
	return revoked, err
}

// TokenHolder returns the agent whose token a secret is, or "".
func (d *Desk) TokenHolder(secret string) (name string, err error) {
	err = d.ws.View(func(tx *store.Tx) error {
		token, _ := stored.Tokens.Get(tx, string(store.Sum([]byte(secret))))
		name = token.Name
		return nil
	})
	return name, err
}
