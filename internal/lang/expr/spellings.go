package expr

import (
	"strings"

	"wfc/internal/diag"
	"wfc/internal/lang/js"
)

// Spelling is one place where a read's name is written, for an editor.
type Spelling struct {
	*Read
	// NameAt covers exactly the name. MemberAt is zero if the read has no member, or that is no prefix's.
	NameAt, MemberAt diag.Range
	// IsKeyToo is set for the short form {width} of a script's object.
	IsKeyToo bool
}

// Spellings lists where the formula names what it reads. A name that placeholders build is written nowhere.
func (f *Facts) Spellings() (all []Spelling) {
	free := map[*diag.Text]map[int]bool{} // for each script
	for i := range f.Reads {
		switch r := &f.Reads[i]; {
		case r.Certainty == Built:
		case r.Certainty == Named:
			written := r.Text.Value[r.Start:r.End]
			all = append(all, r.spelling(r.Start+max(strings.Index(written, r.Name), 0), r.Start+strings.LastIndex(written, r.Member)))
		case f.dialect.JavaScript:
			if free[r.Text] == nil {
				free[r.Text] = js.FreeNames(r.Text.Value)
			}
			if isKeyToo, isFree := free[r.Text][r.Start]; isFree {
				all = append(all, r.spelling(r.Start, r.End+len(".")))
				all[len(all)-1].IsKeyToo = isKeyToo
			}
		default:
			all = append(all, r.spellingsInQuery()...)
		}
	}
	return all
}

func (r *Read) spelling(name, member int) Spelling {
	s := Spelling{Read: r, NameAt: r.Text.Locate(name, min(name+len(r.Name), len(r.Text.Value)))}
	if r.Member != "" && IsPrefix(r.Name) && member > name && strings.HasPrefix(r.Text.Value[member:], r.Member) {
		s.MemberAt = r.Text.Locate(member, member+len(r.Member))
	}
	return s
}

func (r *Read) spellingsInQuery() (all []Spelling) {
	for start, source := 0, r.Text.Value; strings.Contains(source[start:], "$."); {
		start += strings.Index(source[start:], "$.") + len("$.")
		if LeadingName(source[start:]) == r.Name {
			own := *r // each $.this.NAME may have another member
			own.Member = LeadingName(strings.TrimPrefix(source[start+len(r.Name):], "."))
			all = append(all, own.spelling(start, start+len(r.Name)+len(".")))
		}
	}
	return all
}
