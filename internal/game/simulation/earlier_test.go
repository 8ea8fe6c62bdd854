package simulation

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestClassmatesPlansOfOneNameRaceEachOther(t *testing.T) {
	r := sit(t, planned(t, layout(corridor), 1, ""))
	r.commit(r.offer("ana", "agent", "01233"))
	r.commit(r.offer("ben", "agent", "001233"))
	r.commit(r.offer("ben", "agent", "013"))
	r.commit(r.offer("", "agent", "0001233"))
	r.wantRuns("greedy:4 agent:4 agent (2):1 agent (3):6")
	if r.TextToMend("ana") != "" || r.TextToMend("ben") != "013" || strings.Contains(r.log[len(r.log)-1].Text, `"ben"`) {
		t.Errorf("Ana has %q to mend, and Ben %q", r.TextToMend("ana"), r.TextToMend("ben"))
	}
}

func TestAStrategysRunIsNoResultUnderANumberedName(t *testing.T) {
	r := sit(t, must(planned(t, layout(corridor), 1, "").AsTask(true, nil)))
	r.commit(r.offer("laptop", "greedy", "01233"))
	r.commit(r.offer("desktop", "greedy", "01233"))
	r.wantResult(`{"done":false,"progress":0,"helps":1}`)
}

// Whatever the order, each sender's latest plan of each name is in the race or in the list, once.
func TestNoPlanIsLostOrListedTwice(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		r := sit(t, planned(t, layout(corridor), 1, ""))
		latest := map[Sent]int{}
		for range 40 {
			switch random.IntN(6) {
			case 0:
				if r.Race() {
					r.play(fmt.Sprint("drop ", 1+random.IntN(len(r.Runs))))
				}
			case 1:
				r.commit(r.Change(planned(t, layout("R*"), 1, ""), r.now))
				r.commit(r.Change(planned(t, layout(corridor), 1, ""), r.now))
			case 2:
				if len(r.Earlier) > 0 {
					earlier := r.Earlier[random.IntN(len(r.Earlier))]
					r.commit(r.AddPlan(must(earlier.Run()), earlier.Sent, r.now))
				}
			default:
				sender, name, waits := []string{"", "ana", "ben"}[random.IntN(3)], []string{"a", "b", "a (2)"}[random.IntN(3)], random.IntN(9)
				r.commit(r.offer(sender, name, strings.Repeat("0", waits)+"01233"))
				latest[Sent{Sender: hashOf(sender), Name: name}] = waits + 4
			}
			kept := map[Sent]int{}
			for _, plan := range r.Plans() {
				kept[r.sentOf(plan)] += plan.Ticks()
			}
			for _, earlier := range r.Earlier {
				kept[earlier.Sent] += earlier.Ticks
			}
			if !maps.Equal(kept, latest) {
				t.Fatalf("seed %d: the room has %v, want %v", seed, kept, latest)
			}
		}
		restored := must(Open(r.setup))
		if err := restored.Restore(must(r.Snapshot())); err != nil || len(r.Earlier) > 0 && !reflect.DeepEqual(restored.earlierPlans, r.earlierPlans) {
			t.Fatalf("seed %d: the snapshot gives another list: %v", seed, err)
		}
	}
}

func TestTheListOfEarlierPlansIsBounded(t *testing.T) {
	r := sit(t, planned(t, layout(corridor), 1, ""))
	for i := range mostEarlier + mostPlans + 2 {
		r.send(fmt.Sprint("plan ", i), "01")
	}
	if len(r.Earlier) != mostEarlier || r.Earlier[0].Name != "plan 2" {
		t.Errorf("it lists %d, from %q", len(r.Earlier), r.Earlier[0].Name)
	}
}
