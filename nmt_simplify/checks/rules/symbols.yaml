# Units as every language writes them. Each unit is listed with its spellings.
units:
  kg: kg kilogram kilo
  g: g gr gram
  mg: mg milligram
  µg: µg μg ug mcg microgram
  ng: ng nanogram
  l: l liter
  dl: dl deciliter
  cl: cl centiliter
  ml: ml milliliter cc
  µl: µl μl microliter
  mol: mol
  mmol: mmol millimol
  µmol: µmol μmol umol micromol
  nmol: nmol nanomol
  meq: meq
  units: iu ie
  "%": "%"
  km: km kilometer
  m: m meter
  cm: cm centimeter
  mm: mm millimeter
  mmHg: mmhg
  kcal: kcal
  degrees: °c ° ℃ º
  °F: °f ℉
  seconds: sec
  minutes: min
  hours: h
  times: x ×
per: /
# Units that convert exactly, each as a multiple of the first.
conversions:
  - {ng: 1, µg: 1000, mg: 1000000, g: 1000000000, kg: 1000000000000}
  - {µl: 1, ml: 1000, cl: 10000, dl: 100000, l: 1000000}
  - {nmol: 1, µmol: 1000, mmol: 1000000, mol: 1000000000}
  - {mm: 1, cm: 10, m: 1000, km: 1000000}
  - {seconds: 1, minutes: 60, hours: 3600, days: 86400, weeks: 604800}
  - {months: 1, years: 12}
