name: zeroshot
tag_position: source
then: ""
