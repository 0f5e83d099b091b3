package python_test

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"patois/internal/pythontest"
	"patois/learners"
	"patois/plugins"
)

// listNames prints the names in the SDK, without their underscores.
const listNames = `
import dataclasses, json, typing, patois
def joined(names): return [name.replace("_", "") for name in names]
print(json.dumps({
    "abilities": sorted(typing.get_args(patois.Ability)),
    "members": joined(dir(patois.Learner) + dir(patois.Speaker) + dir(patois.Updater)),
    "setup": joined(field.name for field in dataclasses.fields(patois.Setup)),
}))`

// renamed has the methods whose name in Python is not their name in Go.
var renamed = map[string]string{"Vocabulary": "PossibleWords"}

func TestPythonHasAllThatGoHas(t *testing.T) {
	out, err := exec.Command(pythontest.Need(t), "-B", "-c", listNames).Output()
	if err != nil {
		t.Fatal(err)
	}
	var python struct {
		Abilities      []learners.Ability
		Members, Setup []string
	}
	if err := json.Unmarshal(out, &python); err != nil {
		t.Fatal(err)
	}

	if !slices.Equal(python.Abilities, learners.Abilities()) {
		t.Errorf("Python has the abilities %v, and Go %v", python.Abilities, learners.Abilities())
	}
	for _, method := range interfaceMethods(t, "../../learners/abilities.go") {
		if other, ok := renamed[method]; ok {
			method = other
		}
		if !slices.Contains(python.Members, strings.ToLower(method)) {
			t.Errorf("Python lacks the method %s", method)
		}
	}
	for field := range reflect.TypeFor[learners.Setup]().Fields() {
		// A Python learner's parameters are its own fields.
		if field.Name != "Params" && !slices.Contains(python.Setup, strings.ToLower(field.Name)) {
			t.Errorf("Python's Setup lacks %s", field.Name)
		}
	}
}

// interfaceMethods returns the name of every method of an interface in a Go file.
func interfaceMethods(t *testing.T, path string) []string {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for node := range ast.Preorder(file) {
		if declared, ok := node.(*ast.InterfaceType); ok {
			for _, method := range declared.Methods.List {
				names = append(names, method.Names[0].Name)
			}
		}
	}
	if len(names) == 0 {
		t.Fatalf("%s has no interfaces", path)
	}
	return names
}

const declaresEverything = `
import patois

class Everything(patois.Learner):
    """Declares all that it can."""
    inexact = True
    abilities = ("scores", "name")
    measures = {"rules": patois.Scale("rules", "lower")}

    def open(self, setup): self.vocabulary = {"b", "a"}  # an author's own attribute
    def candidates(self): return ["G"]
    def possible_words(self): return self.vocabulary
    def lacks(self): return ["scores", "measure rules"]
    def notes(self): return ["a note"]
`

func TestPythonCanDeclareAllThatGoCan(t *testing.T) {
	pythontest.Need(t)
	spec := pythontest.Write(t, t.TempDir(), "learner.py", declaresEverything)
	plugin, err := plugins.Host{}.Launch(t.Context(), spec)
	if err != nil {
		t.Fatal(err)
	}
	defer plugin.Close()
	pool, err := plugin.Open(t.Context(), learners.Setup{}, 1)
	if err != nil {
		t.Fatal(err)
	}

	traits := pool.Traits()
	for _, declared := range []any{plugin.Card().Info, traits} {
		for field, value := range reflect.ValueOf(declared).Fields() {
			if value.IsZero() {
				t.Errorf("Python did not set %T.%s", declared, field.Name)
			}
		}
	}
	left := plugin.Card().Without(traits.Lacks...)
	if !slices.Equal(left.Abilities, []learners.Ability{learners.Name}) || len(left.Measures) > 0 {
		t.Errorf("it is left with %v and %v", left.Abilities, left.Measures)
	}
	if !slices.Equal(traits.Vocabulary, []string{"a", "b"}) {
		t.Errorf("its vocabulary is %q", traits.Vocabulary)
	}
}

func TestThePythonLearnerThatIsComparedWithGosHasEveryAbility(t *testing.T) {
	pythontest.Need(t)
	plugin, err := plugins.Host{}.Launch(t.Context(), learners.Spec{Plugin: "./rote.py", Dir: "../testdata"})
	if err != nil {
		t.Fatal(err)
	}
	defer plugin.Close()
	got := plugin.Card().Abilities
	if !slices.Equal(got, learners.Abilities()) {
		t.Errorf("it has only %v", got)
	}
}
