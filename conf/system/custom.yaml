name: custom
tag_position: source
then: ""
