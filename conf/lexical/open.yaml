defaults: [en, _self_]

data: laymaker
corpus:
  medquad: {files: ["download:medquad"], format: medquad}
stack: [bundled, vanderbilt_clinic, vanderbilt_discharge, stetson, hpo, cdisc, wikipedia, berman]
