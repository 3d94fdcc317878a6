package js

import "github.com/dop251/goja"

// scopeObject shows a script the names under one prefix. It cannot be written to.
type scopeObject struct {
	realm  *realm
	prefix string
}

func (s scopeObject) find(key string) goja.Value {
	v := s.realm.lookup(Name{s.prefix, key})
	if scope := s.realm.scopes[key]; v == nil && s.prefix == "" && key != "" && scope != nil {
		return scope
	}
	return v
}

func (s scopeObject) Has(key string) bool { return s.find(key) != nil }

func (s scopeObject) Get(key string) goja.Value {
	v := s.find(key)
	if v == nil && s.prefix != "" {
		s.realm.missed = Name{s.prefix, key}
	}
	return v
}

func (s scopeObject) Keys() []string {
	if all, ok := s.realm.lookup(Name{s.prefix, Everything}).(*goja.Object); ok {
		return all.Keys()
	}
	return nil
}

func (scopeObject) Set(string, goja.Value) bool { return false }

func (scopeObject) Delete(string) bool { return false }
