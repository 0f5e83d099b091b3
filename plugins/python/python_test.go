package python_test

import (
	"os/exec"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/types/descriptorpb"

	"patois/internal/pythontest"
	"patois/plugins/python"
	wire "patois/proto/patois/learner/v1"
)

func TestBothSDKsHaveOneProtocol(t *testing.T) {
	var set descriptorpb.FileDescriptorSet
	data, err := python.SDK.ReadFile("patois/learner.binpb")
	if err == nil {
		err = proto.Unmarshal(data, &set)
	}
	if err != nil {
		t.Fatal(err)
	}
	if !proto.Equal(set.File[0], protodesc.ToFileDescriptorProto(wire.File_patois_learner_v1_learner_proto)) {
		t.Error("they differ: run `go generate ./proto/...`")
	}
}

// The rest of the SDK is tested through real processes, in the packages plugins and check.
func TestTheSDKsOwnTests(t *testing.T) {
	out, err := exec.Command(pythontest.Need(t), "-B", "-m", "unittest", "discover", "tests").CombinedOutput()
	if err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
