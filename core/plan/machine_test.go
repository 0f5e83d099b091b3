package plan

import (
	"testing"
	"testing/fstest"
)

func TestUsableMemoryHeedsTheCgroup(t *testing.T) {
	const groups, v2, v1 = "proc/self/cgroup", "sys/fs/cgroup/", "sys/fs/cgroup/memory/"
	const unlimited = "9223372036854771712\n"
	for name, c := range map[string]struct {
		files map[string]string
		want  uint64
	}{
		"no cgroups": {nil, 60e9},
		"no limit":   {map[string]string{groups: "0::/user\n", v2 + "user/memory.max": "max\n"}, 60e9},
		"a Slurm job above its step": {map[string]string{
			groups:                     "0::/job/step\n",
			v2 + "job/step/memory.max": "max\n",
			v2 + "job/memory.max":      "2000000000\n",
			v2 + "other/memory.max":    "1000000\n",
		}, 1.8e9},
		"a container": {map[string]string{groups: "0::/\n", v2 + "memory.max": "1000000000\n"}, 0.9e9},
		"version 1": {map[string]string{
			groups:                         "5:cpu:/b\n4:memory:/a\n0::/\n",
			v1 + "memory.limit_in_bytes":   unlimited,
			v1 + "a/memory.limit_in_bytes": "3000000000\n",
			v1 + "b/memory.limit_in_bytes": "1000000\n",
		}, 2.7e9},
		"a container of version 1": {map[string]string{
			groups: "4:memory:/docker/1f\n", v1 + "memory.limit_in_bytes": "1000000000\n",
		}, 0.9e9},
	} {
		root := fstest.MapFS{}
		for file, text := range c.files {
			root[file] = &fstest.MapFile{Data: []byte(text)}
		}
		got := usableOf(64e9, root)
		if got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestOnlyAPluginThatIsGivenMoreThanTheMachineIsSparedTheTotalLimit(t *testing.T) {
	for memory, want := range map[string]uint64{"": usableMemory(), "10MB": usableMemory(), "0": 0, "900TB": 0} {
		p := mustPlan(t, base, "learners.rote.limits={idle: 1m, memory: '"+memory+"'}")
		if got := p.Experiments[0].Kinds[0].Spec.Limits.TotalMemory; got != want {
			t.Errorf("with %q it is %d, want %d", memory, got, want)
		}
	}
}
