# The files that correlations.py reads, by their path in the data folder.
asset/asset.test.orig:
  sha256: 673ceb2672a37168a52040d75e16f9ffd1e3777b9f68e19207f2adf6542723f1
  url: https://raw.githubusercontent.com/facebookresearch/asset/9d659040d0d8942dbc4cd65cf357563b43fd9ab4/dataset/asset.test.orig
asset/asset.test.simp.0:
  sha256: 66f36029d0c732eb92886021faefe531c6cfd0a32bdbe7ae4aa97fd45bd1b046
  url: https://raw.githubusercontent.com/facebookresearch/asset/9d659040d0d8942dbc4cd65cf357563b43fd9ab4/dataset/asset.test.simp.0
asset/asset.test.simp.1:
  sha256: d323ceb364abbe84c79b14b028aa1ff563cd94955fbab19049612548dbb0f83f
  url: https://raw.githubusercontent.com/facebookresearch/asset/9d659040d0d8942dbc4cd65cf357563b43fd9ab4/dataset/asset.test.simp.1
asset/asset.test.simp.2:
  sha256: 786b55f8425ce4a993e98be5e2bea9ef87bf536b96dc13f7a57c4733fdb63e06
  url: https://raw.githubusercontent.com/facebookresearch/asset/9d659040d0d8942dbc4cd65cf357563b43fd9ab4/dataset/asset.test.simp.2
asset/asset.test.simp.3:
  sha256: e211c9e2ede1dfe315097132dbe4feda76b309bdc636a5394cb5d2664ba5bf52
  url: https://raw.githubusercontent.com/facebookresearch/asset/9d659040d0d8942dbc4cd65cf357563b43fd9ab4/dataset/asset.test.simp.3
asset/asset.test.simp.4:
  sha256: 37be9cf0592c0f68d87848dc9c442fe62f344518c1993896c00788bf943b755d
  url: https://raw.githubusercontent.com/facebookresearch/asset/9d659040d0d8942dbc4cd65cf357563b43fd9ab4/dataset/asset.test.simp.4
asset/asset.test.simp.5:
  sha256: 8485210573a3bd76116de8e978b227677c6c207111a4938729397c4e603dfa46
  url: https://raw.githubusercontent.com/facebookresearch/asset/9d659040d0d8942dbc4cd65cf357563b43fd9ab4/dataset/asset.test.simp.5
asset/asset.test.simp.6:
  sha256: f0cb3ab823d23203ea044f81bd7e67cc823db0632095e43b78a54a9891a0b0a8
  url: https://raw.githubusercontent.com/facebookresearch/asset/9d659040d0d8942dbc4cd65cf357563b43fd9ab4/dataset/asset.test.simp.6
asset/asset.test.simp.7:
  sha256: 35cbb8b9964252a1470607634f19ad946c6bc2951b3e500eedd826baf12bd3c8
  url: https://raw.githubusercontent.com/facebookresearch/asset/9d659040d0d8942dbc4cd65cf357563b43fd9ab4/dataset/asset.test.simp.7
asset/asset.test.simp.8:
  sha256: 047b6419590b88f93b435d3177bba1883dc9c0dc178676e48470b408236446f4
  url: https://raw.githubusercontent.com/facebookresearch/asset/9d659040d0d8942dbc4cd65cf357563b43fd9ab4/dataset/asset.test.simp.8
asset/asset.test.simp.9:
  sha256: 3f5745e4f2743563b88ea4284ec35fa4ddb68d62de80b63ffb87751b998fe6b8
  url: https://raw.githubusercontent.com/facebookresearch/asset/9d659040d0d8942dbc4cd65cf357563b43fd9ab4/dataset/asset.test.simp.9
asset/human_ratings.csv:
  sha256: 09ea6ee887af56be380334677ca2f3ba561f67abbb64ef1e6382fadf440d5593
  url: https://raw.githubusercontent.com/facebookresearch/asset/9d659040d0d8942dbc4cd65cf357563b43fd9ab4/human_ratings/human_ratings.csv
simplicity_da/simplicity_DA.csv:
  sha256: a2685421198193a11570aac07434ed25499f5120ba60d2329133ae8b489e57e9
  url: https://raw.githubusercontent.com/feralvam/metaeval-simplification/7703c461858cb2557ff1d8ce0a20c63d8a3d280f/data/simplicity_DA.csv
