name: native
device: auto
precision: auto
pass_tokens: null
compile: null
model: ""
prompt: ""
languages: {}
