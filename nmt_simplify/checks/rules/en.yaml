thousands_mark: ","
units:
  kg: kilograms kilos kgs
  g: grams gramme grammes gm
  mg: milligrams mgs
  µg: micrograms
  ng: nanograms
  l: liters litre litres
  dl: deciliters decilitre decilitres
  ml: milliliters millilitre millilitres mls
  µl: microliters microlitre microlitres
  mmol: millimole millimoles
  µmol: micromole micromoles
  meq: milliequivalent milliequivalents
  units: u unit units
  "%": percent
  km: kilometers kilometre kilometres
  m: meters metre metres
  cm: centimeters centimetre centimetres
  mm: millimeters millimetre millimetres
  kcal: kilocalorie kilocalories
  degrees: degree degrees
  pounds: lb lbs pound pounds
  ounces: oz ounce ounces
  seconds: second seconds secs
  minutes: minute minutes mins
  hours: hour hours hr hrs hourly
  days: day days d
  weeks: week weeks wk wks
  months: month months
  years: year years yr yrs
  times: time times
  tablets: tablet tablets tab tabs pill pills
  capsules: capsule capsules cap caps
  drops: drop drops gtt gtts
  puffs: puff puffs inhalation inhalations spray sprays
  sachets: sachet sachets packet packets
  suppositories: suppository suppositories
  patches: patch patches
  injections: injection injections shot shots
  teaspoons: teaspoon teaspoons teaspoonful teaspoonfuls tsp
  tablespoons: tablespoon tablespoons tablespoonful tablespoonfuls tbsp
phrases:
  # Prescription shorthand. Without a dose before it, `od` may be the right eye.
  '\b(?:q\.?d|q ?day|qdaily)\b|(?<=mg )o\.?d\b': 1 time per day
  '\bb\.?(?:i\.?)?d\b': 2 times per day
  '\bt\.?(?:i\.?d|d\.?s)\b': 3 times per day
  '\bq\.?(?:i\.?d|d\.?s)\b': 4 times per day
  '\bq ?(?:wk|week|weekly)\b': 1 time per week
  '\bq ?(?:mo|month|monthly)\b': 1 time per month
  '\bii\b(?= (?:tab|cap|puff|gtt|drop|spray))': '2'
  '\b(?:f/u|s/l)\b': ''
  '/ ?24 ?h(?:rs?|ours?)?\b': ' per day'
  'international units?': iu
  'mm hg|millimet(?:er|re)s? of mercury': mmhg
  'degrees (?:celsius|centigrade)': degrees
  '(?:per|in) 24 hours': per day
  'degrees fahrenheit': °f
  '\bper cent\b': percent
  ' and a half\b': ' ½'
  '\bhalf (?:of )?an?\b': half
  '\bonce(?= (?:an? (?:hour|day|night|week|month|year)|per|every|each|daily|weekly|monthly|yearly)\b)': 1 time
  '\b(?:one|ten|hundred|thousand|million|billion)s\b': some
  '\btwice\b': 2 times
  '\bthrice\b': 3 times
  '\ba second\b': second
  '(?<=[a-z])-(?=(?:hour|day|week|month|year)s?\b)|(?<=year)-(?=old)': ' '
  "\\bcannot\\b|n['’]t\\b": ' not'
numbers: {}
possible_numbers: {one: 1, once: 1, single: 1, first: 1, second: 2, both: 2, half: 0.5, quarter: 0.25}
articles: a an
multipliers: {hundred: 100, thousand: 1000, million: 1000000, billion: 1000000000}
ranges: to or and - –
proportions: ""
per: per
every: every each
frequencies: {daily: days, weekly: weeks, monthly: months, yearly: years, annually: years}
possible_frequencies: {everyday: days, annual: years}

# Regular expressions for whole words. A negation must be kept; an implied one may stand in for it.
negations: >-
  not no non never none nothing nobody nowhere neither nor without
  contra-?indicat\w+ avoid(?:s|ed|ing|ance)? den(?:y|ies|ied) refrain\w* prohibit\w* forbid\w*
not_negations: '\bnot (?:only|just)\b|\bor not\b|\bno\. ?(?=\d)'
implied_negations: >-
  absen\w+ lack\w* negative exclud\w+ rule[sd]?\sout stop\w* discontinu\w+ withh[eo]ld\w* prevent\w* except rarely
  seldom hardly fail\w* refus\w+ nil npo nbm nkda nte non(?!e\b|etheless)\w+ un(?!der|til|i[a-z])\w{3,} \w+less free
  a(?:symptom|typi|febri|septi)\w+ in(?:act|compl|adequ|toler|suff|effec|compat|operab|abil|correc|visib|curab|frequ)\w+
  i(?:rrev|rreg|mmob|mposs|lleg)\w+
