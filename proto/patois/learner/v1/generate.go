// Package learnerv1 is version 1 of the protocol between Patois and a learner's process.
package learnerv1

//go:generate go -C ../../../.. tool -modfile=.ci/tools.mod buf generate
//go:generate go -C ../../../.. tool -modfile=.ci/tools.mod buf build --exclude-source-info --as-file-descriptor-set -o plugins/python/patois/learner.binpb
