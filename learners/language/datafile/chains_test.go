package datafile

import (
	"fmt"
	"testing"
)

// readChains returns the chains of some CSV files, as text.
func readChains(options Options, texts ...string) (string, error) {
	var tables []*Table
	for i, text := range texts {
		table, err := Read(File{fmt.Sprintf("%d.csv", i+1), []byte(text)}, ChainsLayout, options)
		if err != nil {
			return "", err
		}
		tables = append(tables, table)
	}
	chains, err := ChainsOf(tables, Splitting{})
	shown := ""
	for _, chain := range chains {
		shown += fmt.Sprintf("%s from %d:", chain.Name, chain.First)
		for _, items := range chain.Generations {
			for _, u := range items {
				shown += " " + string(u.Form)
			}
			shown += ";"
		}
	}
	return shown, err
}

const chainsHeader = "chain,generation,form\n"

func TestChainsAreReadAsPeopleSaveThem(t *testing.T) {
	for name, texts := range map[string][]string{
		"clean":         {chainsHeader + "A,0,x\nA,0,x\nA,1,y\nB,1,y\nB,2,z\n"},
		"in any order":  {"String;GENERATION;Chain\nz;2.0;B\ny;1.0;A\nx;0.0;A\ny;1;B\nx;0;A\n"},
		"counts":        {"chain,generation,form,count\nA,0,x,2\nA,1,y,1\nA,1,w,0\nB,1,y,1\nB,2,z,1\n"},
		"conditions":    {"chain,generation,form,condition\nA,0,x,\nA,0,x,\nA,1,y,p\nB,1,y,q\nB,2,z,q\n"},
		"several files": {chainsHeader + "A,0,x\nA,0,x\nB,1,y\n", chainsHeader + "A,1,y\nB,2,z\n"},
	} {
		got, err := readChains(Options{}, texts...)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
		equal(t, name, got, "A from 0: x x; y;B from 1: y; z;")
	}
	got, _ := readChains(Options{Empty: "-"}, chainsHeader+"A,0,NO\nA,1,NA\nA,1,\n")
	equal(t, "NA among capitals, and an empty answer", got, "A from 0: NO; NA -;")
}

func TestTablesThatWouldGiveWrongChainsAreRefused(t *testing.T) {
	const start = chainsHeader + "A,0,x\nA,1,y\n"
	for _, c := range []struct {
		texts        []string
		place, cause string
	}{
		{[]string{"1,0,x\n1,1,y\n"}, "1.csv:1", "no header names the columns chain, generation and form"},
		{[]string{start + "A,3,z\n"}, "1.csv:4", "no generation 2"},
		{[]string{start + "A,1.5,z\n"}, "1.csv:4", "whole number"},
		{[]string{start + "seed,0,z\n"}, "1.csv:4", "repeat its rows"},
		{[]string{start + ",0,z\n,1,z\n"}, "1.csv:4", "nothing in column 1"},
		{[]string{start + "A,1,NA\n"}, "1.csv:4", "missing answer"},
		{[]string{start + "a,2,z\na,3,z\n"}, "1.csv:4", "letter case"},
		{[]string{start, start}, "2.csv:2", "1.csv has generation 0"},
		{[]string{"Condition,chain,generation,form\np,1,0,x\np,1,1,y\nq,1,0,x\n"}, "1.csv:4", "another Condition"},
	} {
		_, err := readChains(Options{Empty: "-"}, c.texts...)
		refused(t, c.cause, err, c.place, c.cause)
	}
}
