// Package calibrate learns a [mapper.Profile] from a gateway's tool list.
//
// [Listeners] returns documents full of probes: operations whose outcome depends on one question
// each. Once they are on a gateway, [Learn] maps the same documents under each possible answer,
// and keeps the answer that reproduces the gateway's list. So only the mapper says what an answer
// means. [Result.File] and [Parse] write and read the profile.
//
// To add a question, give it a field in [mapper.Profile], make the mapper follow that field, and
// define it in one of the ask_*.go files.
package calibrate

import (
	"slices"
	"sync"

	"xmcplint/mapper"
)

// Question is something that the gateway's manual leaves open and a tool list can show.
type Question struct {
	// Key names the question in the profile's file.
	Key string
	// Topic is what the question is about, as a phrase for the docs and for calibrate's output.
	Topic   string
	Answers []Answer

	probes []probe
	// view is the part of a probe's tool that shows the answer. The default is its arguments.
	view view
	// after names earlier questions whose answers affect these probes.
	after []string
	// unusual is set where the probes are not valid OpenAPI 3.0, or could make a gateway give up on their listener.
	unusual bool
}

// Answer is one way in which a gateway may behave.
type Answer struct {
	// Name is how the profile's file spells it.
	Name    string
	Meaning string

	apply func(*mapper.Profile)
}

// Questions returns all questions, in the order in which they are answered.
func Questions() []*Question { return allQuestions() }

var allQuestions = sync.OnceValue(func() []*Question {
	return slices.Concat(operationQuestions(), parameterQuestions(), bodyQuestions(),
		typeQuestions(), compositionQuestions(), depthQuestions(), keywordQuestions())
})

// option is an answer together with its value in the profile.
type option[T any] struct {
	value         T
	name, meaning string
}

func when[T any](value T, name, meaning string) option[T] { return option[T]{value, name, meaning} }

// answers ties options to the field of the profile that they fill.
func answers[T any](field func(*mapper.Profile) *T, options ...option[T]) []Answer {
	list := make([]Answer, len(options))
	for i, o := range options {
		list[i] = Answer{Name: o.name, Meaning: o.meaning, apply: func(p *mapper.Profile) { *field(p) = o.value }}
	}
	return list
}

func dropped[T any](value T) option[T] { return when(value, "dropped", "the operation is dropped") }
