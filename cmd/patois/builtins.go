package main

import (
	"patois/learners"
	"patois/learners/finiteug"
	"patois/learners/inducer"
	"patois/learners/kirby"
	"patois/learners/naming"
	"patois/learners/ngram"
	"patois/learners/recurrent"
	"patois/learners/rote"
	"patois/learners/signals"
	"patois/plugins"
)

// host starts plugins. For a built-in one, it starts this program again.
var host = plugins.Host{Builtins: []learners.Definition{
	finiteug.Plugin,
	inducer.Plugin,
	kirby.Plugin,
	naming.Plugin,
	ngram.Plugin,
	rote.Plugin,
	signals.Plugin,
	recurrent.SRN,
	recurrent.GRU,
	recurrent.LSTM,
}}
