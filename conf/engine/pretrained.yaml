defaults: [native, _self_]
name: pretrained
model: google/flan-t5-base
