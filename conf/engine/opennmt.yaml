defaults: [native, _self_]
name: opennmt
