"""Friday Night: hidden-information horror board games for friends in browsers."""

from app.moved import keep_old_paths

keep_old_paths()
