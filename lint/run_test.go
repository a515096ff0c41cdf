package lint

import (
	"reflect"
	"testing"

	"xmcplint/mapper/document"
)

// fill gives a value, and all of its fields, something other than the zero value.
func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString("changed")
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int:
		v.SetInt(1)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.Zero(v.Type().Key()), reflect.Zero(v.Type().Elem()))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanSet() {
				fill(v.Field(i))
			}
		}
	}
}

func TestAChangeToAnySettingEndsTheReuseOfResults(t *testing.T) {
	for i := range reflect.TypeFor[Settings]().NumField() {
		var changed Settings
		fill(reflect.ValueOf(&changed).Elem().Field(i))
		name := reflect.TypeFor[Settings]().Field(i).Name
		if name != "IgnorePath" && isSame(Settings{}, changed) {
			t.Errorf("results are reused after a change to Settings.%s", name)
		}
	}
}

func TestAnIgnoreThatOnlyMovesKeepsTheResults(t *testing.T) {
	moved := Settings{Ignores: []Ignore{{At: document.Span{Start: 40}}}}
	if !isSame(Settings{Ignores: []Ignore{{}}}, moved) {
		t.Error("the results are not reused")
	}
}
