# What every Dutch experiment shares.
varieties: {NLMed: nl, ENMed: en, ENSimp: en, NLSimp: nl}
route: [NLMed, ENMed, ENSimp, NLSimp]
