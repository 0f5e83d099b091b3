package statistics

import "patois/core/record"

// A Cross is every evolved language of one point of the sweep, taught to every learner.
type Cross struct {
	Values    []string   `json:"values,omitempty"`
	Languages []Language `json:"languages"`
}

// A Language is what one learner, or one mix, had made of the founders' language in the end.
type Language struct {
	Summary Summary  `json:"-"`
	Teacher string   `json:"evolved_under"`
	Lessons []Lesson `json:"lessons"`
}

// A Lesson is how one learner did when taught an evolved language, and the founders' source.
type Lesson struct {
	Pupil     string `json:"pupil"`
	Evolved   Scores `json:"evolved"`
	Unevolved Scores `json:"unevolved"`
	// Gain is the evolved language's learnability less the unevolved one's.
	Gain Difference `json:"gain"`
}

// Scores are a pupil's, on one language.
type Scores struct {
	Learnability   Sample `json:"learnability"`
	Overacceptance Sample `json:"overacceptance"`
}

// Crosses returns one for each point that measured cross-learnability. All their gains are one family.
func Crosses(runs Reader, summaries []Summary) ([]Cross, error) {
	var crosses []Cross
	var family []*Difference
	for _, teachers := range byPoint(summaries) {
		cross := Cross{Values: teachers[0].Values}
		for _, s := range teachers {
			lessons, err := readLessons(runs, s)
			if err != nil {
				return nil, err
			}
			for i := range lessons {
				family = append(family, &lessons[i].Gain)
			}
			if lessons != nil {
				cross.Languages = append(cross.Languages, Language{s, s.Learner, lessons})
			}
		}
		if cross.Languages != nil {
			crosses = append(crosses, cross)
		}
	}
	JudgeFamily(family)
	return crosses, nil
}

// readLessons returns one for each pupil that was taught the condition's language.
func readLessons(runs Reader, s Summary) ([]Lesson, error) {
	var lessons []Lesson
	var taught, unevolved []int // where each pupil's two learnabilities stand
	for i, column := range s.Columns {
		if column.Measure != Learnability || column.Variant != record.Taught || !column.OfWhole() {
			continue
		}
		lessons = append(lessons, Lesson{
			Pupil:     column.Subject,
			Evolved:   s.pupilScores(column.Subject, record.Taught),
			Unevolved: s.pupilScores(column.Subject, record.Unevolved),
		})
		taught = append(taught, i)
		unevolved = append(unevolved, Find(s.Columns, Variant(column, record.Unevolved)))
	}
	if lessons == nil || s.Finished == 0 {
		return nil, nil
	}
	for replicate := range s.Replicates {
		values, err := readRow(runs, s.Condition, replicate, s.Generations)
		if err != nil {
			return nil, err
		}
		for i := range lessons {
			lessons[i].Gain.Paired.Add(values.at(taught[i]) - values.at(unevolved[i]))
		}
	}
	return lessons, nil
}

func (s Summary) pupilScores(pupil string, language record.Variant) Scores {
	return Scores{s.OfPupil(pupil, Learnability, language), s.OfPupil(pupil, Overacceptance, language)}
}

// OfPupil returns a measure of a pupil that was taught a language: [record.Taught] or [record.Unevolved].
func (s Summary) OfPupil(pupil, measure string, language record.Variant) Sample {
	return s.Like(record.Column{Measure: measure, Variant: language, Subject: pupil})
}
