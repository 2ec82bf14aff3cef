"""From articles to the files of a site."""
