package checksum

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"testing"
)

func TestCheckValuesOfTheTwoStandards(t *testing.T) {
	if got := Of([]byte("1234"), nil, []byte("56789")).String(); got != "e3069283"+"cbf43926" {
		t.Errorf("got %s", got)
	}
	long := bytes.Repeat([]byte("123456789"), 20_000)
	if got, want := Of(long).String(), fmt.Sprintf("%08x%08x", Short(long), crc32.ChecksumIEEE(long)); got != want {
		t.Errorf("over several chunks: got %s, want %s", got, want)
	}
}
