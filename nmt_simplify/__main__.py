from nmt_simplify.cli import main

raise SystemExit(main())
