# Run by `go generate ./proto/...`.
version: v2
plugins:
  # Taken from go.mod, so that the generated code matches the library that runs it.
  - local: [go, run, google.golang.org/protobuf/cmd/protoc-gen-go]
    out: proto
    opt: paths=source_relative
  - local: [go, tool, -modfile=.ci/tools.mod, protoc-gen-go-grpc]
    out: proto
    opt: paths=source_relative
