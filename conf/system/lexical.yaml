name: lexical
tag_position: source
then: ""
