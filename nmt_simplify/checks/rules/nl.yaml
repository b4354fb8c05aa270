thousands_mark: "."
units:
  kg: kilo's
  g: grammen
  mg: milligrammen
  µg: microgrammen
  l: liters
  ml: milliliters
  units: e eh eenheid eenheden
  "%": procent percent
  m: meters
  cm: centimeters
  mm: millimeters
  mmHg: mmkwik
  kcal: kilocalorie kilocalorieën
  degrees: graad graden
  seconds: seconde seconden
  minutes: minuut minuten
  hours: u uur uren uurs uurtje uurtjes
  days: dag dagen daagse etmaal etmalen
  weeks: week weken wk weekse
  months: maand maanden mnd
  years: jaar jaren jr jarig jarige jarigen
  times: keer keren maal dd
  tablets: tablet tabletten tabletje tabletjes tab pil pillen pilletje pilletjes
  capsules: capsule capsules
  drops: druppel druppels druppeltje druppeltjes
  puffs: inhalatie inhalaties puf pufje pufjes puffen verstuiving verstuivingen
  sachets: sachet sachets zakje zakjes
  suppositories: zetpil zetpillen suppositorium suppositoria
  patches: pleister pleisters
  injections: injectie injecties prik prikken spuit spuiten
  teaspoons: theelepel theelepels
  tablespoons: eetlepel eetlepels
phrases:
  'internationale eenhe(?:id|den)': ie
  'mm hg|millimeter kwik(?:druk)?': mmhg
  'per 24 uur': per dag
  'graden celsius': graden
  '(?<=\w)(?: en een |[eë]n(?:een)?)hal(?:f|ve)\b': ' ½'
  '\b(een|één|twee|drie|vier|vijf|zes|zeven|acht|negen|tien|anderhalf)(maal|keer|daagse|jarige|jarigen)\b': '\1 \2'
  '(?<![a-z])dd(?![a-z])': ' dd daags '
  '(?<=\d)(?:e|de|ste)\b(?! ?/)': ''
numbers: {één: 1, anderhalf: 1.5, anderhalve: 1.5, driekwart: 0.75}
possible_numbers: {eerste: 1, half: 0.5, halve: 0.5, helft: 0.5, kwart: 0.25, beide: 2, allebei: 2, eenmalig: 1, eenmalige: 1, eens: 1}
articles: een
multipliers: {honderd: 100, duizend: 1000, miljoen: 1000000, miljard: 1000000000}
ranges: tot of à en - –
proportions: op van
per: per
every: elke elk iedere ieder
frequencies: {daags: days, dagelijks: days, wekelijks: weeks, maandelijks: months, jaarlijks: years}
possible_frequencies: {dagelijkse: days, dagdosis: days, dagdosering: days, wekelijkse: weeks, maandelijkse: months, jaarlijkse: years}

# Regular expressions for whole words. A negation must be kept; an implied one may stand in for it.
negations: >-
  niet geen nooit niets niks niemand nergens noch zonder geenszins evenmin nimmer
  (?:ge)?contra-?indi\w+ verm(?:ijd|eden|eed)\w* ontr(?:aa|a)d\w* af(?:ge)?raden af\ste\sraden verbo(?:den|d) verbied\w*
not_negations: '\bniet (?:alleen|slechts|enkel|uitsluitend)(?=.* maar\b)|\bal dan niet\b|\bzonder meer\b'
implied_negations: >-
  ontbr(?:ee|e|a|o)k\w* afwezig\w* uitgesloten uitsluiten uit\ste\ssluiten uit(?:blijv|bleef|geblev)\w* negati\w+
  achterwege nuchter blanco (?:ge)?staakt? staken (?:ge)?stop\w* behalve tenzij zelden nauwelijks weiger\w* gebrek
  on(?!der|geveer|geval|geluk|t[a-z]|co|langs|middellijk|line)\w{4,} \w+(?:loos|loze|vrij|vrije) non-?\w+
  a(?:symptom|typi|specif|febri|septi|menorr|nurie)\w* in(?:act|compl|adequ|toler|suff|effec|compat|operab|stab)\w+
  i(?:rrev|rreg|mmob)\w+
