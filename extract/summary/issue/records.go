package issue

// followRecords moves statements that say too little alone, such as "it doesn't work",
// to the issue that the rest of their record is about, if there is just one. It changes
// homes, the place of each statement's group. No group gains a record by it.
func followRecords(statements []Statement, groups []group, homes []int) {
	type member struct {
		statement int
		*wording
	}
	records := map[int][]member{}
	alone := make([]bool, len(groups))
	for i, g := range groups {
		alone[i] = true
		record := statements[g[0].statements[0]].Record
		for _, w := range g {
			for _, place := range w.statements {
				s := statements[place]
				alone[i] = alone[i] && s.Record == record && s.Count <= 1
				if s.Record != 0 {
					records[s.Record] = append(records[s.Record], member{place, w})
				}
			}
		}
	}
	for _, members := range records {
		var followers []int
		home, fallback, ambiguous := none, none, false
		for _, m := range members {
			own := homes[m.statement]
			isWeak := alone[own] && !m.hasSubject() && m.theme.confidence == 0
			if isWeak && fallback == none {
				fallback = own
			}
			if !isWeak && !m.isVague() {
				ambiguous, home = ambiguous || home != none && home != own, own
			} else if statements[m.statement].Count <= 1 {
				followers = append(followers, m.statement)
			}
		}
		if home == none {
			home = fallback
		}
		for _, follower := range followers {
			if home != none && !ambiguous {
				homes[follower] = home
			}
		}
	}
}
