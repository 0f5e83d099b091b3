package plugins

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/hashicorp/go-hclog"
	goplugin "github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/experimental"

	"patois/learners"
	wire "patois/proto/patois/learner/v1"
)

// Serve is the whole main function of a plugin. It serves the learner until Patois is done with it,
// and never returns. Started by hand, as under a debugger, it prints how to attach a run to it.
func Serve(definition learners.Definition) {
	if os.Getenv(handshake.MagicCookieKey) != handshake.MagicCookieValue {
		if err := serveByHand(newServer(definition)); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // it ends when the host does
		os.Exit(0)
	}()

	defer runtime.KeepAlive(Ballast())

	server := newServer(definition)
	// go-plugin sends what is printed over gRPC, which would lose the last lines before a crash.
	stdout := os.Stdout
	stderr := os.Stderr
	server.onIntroduce = sync.OnceFunc(func() {
		os.Stdout = stdout
		os.Stderr = stderr
	})
	goplugin.Serve(&goplugin.ServeConfig{
		HandshakeConfig: handshake,
		Plugins:         goplugin.PluginSet{serviceName: service{server: server}},
		GRPCServer:      newGRPCServer,
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Error, Output: stderr, DisableTime: true}),
	})
	os.Exit(0)
}

func serveByHand(server *server) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp(socketRoot(), "patois")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	listener, err := net.Listen("unix", filepath.Join(dir, "socket"))
	if err != nil {
		return err
	}
	fmt.Printf("This is a learner for Patois, which starts it when a scenario names it.\n"+
		"To debug it, leave it running and give patois this variable:\n\n%s=%s=%s\n",
		attachVariable, filepath.Base(self), listener.Addr())
	grpcServer := newGRPCServer(nil)
	wire.RegisterLearnerServiceServer(grpcServer, server)
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(interrupted, func() {
		stop() // a second Ctrl-C then ends the process at once
		grpcServer.Stop()
	})
	return grpcServer.Serve(listener)
}

func newGRPCServer(options []grpc.ServerOption) *grpc.Server {
	return grpc.NewServer(append(options,
		grpc.MaxRecvMsgSize(math.MaxInt32),
		grpc.StaticStreamWindowSize(window), grpc.StaticConnWindowSize(window),
		grpc.ReadBufferSize(bufferSize), grpc.WriteBufferSize(bufferSize),
		experimental.BufferPool(sharedBuffers),
		// Workers keep their grown stacks. Three of them are held by streams that never end.
		grpc.NumStreamWorkers(uint32(runtime.GOMAXPROCS(0)+4)),
		grpc.UnaryInterceptor(recoverPanic),
	)...)
}

// recoverPanic turns a panic in a call into its error.
func recoverPanic(
	ctx context.Context, request any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler,
) (reply any, err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, authorsFrames(debug.Stack()))
		}
	}()
	return handle(ctx, request)
}

// authorsFrames keeps the part of a stack between the panic and the server.
func authorsFrames(stack []byte) []byte {
	_, below, ok := bytes.Cut(stack, []byte("\npanic("))
	if ok {
		stack = bytes.SplitN(below, []byte("\n"), 3)[2] // the frame of panic itself has two lines
	}
	stack, _, _ = bytes.Cut(stack, []byte("\npatois/plugins.(*server)"))
	return stack
}
