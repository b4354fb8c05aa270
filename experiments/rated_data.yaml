# The files that correlations.py reads, by their path in the data folder.
asset/human_ratings.csv:
  sha256: 09ea6ee887af56be380334677ca2f3ba561f67abbb64ef1e6382fadf440d5593
  url: https://raw.githubusercontent.com/facebookresearch/asset/9d659040d0d8942dbc4cd65cf357563b43fd9ab4/human_ratings/human_ratings.csv
simplicity_da/simplicity_DA.csv:
  sha256: a2685421198193a11570aac07434ed25499f5120ba60d2329133ae8b489e57e9
  url: https://raw.githubusercontent.com/feralvam/metaeval-simplification/7703c461858cb2557ff1d8ce0a20c63d8a3d280f/data/simplicity_DA.csv
