package main

import (
	"fmt"
	"strconv"

	"patois/core/report"
	"patois/core/theory"
)

// A solution is all that solve prints. Each part is there when its flags are.
type solution struct {
	Q1                *float64             `json:"q1,omitempty"`
	Q2                *float64             `json:"q2,omitempty"`
	CriticalSentences []criticalSentences  `json:"critical_sentences,omitempty"`
	Accuracy          *float64             `json:"accuracy,omitempty"`
	Branches          []theory.Branch      `json:"branches,omitempty"`
	Equilibria        []theory.Equilibrium `json:"equilibria,omitempty"`
	Map               []waypoint           `json:"map,omitempty"`
	Equation          []waypoint           `json:"equation,omitempty"`
	Notes             []string             `json:"notes,omitempty"`
}

// criticalSentences has the fewest sentences that reach q1 and q2, if any number does.
type criticalSentences struct {
	Algorithm string `json:"algorithm"`
	Q1        *int   `json:"q1"`
	Q2        *int   `json:"q2"`
}

type waypoint struct {
	Time      float64   `json:"time"`
	Coherence float64   `json:"coherence"`
	Shares    []float64 `json:"shares"`
}

func (s solution) print(symmetric theory.Symmetric) {
	if s.Q1 != nil {
		fmt.Printf("%d grammars, similarity %v, background fitness %v\n", symmetric.N, symmetric.Similarity, symmetric.Background)
		rows := [][]string{{"", "accuracy"}, {"q1: a language can stay dominant", fmt.Sprintf("%.6f", *s.Q1)}, {"q2: one must come to dominate", fmt.Sprintf("%.6f", *s.Q2)}}
		for _, critical := range s.CriticalSentences {
			rows[0] = append(rows[0], critical.Algorithm)
			for i, sentences := range []*int{critical.Q1, critical.Q2} {
				if rows[i+1] = append(rows[i+1], "never"); sentences != nil {
					rows[i+1][len(rows[0])-1] = report.Plural(*sentences, "sentence")
				}
			}
		}
		printGrid(rows)
	}
	if s.Accuracy != nil {
		fmt.Printf("\nEquilibria at q = %.6f in which the other languages have equal shares\n", *s.Accuracy)
		rows := [][]string{{"state", "one language's share", "coherence", "stability"}}
		for _, b := range s.Branches {
			rows = append(rows, []string{b.Name, fmt.Sprintf("%.6f", b.Share), fmt.Sprintf("%.6f", b.Coherence), string(b.Stability)})
		}
		printGrid(rows)
	}
	printEquilibria(s.Equilibria, nil)
	printPath("The map", "generation", s.Map)
	printPath("The equation", "time", s.Equation)
	for _, note := range s.Notes {
		fmt.Println("Note:", note)
	}
}

// printEquilibria numbers the languages if they have no names.
func printEquilibria(equilibria []theory.Equilibrium, names []string) {
	const shown = 20
	if len(equilibria) == 0 {
		return
	}
	if names == nil {
		names = numberedNames(len(equilibria[0].Shares))
	}
	fmt.Println("Equilibria found")
	rows := [][]string{{"equation", "map", "coherence", "shares"}}
	for _, e := range equilibria[:min(len(equilibria), shown)] {
		rows = append(rows, []string{string(e.Equation), string(e.Map), fmt.Sprintf("%.6f", e.Coherence), describeShares(names, e.Shares)})
	}
	if printGrid(rows); len(equilibria) > shown {
		fmt.Printf("  and %d more, which --json lists\n", len(equilibria)-shown)
	}
}

func printPath(title, clock string, path []waypoint) {
	if path == nil {
		return
	}
	fmt.Printf("\n%s\n", title)
	rows := [][]string{{clock, "coherence", "shares"}}
	for _, point := range path {
		rows = append(rows, []string{
			fmt.Sprintf("%.7g", point.Time), fmt.Sprintf("%.6f", point.Coherence), describeShares(numberedNames(len(point.Shares)), point.Shares),
		})
	}
	printGrid(rows)
}

func numberedNames(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = strconv.Itoa(i)
	}
	return names
}
