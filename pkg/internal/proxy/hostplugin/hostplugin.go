// Package hostplugin holds the proxy-wasm module that makes dwara send a Host header of our choice to a backend.
package hostplugin

import _ "embed"

//go:generate sh -c "wat2wasm=$DOLLAR(../../../../hack/tool.sh wat2wasm) && \"${DOLLAR}wat2wasm\" host.wat --output=host.wasm"

// Module is the compiled host.wat. It sets :authority to its plugin config or, if that is empty, to the value of
// doorplan.AuthorityHeader. With neither, it leaves the request alone. Only the configs of earlier releases, which a
// running dwara may still have, give it a config.
//
//go:embed host.wasm
var Module []byte
