defaults:
  - downloads: [public, asset]
  - _self_

varieties: {ENMed: en, ENSimp: en}
route: [ENMed, ENSimp]
corpora:
  wiki:
    source: ENMed
    target: ENSimp
    parts:
      bercken_full: {files: ["download:bercken_full"], format: tsv, columns: ["1", "2"]}
      bercken_partial: {files: ["download:bercken_partial"], format: tsv, columns: ["1", "2"]}
      kauchak_1: {files: ["download:kauchak_1_normal", "download:kauchak_1_simple"]}
      kauchak_2: {files: ["download:kauchak_2_normal", "download:kauchak_2_simple"]}
test_sets:
  asset:
    label: ASSET test
    files:
      - "download:asset_test_orig"
      - "download:asset_test_0"
      - "download:asset_test_1"
      - "download:asset_test_2"
      - "download:asset_test_3"
      - "download:asset_test_4"
      - "download:asset_test_5"
      - "download:asset_test_6"
      - "download:asset_test_7"
      - "download:asset_test_8"
      - "download:asset_test_9"
dev_sets:
  asset_dev:
    label: ASSET validation
    files:
      - "download:asset_valid_orig"
      - "download:asset_valid_0"
      - "download:asset_valid_1"
      - "download:asset_valid_2"
      - "download:asset_valid_3"
      - "download:asset_valid_4"
      - "download:asset_valid_5"
      - "download:asset_valid_6"
      - "download:asset_valid_7"
      - "download:asset_valid_8"
      - "download:asset_valid_9"
