// Package processes keeps plugin processes for reuse, so that each is started once and has one user
// at a time.
package processes

import (
	"context"
	"slices"
	"sync"
	"time"

	"patois/learners"
)

// keepIdle is how long an idle process is kept. One that is still wanted is taken again far sooner.
const keepIdle = 10 * time.Second

// A Cache starts plugin processes, and keeps those that are idle for a while. It is safe for concurrent use.
type Cache struct {
	// Builtins are the plugins that are always at hand.
	Builtins []learners.Definition
	// Dependencies, if set, takes what the processes have used. Set it while none is in use.
	Dependencies DependencyLog
	output
	launch learners.Launcher

	mutex sync.Mutex
	// idle has the processes of each key, the longest idle first.
	idle map[key][]*idleProcess
	// closing is held for reading while a process is ended for being idle too long.
	closing sync.RWMutex
}

// An idleProcess is ended by its timer, unless it is taken first.
type idleProcess struct {
	learners.Plugin
	timer *time.Timer
}

// A key is what two processes must share to be interchangeable.
type key struct {
	plugin, dir string
	limits      learners.Limits
}

// NewCache returns a cache that starts processes with launch.
func NewCache(launch learners.Launcher, builtins ...learners.Definition) *Cache {
	return &Cache{Builtins: builtins, launch: launch, idle: map[key][]*idleProcess{}}
}

// A Process is a plugin process in use. Its user must release it.
type Process struct {
	learners.Plugin
	cache *Cache
	key   key
}

// Acquire returns an idle process that fits spec, or starts a new one.
func (c *Cache) Acquire(ctx context.Context, spec learners.Spec) (Process, error) {
	key := key{spec.Plugin, spec.Dir, spec.Limits}
	plugin := c.takeIdle(key)
	if plugin != nil {
		return Process{plugin, c, key}, nil
	}
	spec.Log = &c.output
	spec.Progress = c.setStatus
	plugin, err := c.launch(ctx, spec)
	return Process{plugin, c, key}, err
}

// takeIdle returns nil if no process with that key is idle. It takes the latest, so that those which
// are not needed stay idle and are ended.
func (c *Cache) takeIdle(key key) learners.Plugin {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	idle := c.idle[key]
	if len(idle) == 0 {
		return nil
	}
	latest := idle[len(idle)-1]
	c.idle[key] = idle[:len(idle)-1]
	latest.timer.Stop()
	return latest.Plugin
}

// Release makes a healthy process idle. It ends one to which a call has failed.
func (p Process) Release(healthy bool) {
	if !healthy {
		p.Close()
		return
	}
	p.cache.mutex.Lock()
	defer p.cache.mutex.Unlock()
	idle := &idleProcess{Plugin: p.Plugin}
	idle.timer = time.AfterFunc(keepIdle, func() { p.cache.expire(p.key, idle) })
	p.cache.idle[p.key] = append(p.cache.idle[p.key], idle)
}

// expire ends a process, if it is still idle.
func (c *Cache) expire(key key, process *idleProcess) {
	c.closing.RLock()
	defer c.closing.RUnlock()
	c.mutex.Lock()
	at := slices.Index(c.idle[key], process)
	if at >= 0 {
		c.idle[key] = slices.Delete(c.idle[key], at, at+1)
	}
	c.mutex.Unlock()
	if at >= 0 {
		process.Close()
	}
}

// Close ends the idle processes, and returns once they have ended. The cache may be used again.
func (c *Cache) Close() {
	c.closing.Lock()
	defer c.closing.Unlock()
	c.mutex.Lock()
	idle := c.idle
	c.idle = map[key][]*idleProcess{}
	c.mutex.Unlock()
	var closing sync.WaitGroup
	for _, plugins := range idle {
		for _, plugin := range plugins {
			plugin.timer.Stop()
			closing.Go(plugin.Close)
		}
	}
	closing.Wait()
}
