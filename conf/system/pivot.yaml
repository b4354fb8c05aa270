name: pivot
tag_position: source
then: ""
