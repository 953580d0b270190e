"""Friday Night: hidden-information horror board games for friends in browsers."""
