name: native
device: auto
precision: auto
