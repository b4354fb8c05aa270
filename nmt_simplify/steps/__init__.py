"""The steps that a chain is made of. Each takes texts and proposes candidates for them."""
