defaults: [dutch_medical, _self_]

corpora:
  medical:
    source: NLMed
    target: ENMed
    parts:
      emea: {files: ["download:emea/EMEA.en-nl.nl", "download:emea/EMEA.en-nl.en"]}
  wiki:
    source: ENMed
    target: ENSimp
    parts:
      hwang: {files: ["download:hwang_normal", "download:hwang_simple"]}
  everyday:
    source: ENSimp
    target: NLSimp
    select_on: ENSimp
    parts:
      opensubtitles:
        files: ["download:opensubtitles/OpenSubtitles.en-nl.en", "download:opensubtitles/OpenSubtitles.en-nl.nl"]
        subtitles: true
