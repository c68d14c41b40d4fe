;; Sets :authority, which dwara sends to the backend as Host. dwara makes an instance per request, so nothing is freed.
(module
  (import "env" "proxy_get_buffer_bytes"
    (func $get_buffer (param $type i32) (param $start i32) (param $max i32) (param $out_ptr i32) (param $out_len i32) (result i32)))
  (import "env" "proxy_get_header_map_value"
    (func $get_header (param $map i32) (param $key i32) (param $key_len i32) (param $out_ptr i32) (param $out_len i32) (result i32)))
  (import "env" "proxy_replace_header_map_value"
    (func $set_header (param $map i32) (param $key i32) (param $key_len i32) (param $value i32) (param $value_len i32) (result i32)))

  (memory (export "memory") 1)
  ;; The host writes the address of a value at 0, and its length at 4.
  (data (i32.const 16) ":authority")
  (data (i32.const 32) "x-via-fleetgate-authority")
  (global $free (mut i32) (i32.const 64))

  (func (export "proxy_on_memory_allocate") (param $size i32) (result i32)
    (local $start i32)
    (local.set $start (global.get $free))
    (global.set $free (i32.add (local.get $start) (local.get $size)))
    (if (i32.gt_u (global.get $free) (i32.shl (memory.size) (i32.const 16)))
      (then (drop (memory.grow (i32.add (i32.shr_u (local.get $size) (i32.const 16)) (i32.const 1))))))
    (local.get $start))

  ;; Tells whether a call that returned this status gave a value that is not empty.
  (func $found (param $status i32) (result i32)
    (i32.and (i32.eqz (local.get $status)) (i32.ne (i32.load (i32.const 4)) (i32.const 0))))

  ;; Buffer 7 is the plugin's config. No hostname is longer than 1024 bytes.
  (func $read_config (result i32)
    (call $found (call $get_buffer (i32.const 7) (i32.const 0) (i32.const 1024) (i32.const 0) (i32.const 4))))

  ;; Map 0 is the request's headers.
  (func $read_header (result i32)
    (call $found (call $get_header (i32.const 0) (i32.const 32) (i32.const 25) (i32.const 0) (i32.const 4))))

  (func (export "proxy_on_request_headers") (param i32 i32 i32) (result i32)
    (if (if (result i32) (call $read_config) (then (i32.const 1)) (else (call $read_header)))
      (then (drop (call $set_header
        (i32.const 0) (i32.const 16) (i32.const 10) (i32.load (i32.const 0)) (i32.load (i32.const 4))))))
    ;; Continue with the request.
    (i32.const 0)))
