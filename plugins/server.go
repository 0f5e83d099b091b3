package plugins

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"

	"patois/learners"
	wire "patois/proto/patois/learner/v1"
)

// progressGap is the least time between two reports of progress on the wire.
const progressGap = 50 * time.Millisecond

// A server is the plugin's end. This file has the calls that concern the whole process.
type server struct {
	wire.UnimplementedLearnerServiceServer
	definition learners.Definition
	// onIntroduce runs at each call of Introduce.
	onIntroduce func()
	progress    chan string
	cores       int
	lastPool    atomic.Uint64
	pools       sync.Map // from uint64 to servedPool
}

type servedPool struct {
	learners.Pool
	slots    int
	analyser learners.Analyser
}

func newServer(definition learners.Definition) *server {
	return &server{
		definition:  definition,
		onIntroduce: func() {},
		progress:    make(chan string, 1),
		cores:       runtime.GOMAXPROCS(0),
	}
}

func (s *server) Introduce(context.Context, *wire.IntroduceRequest) (*wire.IntroduceResponse, error) {
	s.onIntroduce()
	return encodeCard(s.definition), nil
}

func (s *server) Open(_ context.Context, r *wire.OpenRequest) (*wire.OpenResponse, error) {
	// Threads that have no core to run on only slow the other processes down.
	allowed := cmp.Or(int(r.Cores), s.cores)
	runtime.GOMAXPROCS(min(s.cores, allowed))

	pool, err := learners.NewPool(s.definition, decodeSetup(r), int(r.Slots))
	if err != nil {
		return &wire.OpenResponse{Refusal: encodeRefusal(err)}, nil
	}
	id := s.lastPool.Add(1)
	s.pools.Store(id, servedPool{pool, int(r.Slots), learners.AnalyserOf(pool)})
	traits := pool.Traits()
	return &wire.OpenResponse{
		Pool:       id,
		Candidates: traits.Candidates,
		Vocabulary: traits.Vocabulary,
		Notes:      traits.Notes,
		Lacks:      convertAll[string](traits.Lacks),
	}, nil
}

func (s *server) pool(id uint64) (servedPool, error) {
	pool, ok := s.pools.Load(id)
	if !ok {
		return servedPool{}, fmt.Errorf("pool %d is not open", id)
	}
	return pool.(servedPool), nil
}

func (s *server) Close(ctx context.Context, r *wire.CloseRequest) (*wire.CloseResponse, error) {
	pool, err := s.pool(r.Pool)
	if err != nil {
		return nil, badRequest(err)
	}
	s.pools.Delete(r.Pool)
	return &wire.CloseResponse{}, pool.Close(ctx)
}

// report passes a status to Watch, or drops it if an earlier one is still waiting.
func (s *server) report(status string) {
	select {
	case s.progress <- status:
	default:
	}
}

func (s *server) Watch(_ *wire.WatchRequest, stream grpc.ServerStreamingServer[wire.WatchResponse]) error {
	for {
		select {
		case <-stream.Context().Done():
			return nil
		case status := <-s.progress:
			if err := stream.Send(&wire.WatchResponse{Status: strings.ToValidUTF8(status, "?")}); err != nil {
				return err
			}
			time.Sleep(progressGap)
		}
	}
}

func (s *server) Census(context.Context, *wire.CensusRequest) (*wire.CensusResponse, error) {
	runtime.GC()
	runtime.GC() // what a sync.Pool holds is freed by the second collection
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return &wire.CensusResponse{LiveObjects: memory.HeapObjects}, nil
}
