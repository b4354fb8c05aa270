lang: nl
title: Zinnen beoordelen
columns: [code, origineel, herschreven]
texts: [Origineel, Herschreven]
task:
  - U ziet telkens een zin en een herschreven versie daarvan. Geef de herschreven versie drie cijfers.
  - Bekijk elke vraag apart. Een zin kan foutloos Nederlands zijn en toch iets anders zeggen dan het origineel.
  - Hetzelfde origineel kan vaker langskomen, en soms is er niets aan veranderd. Ga af op uw eigen indruk en zoek niets op.
  - De zinnen kunnen fouten bevatten. Gebruik ze niet als medisch advies.
in_form: >-
  U kunt tussendoor stoppen: deze browser onthoudt uw antwoorden, en er gaat niets over het internet.
  Klaar? Klik op ‘Antwoorden opslaan’ en stuur het bestand naar de onderzoeker.
in_sheet: Vul de laatste drie kolommen in met hele getallen. Laat de kolom ‘code’ zoals hij is.
scales:
  meaning:
    name: Betekenis
    column: betekenis (1 tot 5)
    question: Zegt de herschreven zin hetzelfde als het origineel?
    help: Let ook op getallen, hoeveelheden en woorden als ‘niet’.
    labels: [helemaal niet, een beetje, voor de helft, bijna, helemaal]
  grammar:
    name: Grammatica
    column: grammatica (1 tot 5)
    question: Is de herschreven zin goed gebouwd?
    help: Hoofdletters en tikfouten tellen niet mee.
    labels: [onleesbaar, veel fouten, enkele fouten, bijna goed, foutloos]
  simplicity:
    name: Eenvoud
    column: eenvoud (-2 tot +2)
    question: Leest de herschreven zin lastiger of makkelijker dan het origineel?
    help: Denk aan een lezer zonder medische kennis.
    labels: [veel lastiger, wat lastiger, geen verschil, wat makkelijker, veel makkelijker]
empty: (geen tekst)
progress: "{done} van {total} beoordeeld"
next: Naar de eerste open vraag
save: Antwoorden opslaan
saved: Opgeslagen als {name}.
saved_early: Opgeslagen als {name}, maar nog niet alles is beoordeeld.
no_storage: Deze browser kan uw antwoorden niet onthouden. Sla ze op voordat u de pagina sluit.
comprehension:
  title: Instructies begrijpen
  columns: [code, instructie, vraag, keuzes, antwoord (nummer)]
  texts: [Instructie]
  task:
    - U ziet steeds een instructie voor een medicijn, met een vraag erover. Kies één antwoord.
    - Gebruik alleen de instructie en zoek niets op. Twijfelt u? Kies dan wat u het beste lijkt.
    - De instructies zijn niet voor u bedoeld en kunnen fout zijn. Ze zijn geen medisch advies.
  in_sheet: Zet het nummer van uw antwoord in de laatste kolom. Laat de kolom ‘code’ zoals die is.
  scales: {}
  progress: "{done} van {total} beantwoord"
  saved_early: Opgeslagen als {name}, maar nog niet alle vragen zijn beantwoord.
